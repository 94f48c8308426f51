/** Conversations, and the updates that forks leave for them. */
import type { FileBlock } from "./content.ts";
import type { Attribution } from "./messages.ts";
import type { Address, Route } from "./route.ts";

/** The fields of every conversation. A feature adds its own with `declare module`. */
export interface ConversationBase {
  id: string;
  /** A result of `scopeOf`. Nothing is ever listed or searched across scopes. */
  scope: string;
  /** When the conversation was made. */
  at: number;
  activeAt: number;
  title?: string;
  /** The newest entry. */
  head?: string;
  /** The head at the end of the last finished turn. Forks start here. */
  settled?: string;
  /** Where the conversation left another one. */
  origin?: { conversationId: string; entryId?: string };
  /** True for a job whose config names its assistant, and for the fork that resumes such a job. */
  isGuest?: true;
  /** The choice of `/model`. */
  model?: string;
  /** A thread that was opened for this conversation, and is renamed with it. */
  thread?: Address;
  /** For each model, the ids of the files that it refused. They are left out of its requests. */
  refusedFiles?: Record<string, string[]>;
  /** The next automatic compaction waits until the context's estimate has reached this. */
  compactAfter?: number;
}

/** A conversation that never ends, and so can be a place's home. */
export interface MainConversation extends ConversationBase {
  kind: "home" | "branch" | "split";
  /** For a thread that a message to the whole chat opened: the chat's home, whose updates it takes. */
  chatHome?: string;
  /** True for a branch that keeps an exchange which an edit, a retry or an undo took back. */
  isTakenBack?: true;
}

export interface ForkDetails {
  /** The conversation that gets the fork's history or its report. */
  parentId: string;
  /** True for a fork opened by a reply: its parent is whatever is the place's home when it ends. */
  followsHome?: boolean;
  route: Route;
  /** The parent's pending updates that are in the fork's history. */
  seenUpdates: string[];
  /** Entries up to this depth have been reported. */
  reportedDepth?: number;
}

/** A side conversation that takes over a place while it is open. */
export interface Fork extends ConversationBase {
  kind: "fork";
  /** `idle`: closed by its timer, and opened again by a reply. */
  state: "open" | "saved" | "reported" | "discarded" | "idle";
  /** The `bindingKey` of the place that the fork takes over. A place has one open fork at most. */
  bindingKey: string;
  fork: ForkDetails;
}

export interface JobDetails {
  /** The conversation that gets the job's updates. */
  parentId: string;
  quiet: boolean;
  /** True if the person asked for this very run, so that its pings are not rationed. */
  requested: boolean;
  /** True for a one-time reminder, for as long as it has not ended having run a tool. */
  isPlainReminder?: boolean;
  /** When the job was due, if it started late. */
  missedAt?: number;
  /** For a reminder that one person has set for another: who set it. */
  from?: Attribution;
  /** The texts of its pings. */
  pinged: string[];
  reported: boolean;
}

/** One turn that runs in the background, with nobody watching. */
export interface Job extends ConversationBase {
  kind: "background";
  state: "running" | "done" | "failed";
  job: JobDetails;
  /** Why the job failed. A job that could not start at all has this and no `head`. */
  problem?: string;
  /** True if a person stopped the job. */
  stopped?: true;
}

/** A one-time reminder that ran no tool has no history worth resuming, beyond its message. */
export const hasNothingToResume = (conversation: Conversation | undefined): boolean =>
  conversation?.kind === "background" &&
  conversation.state === "done" &&
  conversation.job.isPlainReminder === true;

/** The history of one call of a worker. */
export interface WorkerConversation extends ConversationBase {
  kind: "worker";
}

export type Conversation = MainConversation | Fork | Job | WorkerConversation;

export const MAIN_KINDS: MainConversation["kind"][] = ["home", "branch", "split"];

export const isMain = (conversation: Conversation): conversation is MainConversation =>
  MAIN_KINDS.some((kind) => kind === conversation.kind);

export const stateOf = (conversation: Conversation): (Fork | Job)["state"] | undefined =>
  "state" in conversation ? conversation.state : undefined;

/** A discarded fork still answers what was waiting in it; it just leaves nothing behind. */
export function takesMessages(conversation: Conversation): boolean {
  const state = stateOf(conversation);
  return state === undefined || state === "running" || state === "open" || state === "discarded";
}

/** The conversation that a fork or job reports to. */
export function parentIdOf(conversation: Conversation): string | undefined {
  if (conversation.kind === "fork") return conversation.fork.parentId;
  return conversation.kind === "background" ? conversation.job.parentId : undefined;
}

export const titleOf = (conversation: Conversation): string => conversation.title ?? "Untitled";

/** A message from a fork or job, which the model reads ahead of the conversation's next prompt. */
export interface PendingUpdate {
  id: string;
  conversationId: string;
  fromId: string;
  fromTitle: string;
  /** True if left outside any thread: a thread that a message to the whole chat opens may take it. */
  toChat?: boolean;
  /** For a message that the assistant has passed on: the id of the person whom it is from. */
  senderId?: string;
  /** True for a message that was sent into the chat. `fromTitle` then says who sent it. */
  isMessage?: true;
  file?: FileBlock;
  text: string;
  at: number;
}
