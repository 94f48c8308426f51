/** Conversations as the browser app is shown them. All of it is plain JSON. */
import type { Conversation, Entry, Fork, Job } from "@forkline/core";

export interface ConversationView extends Pick<Conversation, "id" | "kind" | "activeAt"> {
  state?: (Fork | Job)["state"];
  title: string;
}

export interface TreeNode extends ConversationView {
  /** Where it left another conversation: at an entry of this depth, which says this. */
  origin?: { conversationId: string; entryId?: string; depth: number; excerpt?: string };
  /** It keeps an exchange that an edit, a retry or an undo took back. */
  isTakenBack?: boolean;
  compactions: { entryId: string; depth: number; tokens: number }[];
}

export interface TreeView {
  /** Oldest first. */
  nodes: TreeNode[];
  home?: string;
  openFork?: string;
  /** Older conversations were left out. */
  more: boolean;
}

export interface EntryView extends Pick<Entry, "id" | "kind" | "text" | "at"> {
  /** It was written in a conversation that this one was forked from. */
  inherited: boolean;
  /** Its text would take too long to parse as Markdown. */
  literal?: boolean;
  speaker?: string;
  files?: string[];
  calls?: { name: string; input: string }[];
  isError?: boolean;
  continuesIn?: string;
}

export interface TranscriptView {
  conversation: ConversationView;
  entries: EntryView[];
  /** The entry that the page before this one ends with. */
  earlier?: string;
}
