/** What set-up has learnt, and the config and variables that follow from it. */
import type { ChannelPlugin } from "@forkline/sdk";
import { stringify } from "yaml";
import { piecesOf } from "./dot-env.ts";

export interface App {
  plugin: ChannelPlugin;
  /** The plugin's settings as they were typed, secrets too. */
  values: Record<string, string>;
}

export interface Plan {
  /** With none of these, echo answers until a key is set. */
  model: {
    provider?: "echo";
    id?: string;
    apiKey?: string;
    workspaceId?: string;
    baseUrl?: string;
    fallback?: string[];
    /** Servers with OpenAI's API. */
    providers?: { name: string; baseUrl: string; apiKey?: string }[];
  };
  apps: App[];
  /** The owner's identities. */
  owner: string[];
  webchat: boolean;
  /** The server that transcribes voice notes. */
  transcribe?: { baseUrl: string; model: string; apiKey?: string };
}

export const EMPTY_PLAN: Plan = { model: {}, apps: [], owner: [], webchat: false };
export const MODEL_VARIABLES = {
  apiKey: "ANTHROPIC_API_KEY",
  workspaceId: "ANTHROPIC_WORKSPACE_ID",
  baseUrl: "ANTHROPIC_BASE_URL",
};

export const providerKeyVariable = (name: string): string =>
  `${name.replaceAll("-", "_").toUpperCase()}_API_KEY`;

export const SPEECH_KEY_VARIABLE = "SPEECH_API_KEY";
export const OPENAI_SPEECH = {
  baseUrl: "https://api.openai.com/v1",
  model: "gpt-4o-mini-transcribe",
};

export function variableOf({ id, settings }: ChannelPlugin, key: string): string {
  const made = `${id}_${key.replace(/[A-Z]/g, "_$&")}`.replace(/\W/g, "_").toUpperCase();
  return settings?.[key]?.env ?? made;
}

export interface Rendered {
  yaml: string;
  /** For `.env`: every secret. The config only names them. */
  variables: Map<string, string>;
}

export function render({ model, apps, owner, webchat, transcribe }: Plan): Rendered {
  const variables = new Map<string, string>();
  const written = (value: string, variable: string, secret = false): string => {
    if (!secret && !hasCredentials(value)) return scalar(value);
    const pieces = piecesOf(variable, value);
    for (const [name, piece] of pieces) variables.set(name, piece);
    return pieces.map(([name]) => `\${${name}}`).join("");
  };

  const modelLines = [
    model.provider && "provider: echo  # no model; remove this line to use Claude",
    model.id && `id: ${scalar(model.id)}`,
    model.fallback?.length && `fallback: ${list(model.fallback)}`,
    model.apiKey && `apiKey: ${written(model.apiKey, MODEL_VARIABLES.apiKey, true)}`,
    model.workspaceId && `workspaceId: ${scalar(model.workspaceId)}`,
    model.baseUrl && `baseUrl: ${written(model.baseUrl, MODEL_VARIABLES.baseUrl)}`,
  ].flatMap((line) => line || []);
  const providerLines = (model.providers ?? []).flatMap(({ name, baseUrl, apiKey }) =>
    section(name, [
      "api: openai",
      `baseUrl: ${written(baseUrl, providerKeyVariable(name).replace(/API_KEY$/, "BASE_URL"))}`,
      ...(apiKey ? [`apiKey: ${written(apiKey, providerKeyVariable(name), true)}`] : []),
    ]),
  );
  const channelLines = apps.flatMap(({ plugin, values }) => {
    const lines = Object.entries(values).map(([key, value]) => {
      const { secret, type } = plugin.settings?.[key] ?? {};
      const isList = type === "list" && !secret;
      return `${key}: ${isList ? list(itemsOf(value)) : written(value, variableOf(plugin, key), secret)}`;
    });
    return section(plugin.id, lines);
  });
  const speechLines = transcribe && [
    `baseUrl: ${written(transcribe.baseUrl, "SPEECH_BASE_URL")}`,
    `model: ${scalar(transcribe.model)}`,
    ...(transcribe.apiKey
      ? [`apiKey: ${written(transcribe.apiKey, SPEECH_KEY_VARIABLE, true)}`]
      : []),
  ];

  const blocks = [
    [
      "# Every key is described in docs/configuration.md. After a change, run: forkline check",
      "# A name in braces is read from the environment, or from the .env beside this file.",
    ],
    modelLines.length > 0
      ? section("model", modelLines)
      : [`# No model yet, so echo answers. For Claude, put ${MODEL_VARIABLES.apiKey} into .env.`],
    providerLines.length > 0 ? section("providers", providerLines) : [],
    speechLines ? section("speech", section("transcribe", speechLines)) : [],
    owner.length > 0
      ? [
          "# Who is answered. Anyone else who writes to a bot gets a pairing code.",
          ...section("people", section("me", ["owner: true", `identities: ${list(owner)}`])),
        ]
      : [],
    [
      "# Under a channel, replyToMode (off, first or all) sets which parts of an answer are replies.",
      ...section("channels", [...channelLines, ...(webchat ? section("webchat", []) : [])]),
    ],
  ];
  const texts = blocks.filter((lines) => lines.length > 0).map((lines) => `${lines.join("\n")}\n`);
  return { yaml: texts.join("\n"), variables };
}

const section = (key: string, lines: string[]): string[] =>
  lines.length > 0 ? [`${key}:`, ...lines.map((line) => `  ${line}`)] : [`${key}: {}`];

const literal = (text: string): string => text.replaceAll("${", () => "$${");

const scalar = (text: string): string =>
  stringify(literal(text), { lineWidth: 0, blockQuote: false, schema: "failsafe" }).trimEnd();

const list = (items: string[]): string =>
  `[${items.flatMap((item) => (item ? JSON.stringify(literal(item)) : [])).join(", ")}]`;

/** Items between commas, bare or written as in YAML: `a, b` or `["a", "b"]`. */
const itemsOf = (typed: string): string[] =>
  typed
    .replace(/^\[(.*)\]$/, "$1")
    .split(",")
    .map((item) => item.trim().replace(/^(["'])(.*)\1$/, "$2"));

const hasCredentials = (text: string): boolean => /^\w+:\/\/[^/]*@/.test(text);
