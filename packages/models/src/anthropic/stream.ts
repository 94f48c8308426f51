/**
 * Assembles a streamed message. The SDK's `messages.stream()` is not used because of how it parses
 * tool input: it completes cut JSON (`{"path":"/a","dryRun":tr` becomes `{"path":"/a"}`), so the
 * tool would run on the wrong input, and other broken JSON ends the stream before the usage comes.
 */
import type Anthropic from "@anthropic-ai/sdk";
import type { Usage } from "@forkline/core";
import { isRecord, type LightResponse } from "@forkline/sdk";
import { cutOff } from "../failures.ts";
import { parseJson } from "../text.ts";
import { readEvents } from "./events.ts";
import { listSources } from "./sources.ts";
import type { UsageMeter } from "./usage.ts";

/** A whole streamed message. */
export interface StreamedMessage {
  content: Anthropic.ContentBlock[];
  /** All that went to `onText`. */
  text: string;
  stopReason?: Anthropic.StopReason | null;
  explanation?: string | null;
  container?: Anthropic.Container | null;
  /** The input of some call is not a JSON object. */
  brokenInput: boolean;
  usage: Usage;
  contextTokens: number;
}

/** Gathers a message's events, and passes on its text as it comes. A stream cut short is `busy`. */
export async function readStream(
  response: LightResponse,
  silenceMs: number,
  meter: UsageMeter,
  onText?: (delta: string) => void,
): Promise<StreamedMessage> {
  const message: Omit<StreamedMessage, "usage" | "contextTokens"> = {
    content: [],
    text: "",
    brokenInput: false,
  };
  const blocks = new Map<number, { block: Anthropic.ContentBlock; json: string }>();
  let startsParagraph = false;
  let complete = false;

  // Citations cut a sentence into blocks, so only a block of another kind starts a paragraph.
  const emitText = (words: string): void => {
    if (!words) return;
    const delta = startsParagraph && message.text ? paragraphBreak(message.text) + words : words;
    startsParagraph = false;
    message.text += delta;
    onText?.(delta);
  };

  await readEvents(response, silenceMs, (event) => {
    meter.observe(event);
    if (event.type === "message_start") {
      message.container = event.message.container;
    } else if (event.type === "content_block_start") {
      const block = event.content_block;
      blocks.set(event.index, { block, json: "" });
      if (block.type === "text") emitText(block.text);
      else startsParagraph = true;
    } else if (event.type === "content_block_delta") {
      const open = blocks.get(event.index);
      if (!open) return;
      if (event.delta.type === "input_json_delta") open.json += event.delta.partial_json;
      else applyDelta(open.block, event.delta);
      if (event.delta.type === "text_delta") emitText(event.delta.text);
    } else if (event.type === "message_delta") {
      message.container = event.delta.container ?? message.container;
      message.stopReason = event.delta.stop_reason;
      message.explanation = event.delta.stop_details?.explanation;
    } else if (event.type === "message_stop") {
      // Reading on to the end lets the connection be used again.
      complete = true;
    }
  });
  if (!complete) throw cutOff();

  for (const { block, json } of blocks.values()) {
    if ("input" in block && json) block.input = parseObject(json);
    if ("input" in block && !block.input) message.brokenInput = true;
    else message.content.push(block);
  }
  startsParagraph = true;
  emitText(listSources(message.content));
  return { ...message, usage: meter.usage, contextTokens: meter.contextTokens(message.content) };
}

function applyDelta(block: Anthropic.ContentBlock, delta: Anthropic.RawContentBlockDelta): void {
  if (block.type === "text") {
    if (delta.type === "text_delta") block.text += delta.text;
    if (delta.type === "citations_delta") {
      block.citations = [...(block.citations ?? []), delta.citation];
    }
  } else if (block.type === "thinking") {
    if (delta.type === "thinking_delta") block.thinking += delta.thinking;
    if (delta.type === "signature_delta") block.signature = delta.signature;
  }
}

function paragraphBreak(text: string): string {
  if (text.endsWith("\n\n")) return "";
  return text.endsWith("\n") ? "\n" : "\n\n";
}

function parseObject(json: string): Record<string, unknown> | undefined {
  const value = parseJson(json);
  return isRecord(value) ? value : undefined;
}
