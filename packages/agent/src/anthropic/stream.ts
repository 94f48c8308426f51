import type Anthropic from "@anthropic-ai/sdk";
import { ModelError, type Usage } from "@forkline/core";
import { isRecord } from "../values.ts";
import { wellFormed } from "./blocks.ts";

/** A whole streamed message. */
export interface Streamed {
  content: Anthropic.ContentBlock[];
  /** All that went to `onText`. */
  text: string;
  stopReason?: Anthropic.StopReason | null;
  explanation?: string | null;
  /** The input of some call is not a JSON object. */
  brokenInput: boolean;
  usage: Usage;
}

/** Gathers a message's events, and passes on its text as it comes. A stream cut short is `busy`. */
export async function readStream(
  events: AsyncIterable<Anthropic.RawMessageStreamEvent>,
  onText?: (delta: string) => void,
): Promise<Streamed> {
  const usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const message: Streamed = { content: [], text: "", brokenInput: false, usage };
  const blocks = new Map<number, { block: Anthropic.ContentBlock; json: string }>();
  let interrupted = false;
  let complete = false;

  // Citations cut a sentence into blocks, so only a block of another kind starts a paragraph.
  const say = (words: string): void => {
    if (!words) return;
    const delta = interrupted && message.text ? paragraphBreak(message.text) + words : words;
    interrupted = false;
    message.text += delta;
    onText?.(delta);
  };

  for await (const event of events) {
    if (event.type === "message_start") {
      count(usage, event.message.usage);
    } else if (event.type === "content_block_start") {
      const block = event.content_block;
      blocks.set(event.index, { block, json: "" });
      if (block.type === "text") say(block.text);
      else interrupted = true;
    } else if (event.type === "content_block_delta") {
      const open = blocks.get(event.index);
      if (!open) continue;
      if (event.delta.type === "input_json_delta") open.json += event.delta.partial_json;
      else extend(open.block, event.delta);
      if (event.delta.type === "text_delta") say(event.delta.text);
    } else if (event.type === "message_delta") {
      message.stopReason = event.delta.stop_reason;
      message.explanation = event.delta.stop_details?.explanation;
      count(usage, event.usage);
    } else if (event.type === "message_stop") {
      // Reading on to the end lets the connection be used again.
      complete = true;
    }
  }
  if (!complete) throw new ModelError("busy", "The model's answer was cut off.");

  for (const { block, json } of blocks.values()) {
    if ("input" in block && json) block.input = parseObject(json);
    if ("input" in block && !block.input) message.brokenInput = true;
    else message.content.push(block);
  }
  interrupted = true;
  say(listSources(message.content));
  return message;
}

function extend(block: Anthropic.ContentBlock, delta: Anthropic.RawContentBlockDelta): void {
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

/** Each report is a running total, and may leave out what has not changed. */
function count(usage: Usage, report?: Anthropic.MessageDeltaUsage): void {
  usage.input = report?.input_tokens ?? usage.input;
  usage.output = report?.output_tokens ?? usage.output;
  usage.cacheRead = report?.cache_read_input_tokens ?? usage.cacheRead;
  usage.cacheWrite = report?.cache_creation_input_tokens ?? usage.cacheWrite;
}

function paragraphBreak(text: string): string {
  if (text.endsWith("\n\n")) return "";
  return text.endsWith("\n") ? "\n" : "\n\n";
}

/** A call's input is sent back with every later request, so it must be one that the API takes. */
function mend(_key: string, value: unknown): unknown {
  if (typeof value === "string") return wellFormed(value);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [wellFormed(key), item]));
}

function parseObject(json: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(json, mend);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Links each cited page once. A page's title is a stranger's text, so it is escaped. */
function listSources(content: Anthropic.ContentBlock[]): string {
  const links = new Map<string, string>();
  for (const block of content) {
    for (const citation of (block.type === "text" && block.citations) || []) {
      if (!("url" in citation) || !/^https?:\/\//i.test(citation.url)) continue;
      const title = (citation.title?.trim() || citation.url).replace(/\s+/g, " ");
      const url = citation.url.replace(/[\s<>\\]/g, encodeURIComponent);
      links.set(url, `[${title.replace(/[\\[\]*_`~<]/g, "\\$&")}](<${url}>)`);
    }
  }
  return links.size > 0 ? `Sources: ${[...links.values()].join(", ")}` : "";
}
