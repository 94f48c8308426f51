/** One streamed request, which fails once the server has been silent for too long. */
import { isRecord } from "@forkline/sdk";
import type OpenAI from "openai";
import { APIError } from "openai";
import { Stream } from "openai/streaming";
import { notAStream, stoppedAnswering } from "../failures.ts";
import type { ProviderOptions } from "../options.ts";
import type { Chunk } from "./stream.ts";

/** A model on a CPU can take minutes over a long prompt, and sends nothing meanwhile. */
const DEFAULT_SILENCE_MS = 180_000;

export async function* streamChunks(
  client: OpenAI,
  options: ProviderOptions,
  body: OpenAI.ChatCompletionCreateParamsStreaming,
  stop: AbortSignal,
): AsyncGenerator<Chunk> {
  const ending = new AbortController();
  const signal = AbortSignal.any([stop, ending.signal]);
  const silence = setTimeout(
    () => ending.abort(stoppedAnswering()),
    options.silenceMs ?? DEFAULT_SILENCE_MS,
  );
  try {
    const response = await client.chat.completions.create(body, { signal }).asResponse();
    if (/html|json/.test(response.headers.get("content-type") ?? "")) {
      const answer: unknown = await response.json().catch(() => undefined);
      if (!isRecord(answer) || !answer.error) throw notAStream(options, "Chat Completions");
      throw new APIError(undefined, answer.error, undefined, response.headers);
    }
    // Keep-alive comments never come out of the SDK, so the silence is measured on the bytes.
    const watch = new TransformStream({
      transform(bytes, controller) {
        silence.refresh();
        controller.enqueue(bytes);
      },
    });
    const watched = new Response(response.body?.pipeThrough(watch));
    yield* Stream.fromSSEResponse<Chunk>(watched, new AbortController(), client);
    // The SDK ends an aborted stream as if it were complete.
    signal.throwIfAborted();
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(silence);
    ending.abort();
  }
}
