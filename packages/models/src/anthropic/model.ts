import type Anthropic from "@anthropic-ai/sdk";
import {
  type Model,
  ModelError,
  type ModelReply,
  type ModelRequest,
  type RespondOptions,
} from "@forkline/core";
import type { ModelOptions } from "../options.ts";
import { checkOptions, createClient } from "./client.ts";
import { isThinkingRejected, rejectionOfAll, toModelError } from "./errors.ts";
import { anthropicFiles } from "./files.ts";
import { contextWindows, lacksModel } from "./lookups.ts";
import { toReply } from "./reply.ts";
import { buildRequest } from "./request.ts";
import { readStream } from "./stream.ts";
import { UsageMeter } from "./usage.ts";

export function anthropicModel(options: ModelOptions): Model {
  const client = createClient(options);
  const problem = checkOptions(options);
  return {
    provider: "anthropic",
    files: problem ? undefined : anthropicFiles(client, options),
    async respond(request, respondOptions): Promise<ModelReply> {
      if (problem) throw rejectionOfAll(`${problem.message} ${problem.fix}`);
      try {
        return await send(client, request, respondOptions, false).catch((error: unknown) => {
          if (!isThinkingRejected(error)) throw error;
          return send(client, request, respondOptions, true);
        });
      } catch (error) {
        respondOptions.signal.throwIfAborted();
        throw toModelError(error, request, options.apiKey);
      }
    },
    contextWindow: problem ? async () => undefined : contextWindows(client),
    lacks: async (model) => !problem && lacksModel(client, model),
  };
}

async function send(
  client: Anthropic,
  request: ModelRequest,
  { signal, onText, onUsage }: RespondOptions,
  dropThinking: boolean,
): Promise<ModelReply> {
  const { body, fingerprint } = buildRequest(request, dropThinking);
  const { data, response } = await client.messages.create(body, { signal }).withResponse();
  if (/html|json/.test(response.headers.get("content-type") ?? "")) {
    data.controller.abort();
    throw new ModelError(
      "rejected",
      "The model's server did not answer with a stream of the Messages API. Check model.baseUrl.",
    );
  }
  const message = await readStream(data, new UsageMeter(body, onUsage), onText);
  return toReply(message, { fingerprint, fresh: dropThinking });
}
