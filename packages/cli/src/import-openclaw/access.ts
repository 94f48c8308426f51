/** Who is let in. Where a rule has no equivalent, fewer people get in than before, never more. */
import type { ChannelRules } from "@forkline/core";
import type { Foreign, Note } from "./foreign.ts";
import { type Platform, senderIdOf } from "./platforms.ts";

/** Reads a key of an account, or else of its channel. Several paths are spellings of one key. */
export type Lookup = (...paths: string[]) => Foreign;

export interface Access {
  rules: Required<Pick<ChannelRules, "dmPolicy" | "groupPolicy" | "allowFrom">>;
  /** Whether this sender could be made one of `people` and gain nothing by it. */
  admits(id: string): boolean;
}

export function readAccess(get: Lookup, platform: Platform, note: Note): Access {
  const idsIn = (list: Foreign): string[] =>
    list.items().flatMap((item) => {
      const id = senderIdOf(item.value, platform);
      if (!id) note(item, "is left out. Forkline needs the sender's id, in quotes, not a name.");
      return id ?? [];
    });

  const written = get("allowFrom", "dm.allowFrom");
  const listed = idsIn(written);
  const allowFrom = [...new Set(listed)].filter((id) => id !== "*");
  const dmPolicy = readDmPolicy(get, listed.includes("*"), note);
  if (listed.includes("*") && dmPolicy !== "open") {
    note(written, 'its "*" is left out. To let everyone in, set dmPolicy: open.');
  }

  const map = get(platform.chatsKey);
  const groups = platform.groups(map).map(([, rules]) => rules);
  const senderLists = [
    get("groupAllowFrom"),
    ...groups.flatMap((rules) => ["allowFrom", "users", "roles"].map((key) => rules.at(key))),
  ].filter((list) => list.items().length > 0);
  const senders = senderLists.map(idsIn);
  const speaksInGroups = (id: string): boolean =>
    senders.every((ids) => ids.includes(id) || ids.includes("*"));
  const blocked = groups.filter((rules) => {
    const switches = [rules, ...["enabled", "allow", "groupPolicy"].map((key) => rules.at(key))];
    return switches.some(({ value }) => value === false || value === "disabled");
  });

  const policy = get("groupPolicy");
  const groupPolicy = ((): Access["rules"]["groupPolicy"] => {
    if (policy.isSet && policy.text !== "open" && policy.text !== "allowlist") {
      if (policy.text !== "disabled") note(policy, "is not a known policy; groups are disabled.");
      return "disabled";
    }
    const obstacle = blocked[0] ?? (allowFrom.every(speaksInGroups) ? undefined : senderLists[0]);
    if (obstacle) {
      const fix = "groupPolicy: allowlist answers every allowed person in any group.";
      note(obstacle, `cannot be said in Forkline, so groups are disabled. ${fix}`);
      return "disabled";
    }
    const anyGroup = groups.length === 0 || map.keys.includes("*");
    if (policy.text === "open" && anyGroup && speaksInGroups("*")) return "open";
    const limit = senderLists[0] ?? (map.isSet ? map : undefined);
    if (limit) {
      const how =
        "only those in allowFrom and people are answered, in any group that the bot is in";
      note(limit, `does not decide access in Forkline: ${how}.`);
    }
    return "allowlist";
  })();

  return {
    rules: { dmPolicy, groupPolicy, allowFrom },
    admits: (id) =>
      dmPolicy !== "disabled" &&
      (allowFrom.includes(id) ||
        (dmPolicy === "open" && (groupPolicy === "disabled" || speaksInGroups(id)))),
  };
}

function readDmPolicy(get: Lookup, everyone: boolean, note: Note): Access["rules"]["dmPolicy"] {
  const policy = get("dmPolicy", "dm.policy");
  if (get("dm.enabled").value === false) return "disabled";
  if (!policy.isSet) return "pairing";
  switch (policy.text) {
    case "pairing":
    case "allowlist":
    case "disabled":
      return policy.text;
    case "open":
      if (everyone) return "open";
      note(policy, 'becomes allowlist, since allowFrom has no "*".');
      return "allowlist";
    default:
      note(policy, "is not a known policy; direct messages are disabled.");
      return "disabled";
  }
}
