import { NotFoundError } from "@anthropic-ai/sdk";
import type { Model } from "@forkline/core";
import type { Client } from "./client.ts";

/** A turn waits for the first look-up, so the timeout is short. */
const TIMEOUT_MS = 2_000;
const RETRY_AFTER_MS = 60 * 60_000;

/** Asks the Models API once for each model, and again after an hour if the API gave no answer. */
export function contextWindows(client: Client): Model["contextWindow"] {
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

/** A server with no Models API answers 404 to everything, so the list must confirm a 404. */
export async function lacksModel(client: Client, model: string): Promise<boolean> {
  const options = { timeout: TIMEOUT_MS };
  try {
    await client.models.retrieve(model, {}, options);
    return false;
  } catch (error) {
    if (!(error instanceof NotFoundError)) return false;
    // A server that lists its models in another form may well answer to other names.
    const page = await client.models.list({ limit: 1000 }, options).catch(() => undefined);
    const listed = page?.data ?? [];
    return listed[0]?.type === "model" && !listed.some(({ id }) => id === model);
  }
}
