import type Anthropic from "@anthropic-ai/sdk";
import type { Model } from "@forkline/core";

/** A turn waits for the first look-up, so it must be short. */
const TIMEOUT_MS = 2_000;
const RETRY_AFTER_MS = 60 * 60_000;

/** Asks the Models API once for each model, and once an hour where it gave no answer. */
export function contextWindows(client: Anthropic): Model["contextWindow"] {
  const known = new Map<string, { tokens: Promise<number | undefined>; askedAt: number }>();

  async function lookUp(model: string): Promise<number | undefined> {
    try {
      const info = await client.models.retrieve(model, {}, { timeout: TIMEOUT_MS });
      return Number(info.max_input_tokens) || undefined;
    } catch {
      return undefined;
    }
  }

  return async (model) => {
    const entry = known.get(model);
    if (entry && (Date.now() - entry.askedAt < RETRY_AFTER_MS || (await entry.tokens))) {
      return entry.tokens;
    }
    const tokens = lookUp(model);
    known.set(model, { tokens, askedAt: Date.now() });
    return tokens;
  };
}
