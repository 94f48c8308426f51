/** `allowFrom`. On a channel or an account it lets people in, and on a chat it narrows who is answered. */
import type { Sender } from "@forkline/sdk";
import type { Config } from "../ports/config.ts";
import type { Address, Person } from "../records/route.ts";
import { ownValue } from "../support/objects.ts";
import { layersAt } from "./rules.ts";

export const ROLE_PREFIX = "role:";

const listAt = (config: Config, at: Address, ofChat: boolean): string[] | undefined =>
  layersAt(config, at).find(({ rules, isChat }) => isChat === ofChat && rules.allowFrom)?.rules
    .allowFrom;

/** The account's list, or else the channel's. */
export const accountAllowList = (config: Config, at: Address): string[] =>
  listAt(config, at, false) ?? [];

export const chatAllowList = (config: Config, at: Address): string[] | undefined =>
  listAt(config, at, true);

export const hasListedRole = (list: string[], { roles = [] }: Sender): boolean =>
  roles.some((role) => list.includes(ROLE_PREFIX + role));

/** Whether a sender's roles can decide if they are answered here. A direct chat has no roles. */
export const rolesMatterAt = (config: Config, at: Address): boolean =>
  at.place.chatType !== "direct" &&
  [...accountAllowList(config, at), ...(chatAllowList(config, at) ?? [])].some((entry) =>
    entry.startsWith(ROLE_PREFIX),
  );

/** An entry that is a name under `people` stands for that person, and never for an equal sender id. */
export function passesChatList(
  config: Config,
  at: Address,
  sender: Sender,
  { listedAs }: Person,
): boolean {
  const list = chatAllowList(config, at);
  if (!list || hasListedRole(list, sender)) return true;
  const ids = [sender.id, ...(sender.aliases ?? [])];
  return list.some((entry) =>
    ownValue(config.people, entry) ? entry === listedAs : ids.includes(entry),
  );
}
