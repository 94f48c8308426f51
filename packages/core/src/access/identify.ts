/** Who a sender is. Messages, commands and buttons all pass through here. */
import type { Sender } from "@forkline/sdk";
import { accountOf, type Core } from "../core.ts";
import type { Config } from "../ports/config.ts";
import type { Address, Person } from "../records/route.ts";
import { oneLine } from "../support/words.ts";
import { sectionsFor } from "../threading/mode.ts";
import { policyAt, ruleAt } from "./rules.ts";

type Standing = Pick<Person, "id" | "owner">;

export function splitIdentity(identity: string): [channel: string, id: string] {
  const colon = identity.indexOf(":");
  return [identity.slice(0, colon), identity.slice(colon + 1)];
}

export function configuredPerson(config: Config, identity: string): Standing | undefined {
  const found = Object.entries(config.people).find(([, { identities }]) =>
    identities.includes(identity),
  );
  return found && { id: found[0], owner: found[1].owner };
}

/** Whether any account of the identity's channel lets it in without a grant. */
function listedAnywhere(core: Core, identity: string): boolean {
  const [channel, id] = splitIdentity(identity);
  return [...core.accounts.values()].some(
    (account) =>
      account.channel === channel &&
      (account.plugin.trusted ||
        sectionsFor(core.config(), channel, account.accountId).some(({ rules }) =>
          rules.allowFrom?.includes(id),
        )),
  );
}

/** Follows `/link`s to the identity that was let in first. A link lapses when that one does. */
async function knownAs(core: Core, identity: string, hops = 0): Promise<Standing | undefined> {
  const configured = configuredPerson(core.config(), identity);
  if (configured) return configured;
  const grant = await core.store.get("grants", identity);
  if (grant?.sameAs) return hops < 8 ? knownAs(core, grant.sameAs, hops + 1) : undefined;
  const allowed = grant !== undefined || (hops > 0 && listedAnywhere(core, identity));
  return allowed ? { id: identity, owner: false } : undefined;
}

/** The person behind a sender, or nothing for a stranger. */
export async function identify(
  core: Core,
  at: Address,
  sender: Sender,
): Promise<Person | undefined> {
  const policy = policyAt(core.config(), at);
  if (policy === "disabled") return undefined;
  const name = oneLine(sender.name.replace(/[[\]]/g, ""), 40) || sender.id;
  const trusted = accountOf(core, at)?.plugin.trusted ?? false;
  const listed = ruleAt(core.config(), at, "allowFrom");
  for (const id of [sender.id, ...(sender.aliases ?? [])]) {
    const identity = `${at.channel}:${id}`;
    const known = await knownAs(core, identity);
    if (known || trusted || listed.includes(id)) {
      const owner = trusted || (known?.owner ?? false);
      return { id: known?.id ?? identity, name, identity, owner, named: true };
    }
  }
  const identity = `${at.channel}:${sender.id}`;
  return policy === "open"
    ? { id: identity, name, identity, owner: false, named: false }
    : undefined;
}

export const hasOwner = (config: Config): boolean =>
  Object.values(config.people).some(({ owner }) => owner);

/** Owners decide. Where the config has none, people who are allowed by name do. */
export const mayDecide = (config: Config, person: Person): boolean =>
  person.owner || (person.named && !hasOwner(config));
