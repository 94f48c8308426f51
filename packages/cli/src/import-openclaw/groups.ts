/** Decides which groups are answered. A group whose rules have no equivalent is disabled. */
import { type ChatRules, ROLE_PREFIX } from "@forkline/core";
import type { Group, Platform } from "./platforms.ts";
import { listWithout, type SenderList, senderListsOf, sufficientRoles } from "./sender-lists.ts";
import type { Lookup, Note, SourceKey } from "./source-key.ts";

type Policy = NonNullable<ChatRules["groupPolicy"]>;

export interface GroupAccess {
  /** For a group that is not in `chats`. */
  groupPolicy: Policy;
  chats: Map<string, Policy>;
  /** Entries for the account's `allowFrom`. */
  roles: string[];
  /** The `allowFrom` of each chat that answers only some of the account's. */
  allowLists: Map<string, string[]>;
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

  const listsOf = (group: Group): SenderList[] => senderListsOf(group, get, platform, note);
  const rolesOf = (group: Group): string[] => sufficientRoles(listsOf(group));
  const admits = (group: Group, entry: string): boolean => !listWithout(listsOf(group), entry);
  const isNamed = ({ chat = "" }: Group): boolean => platform.chatId.test(chat);

  function judge(group: Group): Policy {
    const { layers, parts } = group;
    const written = (rules: SourceKey): Policy | undefined =>
      policyOf(rules.at("groupPolicy"), note);
    const own = layers.map(written).findLast(Boolean) ?? general;
    const policy = narrowest([own, ...parts.flatMap((part) => written(part) ?? [])]);
    if (general === "disabled" || own === "disabled" || layers.some(isBlocked)) return "disabled";
    const lists = listsOf(group);
    const hasRoles = rolesOf(group).length > 0;
    // A named chat with roles gets an `allowFrom` of its own, which keeps the others out.
    const mustAdmit = hasRoles && isNamed(group) ? [] : allowFrom;
    const obstacle =
      parts.find((part) => isBlocked(part) || written(part) === "disabled") ??
      mustAdmit.map((id) => listWithout(lists, id)).find(Boolean);
    if (obstacle) {
      note(obstacle, "cannot be said in Forkline, so the groups that it applies to are disabled.");
      return "disabled";
    }
    if (policy === "open" && admits(group, "*")) return "open";
    const isLost = (entry: string): boolean =>
      !entry.startsWith(ROLE_PREFIX) && !allowFrom.includes(entry);
    const list = hasRoles ? lists.find(({ entries }) => entries.some(isLost)) : lists[0];
    if (list) note(list.key, "lets nobody in here. Groups answer those in allowFrom and people.");
    return "allowlist";
  }

  const map = get(platform.chatsKey);
  const listed = platform.groups(map);
  const unlimited = listed.length === 0 && general === "open";
  const groups: Group[] = unlimited ? [{ chat: "*", layers: [], parts: [] }] : listed;
  const judged = groups.map((group) => ({ ...group, policy: judge(group) }));
  const answered = judged.filter(({ policy }) => policy !== "disabled");

  // Any group that is not in `chats` may be one that the file names in another way.
  const others = judged.filter((group) => !isNamed(group));
  // A role exists in one server only, so without further senders it stands for that whole server.
  const standsByRole = (group: Group): boolean =>
    group.chat === undefined && allowFrom.length === 0 && rolesOf(group).length > 0;
  const hasWildcard = others.some((group) => group.chat === "*" || standsByRole(group));
  const groupPolicy = hasWildcard ? narrowest(others.map(({ policy }) => policy)) : "disabled";
  const fix = "List each chat's id under chats with groupPolicy: allowlist, or set that for all.";
  for (const group of others) {
    const { chat, layers, policy } = group;
    const where = layers.at(-1) ?? map;
    if (chat !== "*" && !standsByRole(group))
      note(where, `is left out, since it is no chat's id. ${fix}`);
    else if (policy !== groupPolicy) note(where, `becomes ${groupPolicy}, as another entry is.`);
  }
  if (groups.length === 0 && general !== "disabled") {
    note(map, `lists no group, so groups are disabled. ${fix}`);
  }

  const chats = new Map<string, Policy>();
  for (const { chat = "", policy } of judged.filter(isNamed)) {
    chats.set(chat, narrowest([policy, chats.get(chat) ?? policy]));
  }

  // A role in `allowFrom` counts in every group, and only named chats can keep it out again.
  const mayBeListed = (role: string): boolean =>
    groupPolicy === "disabled" ||
    others.some((group) => standsByRole(group) && admits(group, role)) ||
    others.every((group) => admits(group, role));
  const roles = [...new Set(answered.flatMap(rolesOf).filter(mayBeListed))];
  const allowLists = new Map<string, string[]>();
  for (const group of answered) {
    const { chat = "", layers } = group;
    if (!rolesOf(group).every(mayBeListed)) {
      note(layers.at(-1) ?? map, "loses its roles, since they would count in other groups too.");
    }
    const entries = allowLists.get(chat) ?? [...allowFrom, ...roles];
    const admitted = entries.filter((entry) => admits(group, entry));
    if (isNamed(group) && admitted.length < entries.length) allowLists.set(chat, admitted);
  }
  return {
    groupPolicy,
    chats,
    roles,
    allowLists,
    admits: (id) => answered.every((group) => admits(group, id)),
  };
}
