/** Entries form one append-only tree. A conversation is a head on it, so a fork copies nothing. */
import type { Json, ModelReply, ToolCall, Usage } from "../ports/model.ts";
import type { Address, Route } from "./route.ts";

export interface FileBlock {
  type: "file";
  id: string;
  name: string;
  mediaType: string;
  size: number;
}

export type Block = { type: "text"; text: string } | FileBlock;

export interface UserBody {
  kind: "user";
  /** Exactly what the model is sent, so that later requests start with the same bytes. */
  blocks: Block[];
  /** What the person wrote. */
  text: string;
  speaker: string;
  /** A digest of the notes that this entry brought in. */
  notes?: string;
}

export interface AssistantBody {
  kind: "assistant";
  /** Without reply tags. */
  text: string;
  calls: ToolCall[];
  stop: ModelReply["stop"];
  usage?: Usage;
  raw?: Json;
}

export interface ResultBody {
  kind: "result";
  callId: string;
  text: string;
  isError: boolean;
}

export interface CompactionBody {
  kind: "compaction";
  /** The summary of everything above `keepDepth`. */
  text: string;
  /** Entries of this depth and deeper are kept word for word. */
  keepDepth: number;
  /** The size of the context with this summary in place. */
  tokens: number;
}

/** Where a split left. The model does not see it. */
export interface MarkerBody {
  kind: "marker";
  text: string;
  continuesIn: string;
}

export type EntryBody = UserBody | AssistantBody | ResultBody | CompactionBody | MarkerBody;

export type Entry = EntryBody & {
  id: string;
  parentId?: string;
  /** The number of entries above it. */
  depth: number;
  /** The conversation that it was written in. */
  conversationId: string;
  turnId: string;
  at: number;
};

export interface ForkDetails {
  /** Where its history or its report goes. */
  parentId: string;
  /** It was opened by a reply, so its parent is whatever is the place's home when it ends. */
  followsHome?: boolean;
  route: Route;
  /** Pending updates of the parent that are in its history. */
  seenUpdates: string[];
  /** Entries up to this depth have been reported. */
  reportedDepth?: number;
}

export interface JobDetails {
  /** Where its updates go. */
  parentId: string;
  quiet: boolean;
  /** The person asked for this very run, so its pings pass the budget. */
  requested: boolean;
  /** When it was due, if it started late. */
  missedAt?: number;
  /** What its pings said. */
  pinged: string[];
  reported: boolean;
}

export interface Conversation {
  id: string;
  /** A result of `scopeOf`. Nothing is ever listed or searched across scopes. */
  scope: string;
  kind: "home" | "branch" | "split" | "fork" | "background" | "worker";
  /** When it was made. */
  at: number;
  activeAt: number;
  title?: string;
  /** The model has had its one try at a title. */
  titleTried?: boolean;
  head?: string;
  /** The head at the end of the last finished turn. Forks start here. */
  settled?: string;
  origin?: { conversationId: string; entryId?: string };
  /** The choice of `/model`. */
  model?: string;
  /** A thread that was opened for it, and is renamed with it. */
  thread?: Address;
  /** It began with a message to the whole chat, so its first turn takes that home's updates. */
  chatHome?: string;
  /** Of a background fork, then of an interactive one. */
  state?: "running" | "done" | "failed" | "open" | "saved" | "reported" | "discarded" | "idle";
  /** The place that an interactive fork takes over. One place has one open fork at most. */
  seatKey?: string;
  fork?: ForkDetails;
  job?: JobDetails;
  /** Digests of the tool calls that were answered with Always. */
  always?: string[];
  /** Files that the model's provider refused. They are left out from then on. */
  refusedFiles?: string[];
  /** The next automatic compaction waits until the context's estimate has reached this. */
  compactAfter?: number;
  /** The last message for which a split was offered. */
  offeredFor?: string;
}

/** A note for a conversation's next prompt, from one of its forks. */
export interface Update {
  id: string;
  conversationId: string;
  fromId: string;
  fromTitle: string;
  /** It was left outside any thread, so a thread that a message to the whole chat opens may take it. */
  toChat?: boolean;
  text: string;
  at: number;
}
