/** A provider for servers with OpenAI's Chat Completions API: llama.cpp, Ollama, vLLM, OpenRouter. */
import {
  type Logger,
  type Model,
  ModelError,
  type ModelInput,
  type ModelReply,
  type ModelRequest,
  type RespondOptions,
} from "@forkline/core";
import { classify, connectionFailed, keyProblem, rejectionOfAll } from "../failures.ts";
import { nameOf, type ProviderOptions } from "../options.ts";
import { estimatePrompt, fitWindow } from "../window.ts";
import { createClient, readError } from "./client.ts";
import { cachedFacts, findModel, listModels, type ModelFacts } from "./lookups.ts";
import { buildRequest, type Refusal, refusalIn, withoutTools } from "./request.ts";
import { streamChunks } from "./send.ts";
import { readStream } from "./stream.ts";
import { ThinkTagFilter } from "./think-tags.ts";

/** Where nothing says what a model reads. An image that it refuses is left out for it alone. */
const USUAL_INPUTS: ModelInput[] = ["text", "image"];
/** A server can be started again with other flags, so what it has refused is tried again after this. */
const REFUSAL_MEMORY_MS = 60 * 60_000;
const REFUSAL_STATUSES = [400, 404, 422, 500];

export function openAiModel(options: ProviderOptions, log?: Logger): Model {
  const client = createClient(options);
  const problem = keyProblem(options);
  const factsOf = cachedFacts(client);
  /** By model id: the parts of a request that the server has refused. */
  const refusals = new Map<string, { parts: Refusal[]; until: number }>();
  /** The ids of the models whose reasoning starts without a tag. */
  const reasonsUntagged = new Set<string>();

  async function send(
    request: ModelRequest,
    leftOut: Set<Refusal>,
    { signal, onText, onUsage }: RespondOptions,
  ): Promise<ModelReply> {
    const model = nameOf(options, request.model);
    const filter = new ThinkTagFilter(reasonsUntagged.has(request.model));
    const chunks = streamChunks(client, options, buildRequest(request, model, leftOut), signal);
    const estimatedPrompt = estimatePrompt(request);
    const reply = await readStream(chunks, { model, estimatedPrompt, filter, onText, onUsage });
    if (filter.hasLoneClosing) reasonsUntagged.add(request.model);
    return reply;
  }

  /** Sends the request, and again without each optional part that the server refuses. */
  async function sendAdapted(request: ModelRequest, how: RespondOptions): Promise<ModelReply> {
    const known = refusals.get(request.model);
    const leftOut = new Set(known && known.until > Date.now() ? known.parts : []);
    for (let hasBegun = false; ; ) {
      const onUsage: RespondOptions["onUsage"] = (usage) => {
        hasBegun = true;
        how.onUsage?.(usage);
      };
      try {
        return await send(request, leftOut, { ...how, onUsage });
      } catch (error) {
        how.signal.throwIfAborted();
        if (error instanceof ModelError) throw error;
        const { status, ...failure } = readError(error, options);
        if (!status) throw connectionFailed(failure.reason);
        const mayAdapt = !hasBegun && REFUSAL_STATUSES.includes(status);
        const part = mayAdapt && refusalIn(failure.reason, leftOut);
        if (!part) throw classify({ status, ...failure }, request, options);
        leftOut.add(part);
        // Whether the answer's limit fits depends on the prompt, so that is not remembered.
        const parts = [...leftOut].filter((one) => one !== "maxTokens");
        refusals.set(request.model, { parts, until: Date.now() + REFUSAL_MEMORY_MS });
        if (part !== "tools") continue;
        const fields = { model: nameOf(options, request.model), reason: failure.reason };
        log?.warn(fields, "The model's server takes no tools, so the model answers without them");
      }
    }
  }

  /** The config's window wins, unless a server that cuts in silence is known to have a smaller one. */
  function windowOf({ window, cutsSilently, isGuess }: ModelFacts): number | undefined {
    const configured = options.contextWindow ?? window;
    return configured && window && cutsSilently && !isGuess
      ? Math.min(configured, window)
      : configured;
  }

  return {
    provider: options.name,
    async respond(request, how): Promise<ModelReply> {
      if (problem) throw rejectionOfAll(problem);
      const facts = await factsOf(request.model);
      const offered = facts.takesTools === false ? withoutTools(request) : request;
      const refusesOverflow = !options.contextWindow && !facts.cutsSilently;
      const fitted = fitWindow(offered, windowOf(facts), refusesOverflow);
      const reply = await sendAdapted(fitted, how);
      const isWindowFull = reply.stop === "length" && fitted.maxTokens < request.maxTokens;
      return isWindowFull ? { ...reply, stop: "window" } : reply;
    },
    contextWindow: async (id) => windowOf(await factsOf(id)),
    inputs: async (id) => options.inputs ?? (await factsOf(id)).inputs ?? USUAL_INPUTS,
    async lacks(id): Promise<boolean> {
      const listed = await listModels(client).catch(() => []);
      return listed.length > 0 && !findModel(listed, id);
    },
  };
}
