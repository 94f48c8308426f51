import type Anthropic from "@anthropic-ai/sdk";
import type { Json, ModelReply } from "@forkline/core";
import { type Block, isThinking, type ThinkingBinding, writeRecord } from "./record.ts";
import { sandboxResults } from "./sandbox.ts";
import { foundUrls } from "./sources.ts";
import type { StreamedMessage } from "./stream.ts";

const STOPS: Record<Anthropic.StopReason, ModelReply["stop"]> = {
  end_turn: "end",
  stop_sequence: "end",
  // The content says whether there are calls: some compatible servers give either reason wrongly.
  tool_use: "end",
  pause_turn: "pause",
  max_tokens: "length",
  model_context_window_exceeded: "window",
  refusal: "refusal",
  schema_enforcement_failed: "malformed",
};

export function toReply(message: StreamedMessage, binding: ThinkingBinding): ModelReply {
  const stop = stopOf(message);
  const content = replayable(message.content as Block[], stop);
  const calls = content
    .filter((block) => block.type === "tool_use")
    .map(({ id, name, input }) => ({ id, name, input: input as Json }));
  return {
    text: message.text,
    calls,
    stop,
    ...(message.explanation && { detail: message.explanation }),
    usage: message.usage,
    contextTokens: message.contextTokens,
    ...foundUrls(message.content),
    ...sandboxResults(message),
    raw: writeRecord(content, binding),
  };
}

function stopOf({ stopReason, brokenInput, content }: StreamedMessage): ModelReply["stop"] {
  const stop = STOPS[stopReason ?? "end_turn"] ?? "end";
  if (stop !== "end" && stop !== "pause") return stop;
  if (brokenInput) return "malformed";
  return content.some((block) => block.type === "tool_use") ? "tools" : stop;
}

/**
 * The blocks that may be sent back. Leaves out calls that will get no result, the thinking after
 * them, and thinking that was cut off before its signature.
 */
function replayable(content: Block[], stop: ModelReply["stop"]): Block[] {
  const signed = content.filter((block) => block.type !== "thinking" || block.signature);
  const firstCall = signed.findIndex((block) => block.type === "tool_use");
  if (stop === "tools" || firstCall < 0) return signed;
  return signed.filter(
    (block, index) => index < firstCall || !(block.type === "tool_use" || isThinking(block)),
  );
}
