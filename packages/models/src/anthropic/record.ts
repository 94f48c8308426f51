import type Anthropic from "@anthropic-ai/sdk";
import type { Json, ModelMessage } from "@forkline/core";
import { isRecord } from "@forkline/sdk";

export type Block = Anthropic.ContentBlockParam;

/** What a reply's thinking is bound to. */
export interface ThinkingBinding {
  /** A hash of the model, system prompt, tools and messages of its request, thinking aside. */
  fingerprint: string;
  /** The API refused the earlier thinking, so none of it may be sent again. */
  fresh?: boolean;
}

/** A reply's `raw`. Core stores the record, so later versions must be able to read it. */
export interface ReplyRecord extends ThinkingBinding {
  provider: "anthropic";
  content: Block[];
}

export function writeRecord(content: Block[], { fingerprint, fresh }: ThinkingBinding): Json {
  const record: ReplyRecord = { provider: "anthropic", content, fingerprint };
  if (fresh) record.fresh = true;
  return record as unknown as Json;
}

/** Returns undefined for a message that has no record, or another provider's. */
export function readRecord(message: ModelMessage): ReplyRecord | undefined {
  const raw: unknown = message.role === "assistant" ? message.raw : undefined;
  const isAnthropic = isRecord(raw) && raw.provider === "anthropic" && Array.isArray(raw.content);
  return isAnthropic ? (raw as unknown as ReplyRecord) : undefined;
}

export function isThinking(block: Block): boolean {
  return block.type === "thinking" || block.type === "redacted_thinking";
}
