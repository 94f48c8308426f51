import Anthropic from "@anthropic-ai/sdk";
import type { ModelOptions } from "../options.ts";

const DEFAULT_SILENCE_MS = 90_000;

export const KEY_FIX = "Set ANTHROPIC_API_KEY or model.apiKey to a valid key.";
export const WORKSPACE_FIX =
  "Set ANTHROPIC_WORKSPACE_ID or model.workspaceId to the id (wrkspc_…) of a workspace that the key may use. The Claude Console lists them under Settings, Workspaces.";

const HEADER_VALUE = /^[!-~]*$/;

/** A cause, as a sentence, and what to do about it. */
export interface Problem {
  message: string;
  fix: string;
}

/** Returns why no request can be made with these options, or undefined if one can. */
export function checkOptions({
  apiKey = "",
  workspaceId = "",
  baseUrl,
}: ModelOptions): Problem | undefined {
  if (!apiKey.trim() && !baseUrl)
    return { message: "No API key is set for the model.", fix: KEY_FIX };
  if (!HEADER_VALUE.test(apiKey.trim())) {
    const message = "The model's API key holds a space or another character that no key has.";
    return { message, fix: KEY_FIX };
  }
  if (!HEADER_VALUE.test(workspaceId)) {
    const message = "The workspace id holds a space or another character that no id has.";
    return { message, fix: WORKSPACE_FIX };
  }
  return undefined;
}

export function createClient(options: ModelOptions): Anthropic {
  const { apiKey, workspaceId, baseUrl, silenceMs = DEFAULT_SILENCE_MS } = options;
  const key = apiKey?.trim();
  return new Anthropic({
    // Given no key, the SDK would look for one on this machine and send it to `baseUrl`.
    apiKey: key || "unused",
    defaultHeaders: {
      ...(!key && { authorization: null }),
      ...(workspaceId && { "anthropic-workspace-id": workspaceId }),
    },
    baseURL: baseUrl?.replace(/\/v1\/?$/, ""),
    maxRetries: 0,
    timeout: silenceMs,
    streamIdleTimeout: silenceMs,
    logLevel: "off",
  });
}
