/** Who is let in. Where a rule has no equivalent, fewer people get in than before, never more. */
import type { ChannelRules } from "@forkline/core";
import { type GroupAccess, readGroupAccess } from "./groups.ts";
import { type Platform, senderIdsIn } from "./platforms.ts";
import type { Lookup, Note, SourceKey } from "./source-key.ts";

type DmPolicy = NonNullable<ChannelRules["dmPolicy"]>;

export interface Access {
  dmPolicy: DmPolicy;
  allowFrom: string[];
  groups: GroupAccess;
  /** True if listing this sender under `people` would give them no new access. */
  admits(id: string): boolean;
}

export function readAccess(
  get: Lookup,
  channel: SourceKey,
  platform: Platform,
  note: Note,
): Access {
  const written = get("allowFrom", "dm.allowFrom");
  const listed = senderIdsIn(written, platform, note);
  const allowFrom = [...new Set(listed)].filter((id) => id !== "*");
  // An account's "*" does not open what its channel's list restricts.
  const bound = channel.at("allowFrom").items();
  const isBounded = bound.length > 0 && !bound.some(({ text }) => text === "*");
  const dmPolicy = readDmPolicy(get, listed.includes("*") && !isBounded, note);
  if (listed.includes("*") && dmPolicy !== "open") {
    note(written, 'its "*" is left out. To let everyone in, set dmPolicy: open.');
  }
  const groups = readGroupAccess(get, platform, allowFrom, note);
  return {
    dmPolicy,
    allowFrom,
    groups,
    admits: (id) =>
      dmPolicy !== "disabled" &&
      (allowFrom.includes(id) || (dmPolicy === "open" && groups.admits(id))),
  };
}

function readDmPolicy(get: Lookup, everyone: boolean, note: Note): DmPolicy {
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
      note(policy, "becomes allowlist, since allowFrom does not let everyone in.");
      return "allowlist";
    default:
      note(policy, "is not a known policy; direct messages are disabled.");
      return "disabled";
  }
}
