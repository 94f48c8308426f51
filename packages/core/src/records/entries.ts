/**
 * Entries form one tree. A conversation is a head on it, so a fork copies nothing. An entry changes
 * only when its message is deleted, or its exchange is taken back and kept as a branch.
 */
import type { Json } from "@forkline/sdk";
import {
  type Block,
  type FileBlock,
  fileBlocks,
  type StopReason,
  type ToolCall,
  type Usage,
} from "./content.ts";
import type { Borrowed, MessageInput } from "./inputs.ts";

/** Fields that features store on a user entry. A feature adds its own with `declare module`. */
// biome-ignore lint/suspicious/noEmptyInterface: features merge their members into it
export interface UserEntryMarks {}

export interface UserBody extends UserEntryMarks {
  kind: "user";
  /** Exactly what the model is sent, so that later requests start with the same bytes. */
  blocks: Block[];
  /** What the person wrote. */
  text: string;
  speaker: string;
  /** The messages whose `promptBlocks` end `blocks`. Entries written in format 1 have none. */
  inputs?: MessageInput[];
  /** What the blocks ahead of those messages hold of earlier ones. */
  borrowed?: Borrowed[];
  /** True if the entry joined a running turn, and so does not start one. */
  joinsTurn?: true;
}

export interface AssistantBody {
  kind: "assistant";
  /** The model's text, without reply tags. */
  text: string;
  calls: ToolCall[];
  stop: StopReason;
  /** The provider and model that answered. Entries written in format 1 have neither. */
  provider?: string;
  model?: string;
  /** The model that was wanted, if a fallback answered. */
  fallbackFor?: string;
  usage?: Usage;
  /** The size of the context with this reply, where that is not the sum of `usage`. */
  contextTokens?: number;
  /** What the reply's code has made in the provider's sandbox. */
  files?: ResultFile[];
  /** The addresses that the provider's own web search found for this reply. */
  foundUrls?: string[];
  /** The provider's own record of the reply. Core hands it back unread. */
  raw?: Json;
}

/** A file of a tool's result, with its bytes as the tool gave them. */
export interface ResultFile extends FileBlock {
  /** The file as the model reads it: an image, a PDF or text. Without it the model gets only the id. */
  readable?: FileBlock;
  /** True if the call sent the file to the chat. */
  isSent?: true;
}

export interface ResultBody {
  kind: "result";
  callId: string;
  text: string;
  files?: ResultFile[];
  isError: boolean;
  /** True if the call was turned down, or stopped before it began. */
  notRun?: true;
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

/** Marks the point where talk moved to another conversation. The model does not see markers. */
export interface MarkerBody {
  kind: "marker";
  text: string;
  continuesIn: string;
}

export type EntryBody = UserBody | AssistantBody | ResultBody | CompactionBody | MarkerBody;

export type UserEntry = Entry & UserBody;

export type Entry = EntryBody & {
  id: string;
  parentId?: string;
  /** The number of entries above this one. */
  depth: number;
  /** The conversation that the entry was written in. */
  conversationId: string;
  turnId: string;
  /** True if an edit replaced the entry before it was answered. Search passes over it. */
  abandoned?: true;
  /** The files in which the entry was read aloud. Named here so that they are erased with it. */
  recordings?: FileBlock[];
  at: number;
};

/** The files that a person, a tool or the sandbox has added with this entry. */
export function filesIn(entry: EntryBody): ResultFile[] {
  if (entry.kind === "user") return fileBlocks(entry.blocks);
  return entry.kind === "result" || entry.kind === "assistant" ? (entry.files ?? []) : [];
}
