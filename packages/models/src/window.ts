/** Keeps a request within a window that its server might not enforce, or might count the answer against. */
import type { ModelRequest, UserBlock } from "@forkline/core";
import { tooLong } from "./failures.ts";
import { estimateTokens } from "./tokens.ts";

/** Words, digits and marks each take a token, which makes tables and code denser than prose. */
const TOKEN = /[A-Za-z]+|\d|[^\sA-Za-z\d]{1,3}/g;
const TOKENS_PER_MESSAGE = 4;
const TOKENS_PER_FILE = 1000;
/** A prompt that leaves less than this for the answer is too long. */
const SHORTEST_ANSWER = 64;
/** The real prompt may be this much larger than its estimate. */
const MARGIN = 1.25;

const textTokens = (text: string): number =>
  Math.max(estimateTokens(text), text.match(TOKEN)?.length ?? 0);

function blockTokens(block: UserBlock): number {
  if (block.type === "text") return textTokens(block.text);
  const isText = block.type === "file" && block.mediaType === "text/plain";
  return isText ? textTokens(Buffer.from(block.bytes).toString()) : TOKENS_PER_FILE;
}

export function estimatePrompt({ system, tools, messages }: ModelRequest): number {
  const sizes = messages.flatMap((message) => [
    TOKENS_PER_MESSAGE,
    message.role === "user" ? 0 : textTokens(message.text),
    ...(message.role === "assistant"
      ? message.calls.map((call) => textTokens(JSON.stringify(call)))
      : (message.content ?? []).map(blockTokens)),
  ]);
  return sizes.reduce((sum, size) => sum + size, textTokens(system + JSON.stringify(tools)));
}

/**
 * Lowers `maxTokens` to what the window leaves. Unless the server is known to refuse a prompt that
 * is too long, such a prompt is refused here: Ollama would drop its start without a word.
 */
export function fitWindow(
  request: ModelRequest,
  window: number | undefined,
  serverRefusesOverflow = false,
): ModelRequest {
  if (!window) return request;
  const prompt = estimatePrompt(request);
  if (prompt > window - SHORTEST_ANSWER && !serverRefusesOverflow) throw tooLong();
  const left = Math.max(window - prompt * MARGIN, (window - prompt) / 2, SHORTEST_ANSWER);
  return { ...request, maxTokens: Math.min(request.maxTokens, Math.floor(left)) };
}
