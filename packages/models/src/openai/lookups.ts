/** What a server tells about its models. The API has no fields for that, so each server has its own way. */
import { MODEL_INPUTS, type ModelInput } from "@forkline/core";
import type OpenAI from "openai";

/** A turn waits for the first look-up, so the timeout is short. */
const TIMEOUT_MS = 2_000;
/** A server can be started again with another window. */
const FRESH_MS = 10 * 60_000;
const FRESH_GUESS_MS = 10_000;
/** Ollama's window with under 24 GiB of video memory. Only a loaded model shows the real one. */
const OLLAMA_DEFAULT_WINDOW = 4096;

export interface ModelFacts {
  window?: number;
  inputs?: ModelInput[];
  takesTools?: boolean;
  /** True if the server drops the start of a prompt that is too long, as Ollama does. */
  cutsSilently?: boolean;
  /** True if `window` is only the server's usual one. */
  isGuess?: boolean;
}

export interface ListedModel {
  id: string;
  owned_by?: string;
  /** vLLM. */
  max_model_len?: number;
  /** OpenRouter. */
  context_length?: number;
  architecture?: { input_modalities?: string[] };
  supported_parameters?: string[];
}

interface LlamaProps {
  default_generation_settings?: { n_ctx?: number };
  modalities?: { vision?: boolean };
  chat_template_caps?: { supports_tools?: boolean; supports_tool_calls?: boolean };
}

interface OllamaModel {
  capabilities?: string[];
  parameters?: string;
}

interface OllamaLoaded {
  models?: { name: string; context_length?: number }[];
}

export async function listModels(client: OpenAI, timeout = TIMEOUT_MS): Promise<ListedModel[]> {
  // The SDK's `timeout` ends with the headers.
  const body = await client.get<{ data?: unknown }>("/models", {
    signal: AbortSignal.timeout(timeout),
  });
  const listed = Array.isArray(body) ? body : body?.data;
  return Array.isArray(listed) ? listed.filter((model) => typeof model?.id === "string") : [];
}

const isSameModel = (listed: string, id: string): boolean =>
  [id, `${id}:latest`, `models/${id}`].some((one) => one.toLowerCase() === listed.toLowerCase());

/** llama.cpp with one model answers to any name. OpenRouter takes a variant after a colon. */
export function findModel(listed: ListedModel[], id: string): ListedModel | undefined {
  return (
    listed.find((model) => isSameModel(model.id, id)) ??
    listed.find((model) => model.context_length && model.id === id.replace(/:\w+$/, "")) ??
    listed.find((model) => model.owned_by === "llamacpp" && listed.length === 1)
  );
}

/** Asks a route of the server's own, which lies beside `/v1`. */
function askBeside<Answer>(
  client: OpenAI,
  route: string,
  body?: object,
): Promise<Answer | undefined> {
  const url = client.baseURL.replace(/\/v1$/, "") + route;
  const options = { signal: AbortSignal.timeout(TIMEOUT_MS), body };
  return client[body ? "post" : "get"]<Answer>(url, options).catch(() => undefined);
}

const inputsWith = (images: boolean | undefined): ModelInput[] =>
  images ? ["text", "image"] : ["text"];

async function askLlama(client: OpenAI, id: string): Promise<ModelFacts> {
  const props = await askBeside<LlamaProps>(client, `/props?model=${encodeURIComponent(id)}`);
  const template = props?.chat_template_caps;
  return {
    // With a template that has no place for tools, llama.cpp drops them and their calls without a word.
    takesTools: template && (template.supports_tools || template.supports_tool_calls),
    window: props?.default_generation_settings?.n_ctx || undefined,
    inputs: props?.modalities && inputsWith(props.modalities.vision),
  };
}

async function askOllama(client: OpenAI, id: string): Promise<ModelFacts> {
  const { capabilities, parameters } =
    (await askBeside<OllamaModel>(client, "/api/show", { model: id })) ?? {};
  if (!Array.isArray(capabilities)) return {};
  const loaded = await askBeside<OllamaLoaded>(client, "/api/ps");
  const window =
    loaded?.models?.find(({ name }) => isSameModel(name, id))?.context_length ??
    Number(/^num_ctx\s+(\d+)/m.exec(parameters ?? "")?.[1]);
  return {
    window: window || OLLAMA_DEFAULT_WINDOW,
    isGuess: !window,
    inputs: inputsWith(capabilities.includes("vision")),
    takesTools: capabilities.includes("tools"),
    cutsSilently: true,
  };
}

export async function factsOf(client: OpenAI, model: ListedModel): Promise<ModelFacts> {
  if (model.owned_by === "llamacpp") return askLlama(client, model.id);
  const window = model.max_model_len ?? model.context_length;
  if (!window) return askOllama(client, model.id);
  const kinds = model.architecture?.input_modalities;
  return {
    window,
    inputs: kinds && MODEL_INPUTS.filter((kind) => kinds.includes(kind === "pdf" ? "file" : kind)),
    takesTools: model.supported_parameters?.includes("tools"),
  };
}

/** Returns a function that gives a model's facts, as far as they can be learned. It never rejects. */
export function cachedFacts(client: OpenAI): (id: string) => Promise<ModelFacts> {
  const known = new Map<string, { facts: Promise<ModelFacts>; staleAt: number }>();

  async function lookUp(id: string, earlier?: Promise<ModelFacts>): Promise<ModelFacts> {
    const last = (await earlier) ?? {};
    const facts = (await listModels(client)
      .then((listed) => findModel(listed, id))
      .then((model) => (model ? factsOf(client, model) : {}))
      .catch(() => undefined)) as ModelFacts | undefined;
    const entry = known.get(id);
    if (entry && (!facts || facts.isGuess)) entry.staleAt = Date.now() + FRESH_GUESS_MS;
    if (!facts?.window) return { ...facts, ...last };
    // Ollama unloads an idle model, and loads it again with the window that it had.
    return facts.isGuess && last.window ? last : facts;
  }

  return (id) => {
    const entry = known.get(id);
    if (entry && Date.now() < entry.staleAt) return entry.facts;
    const facts = lookUp(id, entry?.facts);
    known.set(id, { facts, staleAt: Date.now() + FRESH_MS });
    return facts;
  };
}
