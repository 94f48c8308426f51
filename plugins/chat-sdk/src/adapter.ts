/**
 * The part of the Chat SDK's contract that the bridge uses. It is written out here because users
 * install the adapters, each with a `chat` package of its own version.
 */
import type { Json, Markdown } from "@forkline/sdk";

export interface Author {
  userId: string;
  userName: string;
  fullName: string;
  isBot: boolean | "unknown";
  isMe: boolean;
}

export interface AdapterAttachment {
  type: string;
  name?: string;
  mimeType?: string;
  size?: number;
  url?: string;
  fetchMetadata?: Record<string, string>;
  fetchData?(): Promise<Uint8Array | ArrayBuffer>;
}

/** `raw` is the platform's own payload. */
export interface AdapterMessage<Raw = unknown> {
  id: string;
  threadId: string;
  text: string;
  author: Author;
  raw: Raw;
  isMention?: boolean;
  replyTo?: { id: string; text?: string; author?: Author };
  attachments?: AdapterAttachment[];
  metadata?: { dateSent?: Date; editedAt?: Date };
}

interface PersonEvent<Raw> {
  threadId: string;
  messageId: string;
  user: Author;
  raw: Raw;
}

export interface ActionEvent<Raw = unknown> extends PersonEvent<Raw> {
  actionId: string;
  value?: string;
}

export interface ReactionEvent<Raw = unknown> extends PersonEvent<Raw> {
  added: boolean;
  rawEmoji: string;
}

export interface WebhookOptions {
  waitUntil?(task: Promise<unknown>): void;
}

export type Postable = ({ raw: string } | { ast: Json } | { card: Json; fallbackText: string }) & {
  files?: { filename: string; mimeType: string; data: Buffer }[];
};

export interface Adapter {
  name: string;
  userName: string;
  botUserId?: string;
  initialize(chat: unknown): Promise<void>;
  handleWebhook(request: Request, options?: WebhookOptions): Promise<Response>;
  postMessage(threadId: string, message: Postable): Promise<{ id: string }>;
  editMessage(threadId: string, messageId: string, message: Postable): Promise<unknown>;
  deleteMessage(threadId: string, messageId: string): Promise<void>;
  addReaction(threadId: string, messageId: string, emoji: string): Promise<void>;
  startTyping(threadId: string): Promise<void>;
  channelIdFromThreadId(threadId: string): string;
  encodeThreadId(parts: Record<string, unknown>): string;
  parseMessage(raw: unknown): AdapterMessage;
  renderFormatted(tree: Markdown.Root): string;
  reply?(threadId: string, messageId: string, message: Postable): Promise<{ id: string }>;
  isDM?(threadId: string): boolean;
  openDM?(userId: string): Promise<string>;
  rehydrateAttachment?(attachment: AdapterAttachment): AdapterAttachment;
  disconnect?(): Promise<void>;
}
