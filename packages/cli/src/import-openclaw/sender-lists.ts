/** The lists of users and roles that limit who may speak in one of OpenClaw's groups. */
import { ROLE_PREFIX } from "@forkline/core";
import { type Group, type Platform, senderIdsIn } from "./platforms.ts";
import type { Lookup, Note, SourceKey } from "./source-key.ts";

/** A sender has to be on each of a group's lists, by id or by one role. */
export interface SenderList {
  key: SourceKey;
  /** Ids, `*`, and roles as `allowFrom` writes them. */
  entries: string[];
}

function rolesIn(list: SourceKey, note: Note): string[] {
  return list.items().flatMap((item) => {
    const id = /^(?:role:|<@&)?(\d+)>?$/.exec(item.text ?? "")?.[1];
    if (!id) note(item, "is left out. Forkline needs the role's id, in quotes, not a name.");
    return id ? ROLE_PREFIX + id : [];
  });
}

export function senderListsOf(
  { layers, parts }: Group,
  get: Lookup,
  platform: Platform,
  note: Note,
): SenderList[] {
  const listOf = (users: SourceKey, roles?: SourceKey): SenderList[] => {
    const key = [users, roles].find((list) => list && list.items().length > 0);
    const entries = [...senderIdsIn(users, platform, note), ...(roles ? rolesIn(roles, note) : [])];
    return key ? [{ key, entries }] : [];
  };
  const own = [...layers, ...parts].flatMap((rules) => [
    ...listOf(rules.at("allowFrom")),
    ...listOf(rules.at("users"), rules.at("roles")),
  ]);
  return [...listOf(get("groupAllowFrom")), ...own];
}

/** The first list that keeps this sender or role out. */
export const listWithout = (lists: SenderList[], entry: string): SourceKey | undefined =>
  lists.find(({ entries }) => !entries.includes(entry) && !entries.includes("*"))?.key;

/** The roles that are enough, by themselves, to speak in a group with these lists. */
export const sufficientRoles = (lists: SenderList[]): string[] =>
  lists
    .flatMap(({ entries }) => entries)
    .filter((entry) => entry.startsWith(ROLE_PREFIX) && !listWithout(lists, entry));
