/** OpenClaw's model names and `models.providers`, as Forkline's names and `providers`. */
import type { Context } from "./channel.ts";
import type { SourceKey } from "./source-key.ts";
import { readPublic, variableName } from "./text.ts";

/** OpenClaw knows these servers without a section. `key` is the variable that it reads. */
const BUILT_IN = new Map<string, { baseUrl: string; key?: string }>([
  ["ollama", { baseUrl: "http://127.0.0.1:11434/v1" }],
  ["vllm", { baseUrl: "http://127.0.0.1:8000/v1" }],
  ["lmstudio", { baseUrl: "http://127.0.0.1:1234/v1" }],
  ["openrouter", { baseUrl: "https://openrouter.ai/api/v1", key: "OPENROUTER_API_KEY" }],
  ["openai", { baseUrl: "https://api.openai.com/v1", key: "OPENAI_API_KEY" }],
  ["groq", { baseUrl: "https://api.groq.com/openai/v1", key: "GROQ_API_KEY" }],
  ["mistral", { baseUrl: "https://api.mistral.ai/v1", key: "MISTRAL_API_KEY" }],
  ["xai", { baseUrl: "https://api.x.ai/v1", key: "XAI_API_KEY" }],
]);

/** A server with OpenAI's Responses API, or with Ollama's own, has Chat Completions too. */
const APIS = new Map([
  ["anthropic-messages", "anthropic"],
  ["openai-completions", "openai"],
  ["openai-responses", "openai"],
  ["ollama", "openai"],
]);
const SMALLEST_WINDOW = 1024;

export interface ModelReader {
  /** `provider/id` as OpenClaw has it, for a model that may be written as an alias or a bare id. */
  referenceOf(model: SourceKey): string;
  /** The model's name in Forkline, or undefined with a note. Its provider is added to `providers`. */
  nameOf(model: SourceKey): string | undefined;
  /** The section for the providers of the models that were named. */
  providers(): Map<string, object>;
}

/** Forkline has one window and one list of inputs for a provider, so the least of its models' count. */
function limitsOf(section: SourceKey | undefined, ids: string[]): object {
  const listed = section?.find("models")?.skip().items() ?? [];
  const models = ids.map((id) => listed.find((model) => model.at("id").text === id));
  const window = Math.min(...models.map((model) => Number(model?.at("contextWindow").value)));
  // Only through Ollama's own API can a request set the window, so there the server has to be asked.
  const hasWindow =
    Number.isInteger(window) &&
    window >= SMALLEST_WINDOW &&
    section?.find("api")?.text !== "ollama";
  const inputs = models.map((model) => model?.at("input").value);
  const readsImages = inputs.every((input) => Array.isArray(input) && input.includes("image"));
  return {
    ...(hasWindow && { contextWindow: window }),
    ...(inputs.every(Array.isArray) && { inputs: readsImages ? ["text", "image"] : ["text"] }),
  };
}

export function modelReader(root: SourceKey, { note, readToken }: Context): ModelReader {
  const catalog = root.find("agents.defaults.models");
  /** By provider: its server, unless that is of no use, and the ids of its models. */
  const named = new Map<string, { server: object | undefined; ids: string[] }>();
  const sectionOf = (name: string): SourceKey | undefined => root.find(`models.providers.${name}`);

  function serverOf(name: string, model: SourceKey): object | undefined {
    const [section, builtIn] = [sectionOf(name), BUILT_IN.get(name)];
    const api = APIS.get(section?.find("api")?.text ?? "openai-completions");
    const address = section?.find("baseUrl");
    const baseUrl = address
      ? readPublic(address, variableName(name, "BASE_URL"), readToken)?.trim()
      : builtIn?.baseUrl;
    if (!api || !baseUrl || !/^(https?:\/\/\S+|\$\{\w+\})$/i.test(baseUrl)) return undefined;
    const key = section?.find("apiKey");
    if (key) return { api, baseUrl, apiKey: readToken(key, variableName(name, "API_KEY")) };
    if (!builtIn?.key) return { api, baseUrl };
    note(
      model,
      `needs ${builtIn.key}. Set it in the environment, or in a .env file beside the config.`,
    );
    return { api, baseUrl, apiKey: `\${${builtIn.key}}` };
  }

  const referenceOf: ModelReader["referenceOf"] = ({ text = "" }) => {
    const aliased = catalog?.keys.find((ref) => Object(catalog.value)[ref]?.alias === text);
    return (aliased ?? text).replace(/^(?=claude-)/, "anthropic/");
  };

  return {
    referenceOf,
    nameOf(model) {
      const [, written = "", id] = /^([\w-]{1,64})\/([\w.:@/-]+)$/.exec(referenceOf(model)) ?? [];
      const name = written.toLowerCase();
      if (name === "anthropic") return id;
      if (id && !named.has(name)) named.set(name, { server: serverOf(name, model), ids: [] });
      const provider = named.get(name);
      if (id && provider?.server) {
        provider.ids.push(id);
        return `${name}/${id}`;
      }
      note(
        model,
        "is left out, since it is not provider/id of a known server with OpenAI's or Anthropic's API.",
      );
      return undefined;
    },
    providers: () =>
      new Map(
        [...named].flatMap(([name, { server, ids }]) =>
          server ? [[name, { ...server, ...limitsOf(sectionOf(name), ids) }]] : [],
        ),
      ),
  };
}
