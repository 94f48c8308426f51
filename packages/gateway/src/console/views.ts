/** What the console is shown. All of it is plain JSON. */
import type {
  AccountHealth,
  Conversation,
  Entry,
  Fork,
  Job,
  PlannedJob,
  Usage,
} from "@forkline/core";
import type { ChatType, ReplyToMode, Threading } from "@forkline/sdk";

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

export interface ModeView {
  replyToMode: ReplyToMode;
  /** The key that set it. */
  source: string;
}

export interface AccountView {
  key: string;
  health: AccountHealth;
  style: Threading["style"];
  modes: (ModeView & { chatType: ChatType })[];
  /** Chats with a mode of their own: those in the config, and recent ones that chose it. */
  chats: (ModeView & { chatId: string })[];
  samples: { mode: ReplyToMode; parts: { part: string; isReply: boolean }[] }[];
}

export interface JobsView {
  planned: PlannedJob[];
  runs: (ConversationView & { at: number })[];
}

export interface PairingView {
  code: string;
  identity: string;
  name: string;
  expiresAt: number;
}

export interface FailureView {
  id: string;
  place: string;
  at: number;
  text: string;
  reason: string;
}

export interface UsageView {
  /** Every day of the period, today last. */
  days: (Usage & { day: string })[];
  people: (Usage & { personId: string })[];
}

export interface ArrivalView {
  id: string;
  at: number;
  chat: string;
  sender: string;
  /** Left out where none is kept, as for a stranger. */
  text?: string;
  /** Left out until it is handled. */
  outcome?: string;
  conversation?: ConversationView;
}
