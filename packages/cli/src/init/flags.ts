/** The part of a plan that the flags and the environment give. */
import { splitModelName } from "@forkline/core";
import { BUNDLED_CHANNELS, loadBundledPlugin, type Variables } from "@forkline/gateway";
import type { Setting } from "@forkline/sdk";
import { Refusal } from "../failure.ts";
import {
  type App,
  MODEL_VARIABLES,
  type Plan,
  providerKeyVariable,
  SPEECH_KEY_VARIABLE,
  variableOf,
} from "./plan.ts";

export interface Options {
  config?: string;
  app?: string[];
  owner?: string[] | false;
  set?: string[];
  webchat?: boolean;
  echo?: boolean;
  model?: string;
  baseUrl?: string;
  provider?: string[];
  fallback?: string[];
  transcribeUrl?: string;
  transcribeModel?: string;
  force?: boolean;
  skipChecks?: boolean;
  input: boolean;
  timeout: number;
  wait: number;
}

/** The channels that need a bot. */
export const APP_NAMES = BUNDLED_CHANNELS.filter((name) => !["webchat", "terminal"].includes(name));

const words = (typed: string[] | false = []): string[] => [
  ...new Set((typed || []).flatMap((one) => one.split(",").flatMap((word) => word.trim() || []))),
];

export async function planFromFlags(options: Options, known: Variables): Promise<Plan> {
  const names = words(options.app?.map((name) => name.toLowerCase()));
  const apps = names.filter((name) => name !== "webchat");
  return {
    model: modelFromFlags(options, known),
    apps: await Promise.all(apps.map((name) => appFromFlags(name, options, known))),
    owner: words(options.owner).map(identityOf),
    webchat: options.webchat ?? names.includes("webchat"),
    transcribe: transcribeFromFlags(options, known),
  };
}

function transcribeFromFlags(options: Options, known: Variables): Plan["transcribe"] {
  const { transcribeUrl: baseUrl, transcribeModel: model = "whisper-1" } = options;
  if (baseUrl) return { baseUrl, model, apiKey: known.get(SPEECH_KEY_VARIABLE)?.trim() };
  if (options.transcribeModel) throw new Refusal("--transcribe-model needs --transcribe-url.");
  return undefined;
}

export const claudeFromVariables = (known: Variables): Plan["model"] => ({
  apiKey: known.get(MODEL_VARIABLES.apiKey)?.trim(),
  workspaceId: known.get(MODEL_VARIABLES.workspaceId)?.trim(),
  baseUrl: known.get(MODEL_VARIABLES.baseUrl)?.trim(),
});

/** Whether any of the plan's models is the default provider's. */
export function needsClaude({ id = "", fallback = [], providers = [] }: Plan["model"]): boolean {
  const names = new Set(providers.map(({ name }) => name));
  return [id, ...fallback].some((model) => !splitModelName(model, names).key);
}

function providerFromFlag(
  typed: string,
  known: Variables,
): NonNullable<Plan["model"]["providers"]>[0] {
  const [, name, baseUrl] = /^([a-z][\w-]*)=(.+)$/i.exec(typed.trim()) ?? [];
  if (!name || !baseUrl) {
    throw new Refusal("--provider takes name=url, such as local=http://127.0.0.1:11434/v1.");
  }
  const variable = providerKeyVariable(name);
  if (variable === MODEL_VARIABLES.apiKey) {
    throw new Refusal(`A provider named ${name} would get ${variable}. Choose another name.`);
  }
  return { name, baseUrl, apiKey: known.get(variable)?.trim() };
}

function modelFromFlags(options: Options, known: Variables): Plan["model"] {
  const { echo, model: id, baseUrl, provider = [], fallback } = options;
  if (echo && (id || baseUrl)) {
    throw new Refusal("--echo uses no model, so it cannot go with --model or --base-url.");
  }
  if (echo && (provider.length > 0 || fallback)) {
    throw new Refusal("--echo uses no model, so it cannot go with --provider or --fallback.");
  }
  if (echo) return noModel(known);
  const providers = provider.map((typed) => providerFromFlag(typed, known));
  const model = { id, fallback: words(fallback), providers };
  const claude = needsClaude(model) || baseUrl ? claudeFromVariables(known) : {};
  return { ...model, ...claude, ...(baseUrl && { baseUrl }) };
}

/** Writes `provider: echo` only if a variable would select Claude, so adding a key later is enough. */
export const noModel = (known: Variables): Plan["model"] =>
  known.get(MODEL_VARIABLES.apiKey) || known.get(MODEL_VARIABLES.baseUrl)
    ? { provider: "echo" }
    : {};

/** No message repeats a value: a token may have been put in the wrong place. */
export async function appFromFlags(name: string, options: Options, known: Variables): Promise<App> {
  if (!APP_NAMES.includes(name)) {
    throw new Refusal(`--app takes ${APP_NAMES.join(", ")}. Add any other to the config yourself.`);
  }
  const plugin = await loadBundledPlugin(name);
  const settings = plugin.settings ?? {};
  const values: App["values"] = {};
  for (const [key, { secret, env }] of Object.entries(settings)) {
    const value = (secret || env) && known.get(variableOf(plugin, key))?.trim();
    if (value) values[key] = value;
  }
  for (const { key, value } of assignments(options).filter(({ app }) => app === name)) {
    if (!Object.hasOwn(settings, key)) {
      const keys = Object.keys(settings).filter((one) => !settings[one]?.secret);
      throw new Refusal(`${name} has no setting ${key}. --set takes: ${keys.join(", ")}.`);
    }
    if (settings[key]?.secret) {
      throw new Refusal(
        `${name}.${key} is a secret, and other users can see a command line. Set ${variableOf(plugin, key)} instead.`,
      );
    }
    values[key] = value;
  }
  return { plugin, values };
}

/** Refuses a setting for an app that is not chosen, which would leave the meant one at its default. */
export function checkAssignments(options: Options, apps: string[]): void {
  const stray = assignments(options).find(({ app }) => !apps.includes(app));
  if (stray) throw new Refusal(`--set names ${stray.app}, which is not a chosen app. See --app.`);
}

function assignments({ set = [] }: Options): { app: string; key: string; value: string }[] {
  return set.map((typed) => {
    const [, app, key, value] = /^([\w-]+)\.(\w+)=(.+)$/.exec(typed.trim()) ?? [];
    if (app && key && value) return { app: app.toLowerCase(), key, value };
    throw new Refusal("--set takes app.key=value, such as discord.autoThread=true.");
  });
}

/** An `@name` is refused, because it can pass to someone else. `@name:server` is a Matrix id. */
export const isSenderId = (id: string): boolean => /^(@[^\s,:]+:)?[^\s,@][^\s,]*$/.test(id);

function identityOf(typed: string): string {
  const [, app, id = ""] = /^([a-z][\w-]*):(.*)$/i.exec(typed) ?? [];
  if (app && isSenderId(id)) return `${app.toLowerCase()}:${id}`;
  throw new Refusal("--owner takes app:id, such as telegram:1001. An @name is not an id.");
}

export const hasOwnerOn = ({ owner }: Plan, { plugin }: App): boolean =>
  owner.some((identity) => identity.startsWith(`${plugin.id}:`));

export const isNeeded = (setting: Setting): boolean =>
  Boolean(setting.required) && setting.default === undefined;

/** The keys of an app that need a value and have none. */
export const missingKeys = ({ plugin, values }: App): string[] =>
  Object.entries(plugin.settings ?? {})
    .filter(([key, setting]) => isNeeded(setting) && !values[key])
    .map(([key]) => key);
