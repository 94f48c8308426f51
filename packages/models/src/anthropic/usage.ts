import type Anthropic from "@anthropic-ai/sdk";
import type { RespondOptions, Usage } from "@forkline/core";
import { BYTES_PER_TOKEN, estimateTokens } from "../tokens.ts";

/** Follows one call's token counts through its stream, and reports each change to `onUsage`. */
export class UsageMeter {
  usage: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

  readonly #request: Anthropic.MessageCreateParams;
  readonly #onUsage: RespondOptions["onUsage"];
  /** The prompt's size at `message_start`, before any search has run. */
  #firstPromptTokens = 0;
  /** Of text, thinking and tool input so far. The API counts output only at the end. */
  #streamedBytes = 0;

  constructor(request: Anthropic.MessageCreateParams, onUsage: RespondOptions["onUsage"]) {
    this.#request = request;
    this.#onUsage = onUsage;
  }

  observe(event: Anthropic.RawMessageStreamEvent): void {
    if (event.type === "message_start") {
      this.#update(event.message.usage);
      this.#firstPromptTokens = promptTokens(this.usage);
    } else if (event.type === "message_delta") {
      this.#update(event.usage);
    } else if (event.type === "content_block_delta") {
      this.#streamedBytes += Buffer.byteLength(writtenIn(event.delta));
      const estimate = Math.ceil(this.#streamedBytes / BYTES_PER_TOKEN);
      this.#update({ output_tokens: Math.max(this.usage.output, estimate) });
    }
  }

  /**
   * The size of the prompt and the reply together. After a search the API reports the sum of its
   * inner calls, each of which read the whole prompt. The size is then the first call's prompt plus
   * an estimate for the results, and the next reply without a search makes it exact again.
   */
  contextTokens(content: Anthropic.ContentBlock[]): number {
    const summed = promptTokens(this.usage);
    const results = content.filter(({ type }) => type.endsWith("_tool_result"));
    if (results.length === 0) return summed + this.usage.output;
    // A server that reports its total at the start has not said how large the first prompt was.
    const isFirstKnown = this.#firstPromptTokens > 0 && this.#firstPromptTokens < summed;
    const first = isFirstKnown ? this.#firstPromptTokens : estimateJson(this.#request);
    return Math.min(first + estimateJson(results), summed) + this.usage.output;
  }

  /** Each report is a running total, and may leave out what has not changed. */
  #update(report: Partial<Anthropic.MessageDeltaUsage> | undefined): void {
    this.usage = {
      input: report?.input_tokens ?? this.usage.input,
      output: report?.output_tokens ?? this.usage.output,
      cacheRead: report?.cache_read_input_tokens ?? this.usage.cacheRead,
      cacheWrite: report?.cache_creation_input_tokens ?? this.usage.cacheWrite,
    };
    this.#onUsage?.(this.usage);
  }
}

function promptTokens({ input, cacheRead, cacheWrite }: Usage): number {
  return input + cacheRead + cacheWrite;
}

function writtenIn(delta: Anthropic.RawContentBlockDelta): string {
  if (delta.type === "text_delta") return delta.text;
  if (delta.type === "thinking_delta") return delta.thinking;
  return delta.type === "input_json_delta" ? delta.partial_json : "";
}

/** Leaves out images and PDFs, whose bytes say little about their tokens. */
function estimateJson(value: object): number {
  return estimateTokens(
    JSON.stringify(value, (_key, item) => (item?.type === "base64" ? undefined : item)),
  );
}
