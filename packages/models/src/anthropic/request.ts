import type Anthropic from "@anthropic-ai/sdk";
import type { ModelRequest } from "@forkline/core";
import { wellFormed } from "../text.ts";
import { cleanSchema } from "../tool-schema.ts";
import { encodeHistory } from "./history.ts";
import { CODE_EXECUTION, SANDBOX_INSTRUCTIONS } from "./sandbox.ts";

const CACHE = { type: "ephemeral" } as const;

/** The version of web search that every model takes. Later ones run code, in a container that needs tracking. */
const WEB_SEARCH = { type: "web_search_20250305", name: "web_search", max_uses: 5 } as const;

/**
 * Writes a request. `messages` comes last and carries no cache marks, so each request, apart from
 * its closing brackets and its container, is a prefix of the next. `dropThinking` leaves out all earlier thinking.
 */
export function buildRequest(
  request: ModelRequest,
  dropThinking: boolean,
  providerName?: string,
): { body: Anthropic.MessageCreateParamsStreaming; fingerprint: string } {
  // A summary or a title is asked for once, so a cache write for it would never be read.
  const cached = request.purpose === "turn";
  const tools = encodeTools(request);
  const text = request.sandbox ? `${request.system}\n\n${SANDBOX_INSTRUCTIONS}` : request.system;
  const system = text.trim() ? wellFormed(text) : undefined;
  // Another server may have the same model, and cannot check this one's signatures.
  const preamble = (providerName ?? "") + JSON.stringify([request.model, tools, system]);
  const { messages, fingerprint } = encodeHistory(request, preamble, dropThinking);

  // A mark on the tools lets a new conversation read them from the cache too.
  const lastTool = tools.at(-1);
  if (cached && lastTool) lastTool.cache_control = CACHE;

  const effort = request.effort as Anthropic.OutputConfig["effort"];
  const body: Anthropic.MessageCreateParamsStreaming = {
    model: request.model,
    max_tokens: request.maxTokens,
    stream: true,
    ...(effort && { output_config: { effort } }),
    ...(cached && { cache_control: CACHE }),
    ...(lastTool && { tools }),
    ...(system && { system }),
    messages,
    ...(request.sandbox?.containerId && { container: request.sandbox.containerId }),
  };
  return { body, fingerprint };
}

function encodeTools(
  request: ModelRequest,
): (Anthropic.Tool | Anthropic.WebSearchTool20250305 | Anthropic.CodeExecutionTool20250825)[] {
  const tools = request.tools.map(({ name, description, inputSchema }) => ({
    name,
    description: wellFormed(description),
    input_schema: cleanSchema(inputSchema),
  }));
  return [
    ...tools,
    ...(request.webSearch ? [{ ...WEB_SEARCH }] : []),
    ...(request.sandbox ? [{ ...CODE_EXECUTION }] : []),
  ];
}
