import type { ModelRequest } from "@forkline/core";
import type OpenAI from "openai";
import { wellFormed } from "../text.ts";
import { cleanSchema } from "../tool-schema.ts";
import { encodeHistory } from "./messages.ts";

/** What some servers refuse in a request, and the words that they refuse it with. Tried in order. */
const REFUSALS = {
  /** OpenAI's reasoning models want `max_completion_tokens`, which Ollama does not know. */
  maxTokensName: /max_tokens.* not supported|use .?max_completion_tokens/i,
  /** vLLM counts the limit against the window, and some hosts cap it. */
  maxTokens: /max_(completion_)?tokens|in the (completion|output)|output tokens/i,
  effort: /reasoning[_.]effort|does not support thinking/i,
  usage: /stream_options|include_usage/i,
  tools: /not support (tools|function)|support tool use|--enable-auto-tool-choice|--jinja/i,
};

export type Refusal = keyof typeof REFUSALS;

const NO_TOOLS = "You have no tools here. If asked for something that needs one, say so.";

export const withoutTools = (request: ModelRequest): ModelRequest =>
  request.tools.length === 0
    ? request
    : { ...request, tools: [], system: `${request.system}\n\n${NO_TOOLS}` };

/** The part of a request that an error is about, unless the request had left it out already. */
export function refusalIn(reason: string, leftOut: ReadonlySet<Refusal>): Refusal | undefined {
  return (Object.keys(REFUSALS) as Refusal[]).find(
    (refusal) => !leftOut.has(refusal) && REFUSALS[refusal].test(reason),
  );
}

/** `name` is the model's full name. */
export function buildRequest(
  given: ModelRequest,
  name: string,
  leftOut: ReadonlySet<Refusal>,
): OpenAI.ChatCompletionCreateParamsStreaming {
  const request = leftOut.has("tools") ? withoutTools(given) : given;
  const hasTools = request.tools.length > 0;
  const tools = request.tools.map(({ name, description, inputSchema }) => ({
    type: "function" as const,
    function: {
      name,
      description: wellFormed(description),
      parameters: { properties: {}, ...cleanSchema(inputSchema) },
    },
  }));
  const system = wellFormed(request.system);
  const limit = leftOut.has("maxTokensName") ? "max_completion_tokens" : "max_tokens";
  const effort = request.effort === "low" || request.effort === "medium" ? request.effort : "high";
  return {
    model: request.model,
    stream: true,
    ...(!leftOut.has("usage") && { stream_options: { include_usage: true } }),
    ...(!leftOut.has("maxTokens") && { [limit]: request.maxTokens }),
    ...(request.effort && !leftOut.has("effort") && { reasoning_effort: effort }),
    ...(hasTools && { tools }),
    messages: [
      ...(system.trim() ? [{ role: "system" as const, content: system }] : []),
      ...encodeHistory(request.messages, { model: name, hasTools }),
    ],
  };
}
