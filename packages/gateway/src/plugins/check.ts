/** Plugins are plain JavaScript, so the contract that the SDK's types state is checked here too. */

import { either } from "@forkline/core";
import { API_VERSION, type Channel, type ChannelPlugin, SetupError } from "@forkline/sdk";
import { COMMON_KEYS } from "../config/channel-schema.ts";
import { isReserved } from "../config/tree.ts";

/** Gives what is wrong with the member of that name. */
type Rule = (value: unknown, name: string) => string[];

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const must =
  (kind: string, passes: (value: unknown) => boolean): Rule =>
  (value, name) => {
    if (passes(value)) return [];
    return [`${name} ${value === undefined ? "is missing, and " : ""}must be ${kind}`];
  };

const optional =
  (rule: Rule): Rule =>
  (value, name) =>
    value === undefined ? [] : rule(value, name);

const members =
  (rules: Record<string, Rule>): Rule =>
  (value, name) =>
    isObject(value)
      ? Object.entries(rules).flatMap(([key, rule]) =>
          rule(value[key], name ? `${name}.${key}` : key),
        )
      : must("an object", isObject)(value, name);

const oneOf = (...words: string[]): Rule =>
  must(either(words.map((word) => `"${word}"`)), (value) => words.some((word) => word === value));

const method = must("a function", (value) => typeof value === "function");
const text = must("a string", (value) => typeof value === "string");
const flag = must("true or false", (value) => typeof value === "boolean");
const positive = must("a number above 0", (value) => typeof value === "number" && value > 0);
const time = must("a number, 0 or more", (value) => typeof value === "number" && value >= 0);
const texts = must(
  "an array of strings",
  (value) => Array.isArray(value) && value.every((item) => typeof item === "string"),
);
const pace = optional(members({ burst: positive, everyMs: time }));
const mode = optional(oneOf("off", "first", "all"));
const modeByChatType = members({ direct: mode, group: mode, channel: mode });

const SETTING_TYPES: Record<string, Rule> = {
  string: text,
  url: text,
  number: must("a number", Number.isFinite),
  boolean: flag,
  list: texts,
};

const setting: Rule = (value, name) => {
  const ofItsType = Object.entries(SETTING_TYPES).find(
    ([type]) => isObject(value) && value.type === type,
  );
  return members({
    type: oneOf(...Object.keys(SETTING_TYPES)),
    description: text,
    required: optional(flag),
    secret: optional(flag),
    env: optional(text),
    ...(ofItsType && { default: optional(ofItsType[1]) }),
  })(value, name);
};

const settings: Rule = (value, name) =>
  isObject(value)
    ? Object.entries(value).flatMap(([key, one]) =>
        COMMON_KEYS.includes(key) || isReserved(key)
          ? [`${name}.${key} clashes with a key that every channel has, and needs another name`]
          : setting(one, `${name}.${key}`),
      )
    : must("an object", isObject)(value, name);

const plugin = members({
  id: must(
    "lower-case letters, digits and dashes",
    (value) => typeof value === "string" && /^[a-z0-9-]+$/.test(value),
  ),
  apiVersion: must(String(API_VERSION), (value) => value === API_VERSION),
  settings: optional(settings),
  limits: members({
    textLength: positive,
    editIntervalMs: optional(time),
    pace: optional(members({ direct: pace, group: pace, account: pace })),
    silenceMs: optional(positive),
  }),
  threading: members({
    style: oneOf("quote", "thread", "none"),
    defaultMode: (value, name) => (isObject(value) ? modeByChatType : mode)(value, name),
    allowExplicitReplyTagsWhenOff: optional(flag),
    allowTagsWhenOff: optional(flag),
    resolveReplyToMode: optional(method),
  }),
  buttons: optional(flag),
  commandPrefix: optional(oneOf("/", "!")),
  trusted: optional(flag),
  setup: optional(texts),
  render: optional(method),
  open: method,
} satisfies Record<keyof ChannelPlugin, Rule>);

const channel = members({
  listen: method,
  send: method,
  edit: optional(method),
  delete: optional(method),
  typing: optional(method),
  resolveReference: optional(method),
  openThread: optional(method),
  renameThread: optional(method),
  findSent: optional(method),
  download: optional(method),
  catchUp: optional(method),
  catchUpNewChats: optional(method),
  directChat: optional(method),
  registerCommands: optional(method),
  diagnose: optional(method),
  serve: optional(method),
} satisfies Record<keyof Channel, Rule>);

/** What is wrong with the value that a plugin's `open` gave. Empty for a sound channel. */
export function checkChannel(value: unknown): string[] {
  return isObject(value) ? channel(value, "") : ["open must return an object with listen and send"];
}

/** The plugin that a module exports, or a `SetupError` that lists all its faults. */
export function pluginOf(module: unknown, name: string): ChannelPlugin {
  let value = isObject(module) ? module.default : undefined;
  // Compiled to CommonJS, `export default` ends up one level down.
  if (isObject(value) && value.__esModule) value = value.default;
  if (!isObject(value)) {
    const fix = "Write: export default definePlugin({ ... }).";
    throw new SetupError(`The plugin ${name} has no object as its default export. ${fix}`);
  }
  // The other members mean something else in another version, so they are not judged.
  if (typeof value.apiVersion === "number" && value.apiVersion !== API_VERSION) {
    const fix = value.apiVersion > API_VERSION ? "Update Forkline." : "Update the plugin.";
    throw new SetupError(
      `The plugin ${name} has apiVersion ${value.apiVersion}, and this Forkline takes ${API_VERSION}. ${fix}`,
    );
  }
  const faults = plugin(value, "");
  if (faults.length === 0) return value as unknown as ChannelPlugin;
  throw new SetupError(`The plugin ${name} breaks the contract: ${faults.join("; ")}.`);
}
