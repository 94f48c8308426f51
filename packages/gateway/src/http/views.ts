/** The JSON that `/api` gives, for the browser app. Types only. */
import type { ChatMessage } from "@forkline/plugin-webchat/protocol";

export type * from "../chat/views.ts";
export type * from "../console/page-views.ts";
export type {
  ConversationView,
  EntryView,
  TranscriptView,
  TreeNode,
  TreeView,
} from "../console/views.ts";

export interface SessionView {
  assistant: string;
  /** The model's id, or nothing where the echo provider answers. */
  model?: string;
  /** Nothing where the web chat is not enabled. */
  chat?: { account: string; attachmentBytes: number; messageCharacters: number; edits: boolean };
}

export interface HistoryView {
  messages: ChatMessage[];
  /** Older messages that these quote. */
  quoted: ChatMessage[];
  more: boolean;
}

/** What a frame from `/api/events` lists: the things that have changed. */
export type Topic =
  | "accounts"
  | "conversations"
  | "jobs"
  | "pairings"
  | "failures"
  | "usage"
  | "arrivals"
  | "health"
  | "modes"
  | "people"
  | "sends";
