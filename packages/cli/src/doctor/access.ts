import {
  accountAllowList,
  accountKey,
  chatAllowList,
  either,
  ROLE_PREFIX,
  ruleAt,
  sectionsFor,
} from "@forkline/core";
import type { AccountConfig, LoadedConfig } from "@forkline/gateway";
import type { Finding } from "@forkline/sdk";
import { withStore } from "../context.ts";

const NO_CHANNEL: Finding = {
  status: "warning",
  message: "No channel is enabled, so only forkline chat reaches the assistant.",
  fix: "Add one under channels, or run: forkline init",
};

const NO_OWNER: Finding = {
  status: "warning",
  message: "Nobody is an owner, so everyone who is allowed by name can approve tools.",
  fix: "Add owner: true to yourself under people.",
};

/** Whether anyone can get an answer from each account. */
export async function checkAccess(config: LoadedConfig): Promise<Finding[]> {
  if (config.accounts.length === 0) return [NO_CHANNEL];
  // A database that cannot be read has a finding of its own.
  const grants = await withStore(config, (store) => store.find("grants", {})).catch(() => []);
  const people = Object.values(config.core.people);
  const identities = [
    ...people.flatMap((person) => person.identities),
    ...(grants ?? []).map(({ id }) => id),
  ];
  const remote = config.accounts.filter(({ channel }) => !config.plugins.get(channel)?.trusted);
  const lacksOwner = remote.length > 0 && !people.some(({ owner }) => owner);
  return [
    ...remote.map((account) => checkAccount(config, account, identities)),
    ...(lacksOwner ? [NO_OWNER] : []),
  ];
}

function checkAccount(
  { core }: LoadedConfig,
  { channel, id: accountId }: AccountConfig,
  identities: string[],
): Finding {
  const at = { channel, accountId, place: { chatId: "", chatType: "direct" } } as const;
  const name = accountKey(at);
  const chatIds = sectionsFor(core, channel, accountId).flatMap(({ rules }) =>
    Object.keys(rules.chats ?? {}),
  );
  const inGroups = ["", ...chatIds].map((chatId) => {
    const group = { ...at, place: { chatId, chatType: "group" } } as const;
    const policy = ruleAt(core, group, "groupPolicy");
    // An open chat with a list of its own answers no strangers.
    return policy === "open" && chatAllowList(core, group) ? "allowlist" : policy;
  });
  const policies = [ruleAt(core, at, "dmPolicy"), ...inGroups];
  if (policies.every((policy) => policy === "disabled")) {
    const message = `${name} answers nobody: dmPolicy and groupPolicy are both disabled.`;
    return { status: "problem", message, fix: "Change one of them, or set enabled: false." };
  }
  if (policies.includes("open")) {
    const key = policies[0] === "open" ? "dmPolicy" : "groupPolicy";
    const message = `${name} answers strangers, at your cost: ${key} is open.`;
    return { status: "warning", message, fix: `Unless you mean that, set ${key}: allowlist.` };
  }
  const listed = accountAllowList(core, at);
  const roles = listed.filter((entry) => entry.startsWith(ROLE_PREFIX));
  const { size } = new Set([
    ...identities.filter((identity) => identity.startsWith(`${channel}:`)),
    ...listed.filter((entry) => !roles.includes(entry)).map((id) => `${channel}:${id}`),
  ]);
  const who = [
    ...(size > 0 ? [`${size} ${size > 1 ? "people" : "person"}`] : []),
    ...(roles.length > 0 ? [`whoever has ${either(roles)}`] : []),
  ];
  if (who.length > 0) return { status: "ok", message: `${name} lets in ${who.join(", and ")}.` };
  const message = `Nobody is allowed in on ${name}.`;
  const add = `Add "${channel}:<your id>" to your identities under people`;
  if (policies[0] !== "pairing") return { status: "problem", message, fix: `${add}.` };
  const fix = `${add}, or write to the running bot and run: forkline pair approve <code>`;
  return { status: "warning", message, fix };
}
