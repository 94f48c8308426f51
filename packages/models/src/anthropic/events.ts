/** Reads a stream's events as they arrive. The SDK's own reader takes twice the CPU for each. */
import { finished } from "node:stream/promises";
import type Anthropic from "@anthropic-ai/sdk";
import { APIError } from "@anthropic-ai/sdk";
import type { LightResponse } from "@forkline/sdk";
import { createParser } from "eventsource-parser";
import { stoppedAnswering } from "../failures.ts";
import { parseJson } from "../text.ts";

/** Rejects on an error event, and after `silenceMs` without a byte. */
export async function readEvents(
  { body, headers }: LightResponse,
  silenceMs: number,
  onEvent: (event: Anthropic.RawMessageStreamEvent) => void,
): Promise<void> {
  const parser = createParser({
    onEvent({ event, data }) {
      if (event === "error") throw streamError(data, headers);
      if (event && event !== "ping" && data) onEvent(JSON.parse(data));
    },
  });
  const decoder = new TextDecoder();
  const silence = setTimeout(() => body.destroy(stoppedAnswering()), silenceMs);
  body.on("data", (bytes: Uint8Array) => {
    if (body.destroyed) return;
    silence.refresh();
    try {
      parser.feed(decoder.decode(bytes, { stream: true }));
    } catch (error) {
      body.destroy(error as Error);
    }
  });
  await finished(body).finally(() => clearTimeout(silence));
}

function streamError(data: string, headers: Headers): APIError {
  const body = (parseJson(data) ?? data) as Partial<Anthropic.ErrorResponse>;
  return new APIError(undefined, body, undefined, headers, body.error?.type);
}
