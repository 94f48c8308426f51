/** Where things are said, by whom, and the keys that rows are stored under. */
import type { MessageId, Place, ReplyToMode } from "@forkline/sdk";

export interface AccountRef {
  channel: string;
  accountId: string;
}

export interface Address extends AccountRef {
  place: Place;
}

export interface Person {
  /** Given once, and kept when the person is renamed in the config. */
  id: string;
  /** The display name on the platform. */
  name: string;
  /** Their key under `people`, if they have one. Unlike `name`, they cannot choose it. */
  listedAs?: string;
  /** Their own time zone, where `people` gives one. */
  timezone?: string;
  /** `channel:id` of the account that they wrote from. A job from the config has none. */
  identity?: string;
  owner: boolean;
  /** Their roles in the chat when they wrote, kept only where `allowFrom` names a role. */
  roles?: string[];
  /** True if let in by name, and not just by an `open` policy. */
  named: boolean;
}

/** A job that the config sends to a group has an owner's limits, but nobody's rights. */
export const isOwner = ({ owner, identity }: Person): boolean => owner && identity !== undefined;

/** A person in a place, talking to one assistant. */
export interface PersonAt extends Address {
  person: Person;
  /** The assistant's id. The default assistant has none. */
  assistant?: string;
  /** The name of the group or channel, which its members may be able to change. */
  chatTitle?: string;
}

/** Where a turn answers and how. A route is settled when its input arrives, and travels with it. */
export interface Route extends PersonAt {
  /** The message being answered. */
  replyToId?: MessageId;
  mode: ReplyToMode;
  allowTagsWhenOff: boolean;
}

const escapeId = (id: string): string => id.replace(/[%/#]/g, encodeURIComponent);

export const accountKey = ({ channel, accountId }: AccountRef): string =>
  `${escapeId(channel)}/${escapeId(accountId)}`;

export const chatKey = (at: AccountRef & { place: Pick<Place, "chatId"> }): string =>
  `${accountKey(at)}/${escapeId(at.place.chatId)}`;

export const placeKey = (at: Address): string =>
  at.place.threadId === undefined ? chatKey(at) : `${chatKey(at)}/${escapeId(at.place.threadId)}`;

/** Message ids are only unique within a chat, so the key holds the chat. */
export const messageKey = (at: Address, id: string): string => `${chatKey(at)}#${escapeId(id)}`;

/** Keeps each assistant's keys apart. Those of the default assistant have no prefix. */
export const assistantPrefix = (assistant: string | undefined): string =>
  assistant === undefined ? "" : `#${escapeId(assistant)}#`;

/** The assistant that a scope or a binding key belongs to. Undefined for the default one. */
export const assistantOfKey = (key: string): string | undefined => /^#([^#]*)#/.exec(key)?.[1];

export const personScope = (personId: string, assistant?: string): string =>
  `${assistantPrefix(assistant)}person:${personId}`;

/** The person whose scope this is, or undefined for a group's scope. */
export const personOfScope = (scope: string): string | undefined =>
  /^(?:#[^#]*#)?person:(.*)$/s.exec(scope)?.[1];

/** Whose conversations a place shows: the person's in a direct chat, else those of all who read it. */
export function scopeOf(at: PersonAt): string {
  if (at.place.chatType === "direct") return personScope(at.person.id, at.assistant);
  return `${assistantPrefix(at.assistant)}chat:${at.place.isPrivate ? placeKey(at) : chatKey(at)}`;
}

/** The end of the binding key of each of a person's direct chats. */
export const personSuffix = (personId: string): string => `#${escapeId(personId)}`;

/**
 * The key that binds a home or a fork to a place. A direct chat's key holds its person, because the
 * chat can pass to someone else, who must not find the first one's conversations.
 */
export const bindingKey = (at: PersonAt): string =>
  assistantPrefix(at.assistant) +
  placeKey(at) +
  (at.place.chatType === "direct" ? personSuffix(at.person.id) : "");

/** The same address, in the chat that its thread belongs to. */
export const outsideThread = <At extends Address>(at: At): At => ({
  ...at,
  place: { chatId: at.place.chatId, chatType: at.place.chatType },
});

export const addressOf = ({ channel, accountId, place }: Address): Address => ({
  channel,
  accountId,
  place,
});

/** Where replies are threads, a thread's id is that of the message that it hangs under. */
export const threadUnder = (place: Place, root: MessageId): Place => ({
  ...place,
  threadId: String(root),
});
