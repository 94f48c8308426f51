import type { Model, ModelReply, ModelRequest, RespondOptions } from "@forkline/core";
import type { LightResponse } from "@forkline/sdk";
import { notAStream, rejectionOfAll } from "../failures.ts";
import type { ServerOptions } from "../options.ts";
import { type Client, checkOptions, createClient, DEFAULT_SILENCE_MS } from "./client.ts";
import { isThinkingRejected, toModelError } from "./errors.ts";
import { anthropicFiles } from "./files.ts";
import { contextWindows, lacksModel } from "./lookups.ts";
import { toReply } from "./reply.ts";
import { buildRequest } from "./request.ts";
import { anthropicSandbox, LOST_CONTAINER, mayBeLostContainer } from "./sandbox.ts";
import { readStream } from "./stream.ts";
import { UsageMeter } from "./usage.ts";

export function anthropicModel(options: ServerOptions): Model {
  const client = createClient(options);
  const problem = checkOptions(options);
  return {
    provider: "anthropic",
    files: problem ? undefined : anthropicFiles(client, options),
    // A named provider is another maker's server, or an account whose files erasing does not reach.
    sandbox: problem || options.name ? undefined : anthropicSandbox(client, options),
    async respond(request, respondOptions): Promise<ModelReply> {
      if (problem) throw rejectionOfAll(problem);
      try {
        return await send(client, options, request, respondOptions, false).catch(
          (error: unknown) => {
            if (!isThinkingRejected(error)) throw error;
            return send(client, options, request, respondOptions, true);
          },
        );
      } catch (error) {
        respondOptions.signal.throwIfAborted();
        throw toModelError(error, request, options);
      }
    },
    contextWindow: problem ? async () => undefined : contextWindows(client),
    lacks: async (model) => !problem && lacksModel(client, model),
  };
}

async function send(
  client: Client,
  options: ServerOptions,
  request: ModelRequest,
  { signal, onText, onUsage }: RespondOptions,
  dropThinking: boolean,
): Promise<ModelReply> {
  const { body, fingerprint } = buildRequest(request, dropThinking, options.name);
  // The SDK leaves a listener on the signal of a raw response, so it gets one for this call alone.
  const call = { signal: AbortSignal.any([signal]) };
  const create = async (sent: typeof body): Promise<LightResponse> =>
    (await client.messages.create(sent, call).asResponse()) as unknown as LightResponse;
  let wasContainerLost = false;
  const response = await create(body).catch((error: unknown) => {
    if (!body.container || !mayBeLostContainer(error)) throw error;
    wasContainerLost = true;
    return create({ ...body, container: undefined });
  });
  if (/html|json/.test(response.headers.get("content-type") ?? "")) {
    response.body.destroy();
    throw notAStream(options, "Messages");
  }
  const { silenceMs = DEFAULT_SILENCE_MS } = options;
  const message = await readStream(response, silenceMs, new UsageMeter(body, onUsage), onText);
  const reply = toReply(message, { fingerprint, fresh: dropThinking });
  return wasContainerLost ? { container: LOST_CONTAINER, ...reply } : reply;
}
