/** Which assistant answers where, and what each one is set up with. */
import type { Context } from "../kernel/context.ts";
import type { AssistantConfig, Config } from "../ports/config.ts";
import { type Address, assistantOfKey } from "../records/route.ts";
import { ownValue } from "../support/objects.ts";
import { findRule } from "./rules.ts";

/** What the config calls the default assistant. In stored rows that assistant has no id. */
export const DEFAULT_ASSISTANT = "default";

/** The id for the value of an `assistant` key. */
const assistantId = (name: string | undefined): string | undefined =>
  name === DEFAULT_ASSISTANT ? undefined : name;

/** The id of the assistant that answers at a place now. */
export const assistantAt = (config: Config, at: Address): string | undefined =>
  assistantId(findRule(config, at, "assistant")?.value);

/** Adds the assistant that answers at the place now, or else the one that a job has `chosen`. */
export const withAssistant = <At extends Address>(
  config: Config,
  at: At,
  chosen?: string,
): At & { assistant?: string } => ({
  ...at,
  assistant: chosen === undefined ? assistantAt(config, at) : assistantId(chosen),
});

/** The id of each assistant in the config, the default one first. */
export const configuredAssistants = (config: Config): (string | undefined)[] => [
  undefined,
  ...Object.keys(config.assistants),
];

/** True for an assistant that has left the config. No other may read or continue its work. */
export const isRemoved = (config: Config, id: string | undefined): boolean =>
  id !== undefined && ownValue(config.assistants, id) === undefined;

export const removedNotice = (id: string | undefined): string =>
  `The assistant "${id}" has been removed from the config, and its conversations are closed.`;

export type AssistantSettings = AssistantConfig &
  Required<Pick<AssistantConfig, "name" | "model" | "maxTokens">>;

/** An assistant's keys, with those that it inherits. Without `tools` it may use every tool. */
export function settingsOf(config: Config, id: string | undefined): AssistantSettings {
  const { id: model, effort, maxTokens } = config.model;
  const standard = { ...config.assistant, model, effort, maxTokens };
  if (id === undefined) return standard;
  return { ...standard, tools: [], ...ownValue(config.assistants, id) };
}

/** The id of every assistant that has stored conversations, removed ones included. Reads all bindings. */
export async function storedAssistants({
  store,
}: Pick<Context, "store">): Promise<(string | undefined)[]> {
  const bindings = await store.find("bindings", {});
  return [...new Set([undefined, ...bindings.map(({ id }) => assistantOfKey(id))])];
}
