/** The `providers` section, and the keys that name a model. */
import { MODEL_INPUTS, nearest, splitModelName } from "@forkline/core";
import type { ProviderOptions } from "@forkline/models";
import type * as z from "zod/mini";
import { textOf } from "./dependent-keys.ts";
import type { Path } from "./problems.ts";
import { duration, LONGEST_TIMER_DAYS } from "./quantities.ts";
import { list, named, orEmpty, plainName, section } from "./shapes.ts";
import type { Source } from "./source.ts";
import { isSection, itemsOf, sectionOf } from "./tree.ts";
import type { LoadedConfig } from "./types.ts";
import { address, choice, exact, secret, whole } from "./values.ts";

const ANTHROPIC_URL = "https://api.anthropic.com";
/** Below this, the system prompt and the built-in tools leave no room for a message. */
const SMALLEST_WINDOW = 1024;

const provider = section(
  {
    baseUrl: address("The server. For openai, the address up to /chat/completions."),
    apiKey: secret("The server's key, if it needs one. No variable is read by default."),
    workspaceId: exact("For an Anthropic key that spans workspaces."),
    contextWindow: whole("Its models' window in tokens. Default: the server's.", SMALLEST_WINDOW),
    inputs: list(choice(MODEL_INPUTS), "What its models can read. Default: the server is asked."),
    timeout: duration("The longest silence of the server.", LONGEST_TIMER_DAYS),
  },
  { api: choice(["openai", "anthropic"], "Chat Completions, or the Messages API.") },
);

export const providersSchema = named(
  orEmpty(provider),
  "Further model servers. Their models are named provider/id.",
  plainName,
);

/** Every model name in the unchecked config, with its key. */
function writtenModels({ tree }: Source): { text: string; path: Path }[] {
  const model = sectionOf(tree.model);
  const ofEach = (kind: string): { text: string; path: Path }[] =>
    Object.entries(sectionOf(tree[kind])).flatMap(([name, keys]) =>
      itemsOf(sectionOf(keys).model, [kind, name, "model"]),
    );
  return [
    ...["id", "small", "fallback"].flatMap((key) => itemsOf(model[key], ["model", key])),
    ...itemsOf(sectionOf(tree.compaction).model, ["compaction", "model"]),
    ...["assistants", "workers"].flatMap(ofEach),
  ];
}

const providerKeys = ({ tree }: Source): Set<string> =>
  new Set(Object.keys(sectionOf(tree.providers)));

const choosesEcho = ({ tree }: Source): boolean =>
  textOf(sectionOf(tree.model).provider)?.toLowerCase() === "echo";

/** Whether `model.id` is a model of a named provider, so that the config needs no Anthropic key. */
export function usesNamedProvider(source: Source): boolean {
  const id = textOf(sectionOf(source.tree.model).id) ?? "";
  return !choosesEcho(source) && splitModelName(id, providerKeys(source)).key !== undefined;
}

/** A Claude model that lacks only its key is left to `doctor`, so that the other models can answer. */
function checkModelNames(source: Source, hasDefaultProvider: boolean): void {
  const keys = providerKeys(source);
  for (const { text, path } of writtenModels(source)) {
    if (splitModelName(text, keys).key) continue;
    const [prefix = ""] = text.split("/");
    if (keys.has(prefix) && (text.endsWith("/") || !hasDefaultProvider)) {
      source.problems.add(path, `names a provider and no model. Write ${prefix}/<id>.`);
    } else if (!hasDefaultProvider && !text.startsWith("claude-")) {
      const meant = nearest(prefix, [...keys]) ?? [...keys][0];
      const fix = `Write ${meant}/<id>, or set ANTHROPIC_API_KEY for Claude.`;
      source.problems.add(path, `starts with no key of providers. ${fix}`);
    }
  }
}

export function checkProviders(source: Source, model: LoadedConfig["model"]): void {
  const { tree, problems } = source;
  for (const [name, keys] of Object.entries(sectionOf(tree.providers))) {
    if (!isSection(keys)) continue;
    const path = ["providers", name];
    const api = textOf(keys.api)?.toLowerCase();
    const baseUrl = textOf(keys.baseUrl) ?? "";
    if (api === "openai" && keys.baseUrl === undefined) {
      problems.add(path, "needs a baseUrl, such as http://127.0.0.1:11434/v1.");
    } else if (api === "anthropic" && keys.baseUrl === undefined && keys.apiKey === undefined) {
      problems.add(path, "needs a baseUrl, or an apiKey for Anthropic's own server.");
    } else if (api === "openai" && keys.workspaceId !== undefined) {
      problems.add([...path, "workspaceId"], "does nothing with api: openai. Remove it.");
    } else if (URL.canParse(baseUrl) && new URL(baseUrl).password) {
      problems.add([...path, "baseUrl"], "cannot hold a password. Put the key into apiKey.");
    }
  }
  if (providerKeys(source).size > 0 && !choosesEcho(source)) {
    checkModelNames(source, model.provider === "anthropic");
  }
}

/** `model.provider: echo` stands in for every model, so it leaves no providers. */
export function assembleProviders(
  written: z.output<typeof providersSchema> | undefined,
  source: Source,
): ProviderOptions[] {
  return Object.entries(choosesEcho(source) ? {} : (written ?? {})).map(([name, keys]) => {
    const { timeout, baseUrl = ANTHROPIC_URL, ...rest } = keys;
    return { name, baseUrl, ...rest, ...(timeout && { silenceMs: timeout }) };
  });
}

/** Every model that a checked config names, without repeats. */
export function modelsIn({ core, workers }: LoadedConfig): string[] {
  const { id, small, fallback = [] } = core.model;
  const others = [core.compaction, ...Object.values(core.assistants), ...workers];
  return [...new Set([id, small, ...fallback, ...others.flatMap(({ model }) => model ?? [])])];
}
