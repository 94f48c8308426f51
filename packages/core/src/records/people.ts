/** What is remembered about places and people. */
import type { MessageId, ReplyToMode } from "@forkline/sdk";
import type { Usage } from "../ports/model.ts";
import type { Address, Person, PersonAt } from "./route.ts";

/** The home conversation of a place, or of a person's direct chats. */
export interface Binding {
  id: string;
  home: string;
  /** Earlier homes, for `/back`; the latest is last. */
  trail: string[];
}

/** A place where someone allowed has written. */
export interface KnownPlace {
  id: string;
  accountKey: string;
  chatKey: string;
  address: Address;
  /** When it was last used. */
  at: number;
  /** The last message handled. Catching up starts after it. */
  cursor?: MessageId;
  /** The choice of `/threading`, on a chat's own row. */
  mode?: ReplyToMode;
  /** The assistant opened this thread, and answers everything in it. */
  follows?: boolean;
  /** The model has been shown the thread's root. */
  rootSeen?: boolean;
  /** When this thread was given to its home. A job or an idle fork from before has no claim on it. */
  homeSince?: number;
  /** People were told that the job above this thread is too old to resume. */
  expiryTold?: boolean;
  /** The latest messages that were not meant for the assistant. */
  overheard?: string[];
  /** The last album that was addressed to the assistant. Only one of its items says so. */
  albumId?: string;
  /** Whose direct chat it is. */
  person?: Person;
}

export interface Profile {
  /** The person's id. */
  id: string;
  /** Those that the config last gave them. */
  identities?: string[];
  /** The ids that they had before, under which their older messages are indexed. */
  formerIds?: string[];
  latestDirect?: PersonAt;
  notes?: string[];
  pings?: { left: number; at: number; criticalDay: string; critical: number };
  splitAnswers?: { at: number; yes: boolean }[];
}

/** One person's tokens on one day. */
export interface DailyUsage extends Usage {
  id: string;
  personId: string;
  day: string;
}

/** An identity that was let in while the gateway ran. */
export interface Grant {
  /** `channel:id`. */
  id: string;
  name: string;
  at: number;
  /** Set by `/link`: it is whoever this other identity is, for as long as that one is allowed. */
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
