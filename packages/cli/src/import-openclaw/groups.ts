/** Decides which groups are answered. A group whose rules have no equivalent is disabled. */
import type { ChatRules } from "@forkline/core";
import { type Group, type Platform, senderIdsIn } from "./platforms.ts";
import type { Lookup, Note, SourceKey } from "./source-key.ts";

type Policy = NonNullable<ChatRules["groupPolicy"]>;

export interface GroupAccess {
  /** For a group that is not in `chats`. */
  groupPolicy: Policy;
  chats: Map<string, Policy>;
  /** Whether this sender could speak in every group that is answered. */
  admits(id: string): boolean;
}

const NARROWEST_FIRST: Policy[] = ["disabled", "allowlist", "open"];

const narrowest = (policies: Policy[]): Policy =>
  NARROWEST_FIRST.find((policy) => policies.includes(policy)) ?? "disabled";

function policyOf(key: SourceKey, note: Note): Policy | undefined {
  const known = NARROWEST_FIRST.find((policy) => policy === key.text);
  if (known || !key.isSet) return known;
  note(key, "is not a known policy, and becomes disabled.");
  return "disabled";
}

const isBlocked = (rules: SourceKey): boolean =>
  [rules, rules.at("enabled"), rules.at("allow")].some(({ value }) => value === false);

export function readGroupAccess(
  get: Lookup,
  platform: Platform,
  allowFrom: string[],
  note: Note,
): GroupAccess {
  const general = policyOf(get("groupPolicy"), note) ?? "allowlist";

  /** A sender must be on each of these lists. A role cannot be checked here, and admits nobody. */
  function senderLists({ layers, parts }: Group): SourceKey[] {
    const own = [...layers, ...parts].flatMap((rules) => {
      const [users, roles] = [rules.at("users"), rules.at("roles")];
      return [rules.at("allowFrom"), users.items().length > 0 ? users : roles];
    });
    return [get("groupAllowFrom"), ...own].filter((list) => list.items().length > 0);
  }

  const listWithout = (group: Group, id: string): SourceKey | undefined =>
    senderLists(group).find(
      (list) => !senderIdsIn(list, platform, note).some((each) => each === id || each === "*"),
    );

  function judge(group: Group): Policy {
    const { layers, parts } = group;
    const written = (rules: SourceKey): Policy | undefined =>
      policyOf(rules.at("groupPolicy"), note);
    const own = layers.map(written).findLast(Boolean) ?? general;
    const policy = narrowest([own, ...parts.flatMap((part) => written(part) ?? [])]);
    if (general === "disabled" || own === "disabled" || layers.some(isBlocked)) return "disabled";
    const obstacle =
      parts.find((part) => isBlocked(part) || written(part) === "disabled") ??
      allowFrom.map((id) => listWithout(group, id)).find(Boolean);
    if (obstacle) {
      note(obstacle, "cannot be said in Forkline, so the groups that it applies to are disabled.");
      return "disabled";
    }
    const limit = listWithout(group, "*");
    if (policy === "open" && !limit) return "open";
    const [list] = senderLists(group);
    if (list) note(list, "lets nobody in here. Groups answer those in allowFrom and people.");
    return "allowlist";
  }

  const map = get(platform.chatsKey);
  const listed = platform.groups(map);
  const unlimited = listed.length === 0 && general === "open";
  const groups: Group[] = unlimited ? [{ chat: "*", layers: [], parts: [] }] : listed;
  const judged = groups.map((group) => ({ ...group, policy: judge(group) }));
  const isNamed = ({ chat = "" }: Group): boolean => platform.chatId.test(chat);

  // Any group that is not in `chats` may be one that the file names in another way.
  const others = judged.filter((group) => !isNamed(group));
  const hasWildcard = others.some(({ chat }) => chat === "*");
  const groupPolicy = hasWildcard ? narrowest(others.map(({ policy }) => policy)) : "disabled";
  const fix = "List each chat's id under chats with groupPolicy: allowlist, or set that for all.";
  for (const { chat, layers, policy } of others) {
    const where = layers.at(-1) ?? map;
    if (chat !== "*") note(where, `is left out, since it is no chat's id. ${fix}`);
    else if (policy !== groupPolicy) note(where, `becomes ${groupPolicy}, as another entry is.`);
  }
  if (groups.length === 0 && general !== "disabled") {
    note(map, `lists no group, so groups are disabled. ${fix}`);
  }

  const chats = new Map<string, Policy>();
  for (const { chat = "", policy } of judged.filter(isNamed)) {
    chats.set(chat, narrowest([policy, chats.get(chat) ?? policy]));
  }
  return {
    groupPolicy,
    chats,
    admits: (id) => judged.every((group) => group.policy === "disabled" || !listWithout(group, id)),
  };
}
