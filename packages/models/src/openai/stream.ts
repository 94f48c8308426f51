/** Assembles a streamed reply. Reasoning never reaches `onText`, in whichever form it comes. */
import type { Json, ModelReply, RespondOptions, Usage } from "@forkline/core";
import { cutOff } from "../failures.ts";
import { BYTES_PER_TOKEN } from "../tokens.ts";
import type { ReplyRecord } from "./messages.ts";
import type { ThinkTagFilter } from "./think-tags.ts";
import { addCallDelta, type CallDelta, type OpenCall, toToolCall } from "./tool-calls.ts";

/** One of OpenRouter's `reasoning_details`. Its text streams in pieces. */
type Detail = Record<string, Json>;

interface Delta {
  content?: string | { type: string; text?: string }[] | null;
  refusal?: string | null;
  /** llama.cpp and DeepSeek. */
  reasoning_content?: string | null;
  /** Ollama, vLLM and OpenRouter. */
  reasoning?: string | null;
  reasoning_details?: Detail[] | null;
  tool_calls?: CallDelta[] | null;
}

export interface Chunk {
  choices?: { delta?: Delta; finish_reason?: string | null }[];
  usage?: {
    prompt_tokens?: number;
    completion_tokens?: number;
    prompt_tokens_details?: { cached_tokens?: number } | null;
  } | null;
}

export interface StreamOptions extends Omit<RespondOptions, "signal"> {
  /** The model's full name. */
  model: string;
  /** Stands in for the count of a server that reports none. */
  estimatedPrompt: number;
  filter: ThinkTagFilter;
}

function textOf({ content }: Delta): string {
  if (!Array.isArray(content)) return content ?? "";
  return content.map((part) => (part.type === "text" && part.text) || "").join("");
}

function addDetail(details: Detail[], piece: Detail): void {
  const last = details.at(-1);
  const field = ["text", "summary"].find((name) => piece.type === `reasoning.${name}`);
  if (!last || !field || last.type !== piece.type || last.index !== piece.index) {
    details.push({ ...piece });
    return;
  }
  const given = Object.fromEntries(Object.entries(piece).filter(([, value]) => value));
  Object.assign(last, given, { [field]: `${last[field] ?? ""}${piece[field] ?? ""}` });
}

function usageOf(reported: Chunk["usage"], estimatedPrompt: number, bytes: number): Usage {
  const prompt = Number(reported?.prompt_tokens) || estimatedPrompt;
  const cacheRead = Math.min(Number(reported?.prompt_tokens_details?.cached_tokens) || 0, prompt);
  const output = Number(reported?.completion_tokens) || Math.ceil(bytes / BYTES_PER_TOKEN);
  return { input: prompt - cacheRead, output, cacheRead, cacheWrite: 0 };
}

/** The calls say whether there are any: servers give `stop` and `tool_calls` for either. */
function stopOf(
  finish: string | undefined,
  refusal: string,
  calls: OpenCall[],
): ModelReply["stop"] {
  if (finish === "content_filter" || refusal) return "refusal";
  if (finish === "length") return "length";
  return calls.length > 0 ? "tools" : "end";
}

export async function readStream(
  chunks: AsyncIterable<Chunk>,
  { model, estimatedPrompt, filter, onText, onUsage }: StreamOptions,
): Promise<ModelReply> {
  const calls: OpenCall[] = [];
  const details: Detail[] = [];
  let [reasoning, refusal, bytes] = ["", "", 0];
  let finish: string | undefined;
  let reported: Chunk["usage"];
  const show = (text: string): void => {
    if (text) onText?.(text);
  };

  for await (const chunk of chunks) {
    const [choice] = chunk?.choices ?? [];
    const delta = choice?.delta ?? {};
    finish = choice?.finish_reason || finish;
    reported = chunk?.usage ?? reported;
    reasoning += delta.reasoning_content ?? "";
    refusal += delta.refusal ?? "";
    for (const detail of delta.reasoning_details ?? []) addDetail(details, detail);
    for (const call of delta.tool_calls ?? []) addCallDelta(calls, call);
    const text = textOf(delta);
    const inputs = (delta.tool_calls ?? []).map((call) => call.function?.arguments);
    bytes += Buffer.byteLength(
      [text, delta.reasoning ?? delta.reasoning_content, ...inputs].join(""),
    );
    onUsage?.(usageOf(reported, estimatedPrompt, bytes));
    if (text) show(filter.push(text));
  }
  if (!finish || finish === "error" || finish === "abort") throw cutOff();
  show(filter.end(finish === "length"));

  const stop = stopOf(finish, refusal, calls);
  const record: ReplyRecord = {
    provider: "openai",
    model,
    reasoning: {
      ...(reasoning && { reasoning_content: reasoning }),
      ...(details.length > 0 && { reasoning_details: details }),
    },
  };
  return {
    text: filter.answer,
    calls: stop === "tools" ? calls.map(toToolCall) : [],
    stop,
    ...(refusal && { detail: refusal }),
    usage: usageOf(reported, estimatedPrompt, bytes),
    ...(stop === "tools" && (reasoning || details.length > 0) && { raw: record }),
  };
}
