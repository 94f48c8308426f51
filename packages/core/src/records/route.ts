/** Where things are said, and by whom. */
import type { MessageId, Place, ReplyToMode } from "@forkline/sdk";

export interface AccountRef {
  channel: string;
  accountId: string;
}

export interface Address extends AccountRef {
  place: Place;
}

export interface Person {
  /** A name under `people`, else their first identity. */
  id: string;
  name: string;
  /** `channel:id` of the account that they wrote from. A job from the config has none. */
  identity?: string;
  owner: boolean;
  /** Let in by name, and not just by an `open` policy. */
  named: boolean;
}

export interface PersonAt extends Address {
  person: Person;
}

/** Where a turn answers and how. It is settled when the input arrives, and never looked up again. */
export interface Route extends PersonAt {
  /** The message being answered. */
  replyToId?: MessageId;
  mode: ReplyToMode;
  allowTagsWhenOff: boolean;
}

const piece = (id: string): string => id.replace(/[%/#]/g, encodeURIComponent);

export const accountKey = ({ channel, accountId }: AccountRef): string =>
  `${piece(channel)}/${piece(accountId)}`;

export const chatKey = (at: AccountRef & { place: Pick<Place, "chatId"> }): string =>
  `${accountKey(at)}/${piece(at.place.chatId)}`;

export const placeKey = (at: Address): string =>
  at.place.threadId === undefined ? chatKey(at) : `${chatKey(at)}/${piece(at.place.threadId)}`;

/** Message ids are only unique within a chat, so the key holds the chat. */
export const messageKey = (at: Address, id: string): string => `${chatKey(at)}#${piece(id)}`;

export const personScope = (id: string): string => `person:${id}`;

/** Whose conversations a place shows: the person's in a direct chat, else those of all who can read it. */
export function scopeOf(at: PersonAt): string {
  if (at.place.chatType === "direct") return personScope(at.person.id);
  return `chat:${at.place.isPrivate ? placeKey(at) : chatKey(at)}`;
}

/** What a fork or a home is bound to. A direct chat can pass to another person, who must find neither. */
export const seatKey = (at: PersonAt): string =>
  at.place.chatType === "direct" ? placeKey(at) + seatOwner(at.person.id) : placeKey(at);

export const seatOwner = (personId: string): string => `#${piece(personId)}`;

/** The same person, in the chat that a thread belongs to. */
export const outsideThread = <At extends Address>(at: At): At => ({
  ...at,
  place: { chatId: at.place.chatId, chatType: at.place.chatType },
});

export const addressOf = ({ channel, accountId, place }: Address): Address => ({
  channel,
  accountId,
  place,
});

/** Where a reply is a thread, the thread's id is that of the message it hangs under. */
export const threadUnder = (place: Place, root: MessageId): Place => ({
  ...place,
  threadId: String(root),
});
