/** What is remembered about places and people. */
import type { MessageId, ReplyToMode } from "@forkline/sdk";
import type { Usage } from "./content.ts";
import type { AccountRef, Address, Person, PersonAt } from "./route.ts";

/** The home conversation of a place, or of a person's direct chats. */
export interface HomeBinding {
  id: string;
  home: string;
  /** Earlier homes, for `/back`; the latest is last. */
  trail: string[];
}

/** A place where an allowed person has written. A feature adds fields with `declare module`. */
export interface KnownPlace {
  id: string;
  accountKey: string;
  chatKey: string;
  address: Address;
  /** When the place was last used. */
  at: number;
  /** The last message handled. Catching up starts after it. */
  cursor?: MessageId;
  /** The name of the chat that the place is in, as its latest message gave it. */
  chatTitle?: string;
  /** The choice of `/threading`, on a chat's own row. */
  mode?: ReplyToMode;
  /** True if the assistant opened this thread, and so answers everything in it. */
  follows?: boolean;
  /** True once the model has been shown the thread's root. */
  rootSeen?: boolean;
  /** When this thread was given to its home. Earlier jobs and idle forks have no claim on it. */
  homeSince?: number;
  /** The latest messages that were not addressed to the assistant. */
  overheard?: string[];
  /** The id of the assistant that answered here at the time. No other is told of those messages. */
  overheardBy?: string;
  /** The links of the latest of those messages that have files. */
  overheardFiles?: string[];
  /** The latest albums that were addressed to the assistant. Only one item of each has the mention. */
  albumIds?: string[];
  /** A group's notes, by the name of the assistant that keeps them. */
  notes?: Record<string, string[]>;
  /** Whose direct chat this is. */
  person?: Person;
}

/** What is kept for one person. A feature adds fields with `declare module`. */
export interface Profile {
  /** The person's id, which never changes. */
  id: string;
  /** The key under `people` that the config last gave the person. */
  name?: string;
  /** The identities that the config last gave the person. */
  identities?: string[];
  /** The ids of people who were merged into this one. Their messages are indexed under those. */
  formerIds?: string[];
  latestDirect?: PersonAt;
}

/** One person's tokens on one day. */
export interface DailyUsage extends Usage {
  id: string;
  personId: string;
  day: string;
  /** The person's display name on that day. A job in a group has none, nor has a row of format 1. */
  name?: string;
  /** The share of each count that a named provider has, such as `input@local`. */
  [share: `${keyof Usage}@${string}`]: number;
}

/** An identity that was let in while the gateway ran. */
export interface Grant {
  /** `channel:id`. */
  id: string;
  name: string;
  at: number;
  /** Set by `/link`: the other identity whose person this is, for as long as that one is allowed. */
  sameAs?: string;
}

/** A one-time code: a stranger's for pairing, or a known person's for `/link`. */
export interface Code {
  id: string;
  kind: "pair" | "link";
  identity: string;
  name: string;
  address: Address;
  at: number;
  expiresAt: number;
}

/** A chat to which its platform has given a new id. */
export interface MovedChat extends AccountRef {
  /** The chat's old key. */
  id: string;
  from: string;
  to: string;
}

/** What is remembered of one account, under its key. */
export interface KnownAccount {
  id: string;
  /** First messages in new chats have been looked for up to this time. */
  newChatsReadAt?: number;
  /** The capabilities and health that the account's holder reports to the other gateways. */
  report?: object;
}

/** A key of a plugin's own storage. Its value is the file with the same id. */
export interface StorageKey {
  id: string;
  accountKey: string;
  key: string;
}
