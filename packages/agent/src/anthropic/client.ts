import Anthropic from "@anthropic-ai/sdk";
import type { ModelOptions } from "../options.ts";

const DEFAULT_SILENCE_MS = 90_000;

export const KEY_FIX = "Set ANTHROPIC_API_KEY or model.apiKey to a valid key.";

/** Why no request can be made with these options, if that is so. */
export function keyProblem({ apiKey, baseUrl }: ModelOptions): string | undefined {
  if (!apiKey?.trim()) return baseUrl ? undefined : "No API key is set for the model.";
  return /^[!-~]+$/.test(apiKey.trim())
    ? undefined
    : "The model's API key holds a space or another character that no key has.";
}

export function createClient(options: ModelOptions): Anthropic {
  const { apiKey, baseUrl, silenceMs = DEFAULT_SILENCE_MS } = options;
  const key = apiKey?.trim();
  return new Anthropic({
    // Given no key, the SDK would look for one on this machine and send it to `baseUrl`.
    apiKey: key || "unused",
    defaultHeaders: key ? undefined : { authorization: null },
    baseURL: baseUrl?.replace(/\/v1\/?$/, ""),
    maxRetries: 0,
    timeout: silenceMs,
    streamIdleTimeout: silenceMs,
    logLevel: "off",
  });
}
