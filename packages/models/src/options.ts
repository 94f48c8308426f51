import type { ModelInput } from "@forkline/core";

/** How a server is reached. */
export interface ServerOptions {
  /** The provider's key under `providers`. The default provider has none. */
  name?: string;
  apiKey?: string;
  /** Needed by an Anthropic key that spans workspaces. */
  workspaceId?: string;
  baseUrl?: string;
  /** An attempt fails once the server has sent nothing, not even a ping, for this long. */
  silenceMs?: number;
}

/** The provider of the models whose names have no prefix. With `none`, there are no such models. */
export interface ModelOptions extends ServerOptions {
  provider: "anthropic" | "echo" | "none";
}

/** An entry of `providers`. The window and the inputs hold for all of its models. */
export interface ProviderOptions extends ServerOptions {
  name: string;
  api: "openai" | "anthropic";
  baseUrl: string;
  contextWindow?: number;
  inputs?: ModelInput[];
}

/** The full name of a provider's setting in the config, for messages. */
export const settingOf = ({ name }: ServerOptions, key: string): string =>
  name ? `providers.${name}.${key}` : `model.${key}`;

export const keyFix = (options: ServerOptions): string =>
  `Set ${options.name ? "" : "ANTHROPIC_API_KEY or "}${settingOf(options, "apiKey")} to a valid key.`;

/** A model's name as the config has it. */
export const nameOf = ({ name }: ServerOptions, id: string): string =>
  name ? `${name}/${id}` : id;

/**
 * Each SDK adds the headers that a variable lists, which are meant for its maker's server and may
 * hold a key. Passing these as default headers takes them out again.
 */
export function withoutHeadersIn(variable: string): Record<string, null> {
  const names = process.env[variable]?.match(/^[^:\n]+(?=:)/gm) ?? [];
  return Object.fromEntries(names.map((name) => [name.trim(), null]));
}
