/** Plugins are plain JavaScript, so the contract that the SDK's types state is checked here too. */

import { either } from "@forkline/core";
import { API_VERSION, type Channel, type ChannelPlugin, SetupError } from "@forkline/sdk";
import * as z from "zod/mini";
import { COMMON_KEYS } from "../config/channel-schema.ts";
import { isReserved, isSection } from "../config/tree.ts";

/** Zod's error option. The message follows the member's name. */
const mustBe = (kind: string) => ({
  error: ({ input }: { input?: unknown }) =>
    `${input === undefined ? "is missing, and " : ""}must be ${kind}`,
});
const oneOfText = (words: string[]): string => either(words.map((word) => `"${word}"`));

const object = <Shape extends z.core.$ZodShape>(shape: Shape) =>
  z.object(shape, mustBe("an object"));
const oneOf = (...words: string[]) => z.enum(words, mustBe(oneOfText(words)));
/** `z.number` refuses Infinity, which a plugin may give for a limit that it does not have. */
const limit = (kind: string, bound: z.core.$ZodCheck<number>) =>
  z.union([z.number().check(bound), z.literal(Number.POSITIVE_INFINITY)], mustBe(kind));

const method = z.instanceof(Function, mustBe("a function"));
const pattern = z.instanceof(RegExp, mustBe("a regular expression"));
const text = z.string(mustBe("a string"));
const texts = z.array(text, mustBe("an array of strings"));
const flag = z.boolean(mustBe("true or false"));
const positive = limit("a number above 0", z.positive("must be a number above 0"));
const time = limit("a number, 0 or more", z.nonnegative("must be a number, 0 or more"));
const pace = z.optional(object({ burst: positive, everyMs: time }));
const MODES = ["off", "first", "all"];
const mode = z.optional(oneOf(...MODES));

const settingOf = (type: string, value: z.ZodMiniType, more: z.core.$ZodShape = {}) =>
  object({
    type: z.literal(type),
    description: text,
    required: z.optional(flag),
    secret: z.optional(flag),
    env: z.optional(text),
    default: z.optional(value),
    ...more,
  });

const SCHEME = 'a scheme without "://", such as "xmpp"';
const schemes = z
  .array(
    z.string(mustBe(SCHEME)).check(z.regex(/^[a-z][a-z\d+.-]*$/, mustBe(SCHEME))),
    mustBe("an array"),
  )
  .check(z.minLength(1, "must name a scheme"));

const setting = z.discriminatedUnion(
  "type",
  [
    settingOf("string", text),
    settingOf("url", text, { schemes: z.optional(schemes) }),
    settingOf("number", z.number(mustBe("a number"))),
    settingOf("boolean", flag),
    settingOf("list", texts),
    settingOf("section", z.record(text, z.unknown(), mustBe("an object"))),
  ],
  {
    error: ({ input }) =>
      `must be ${isSection(input) ? oneOfText(["string", "url", "number", "boolean", "list", "section"]) : "an object"}`,
  },
);

const settingName = z
  .string()
  .check(z.refine((key) => !COMMON_KEYS.includes(key) && !isReserved(key)));

/** Copied first, because `z.record` refuses an instance of a class. */
const settings = z.pipe(
  z.transform((value: unknown) => (isSection(value) ? { ...value } : value)),
  z.record(settingName, setting, {
    error: ({ code }) =>
      code === "invalid_key"
        ? "clashes with a key that every channel has, and needs another name"
        : "must be an object",
  }),
);

const ID = "lower-case letters, digits and dashes";

const plugin = object({
  id: z.string(mustBe(ID)).check(z.regex(/^[a-z0-9-]+$/, mustBe(ID))),
  apiVersion: z.literal(API_VERSION, mustBe(String(API_VERSION))),
  settings: z.optional(settings),
  limits: object({
    textLength: positive,
    editIntervalMs: z.optional(time),
    pace: z.optional(object({ direct: pace, group: pace, account: pace, edits: pace })),
    silenceMs: z.optional(positive),
    fileBytes: z.optional(positive),
    imageBytes: z.optional(positive),
    fileTypes: z.optional(texts),
    buttonCount: z.optional(positive),
    buttonLabelLength: z.optional(positive),
    buttonTextLength: z.optional(positive),
    requestBytes: z.optional(positive),
    captionLength: z.optional(positive),
  }),
  threading: object({
    style: oneOf("quote", "thread", "none"),
    replyThreads: z.optional(flag),
    defaultMode: z.optional(
      z.union(
        [mode, object({ direct: mode, group: mode, channel: mode })],
        mustBe(`${oneOfText(MODES)}, or an object with one of those for each chat type`),
      ),
    ),
    allowExplicitReplyTagsWhenOff: z.optional(flag),
    canRepeatOpenThread: z.optional(flag),
    allowTagsWhenOff: z.optional(flag),
    resolveReplyToMode: z.optional(method),
  }),
  buttons: z.optional(flag),
  commandPrefix: z.optional(oneOf("/", "!")),
  trusted: z.optional(flag),
  idFormat: z.optional(object({ sender: pattern, role: z.optional(pattern), hint: text })),
  setup: z.optional(texts),
  render: z.optional(method),
  takesRequests: z.optional(flag),
  forAccount: z.optional(method),
  mention: z.optional(method),
  open: method,
} satisfies Record<keyof ChannelPlugin, unknown>);

const channel = z.object(
  {
    listen: method,
    send: method,
    edit: z.optional(method),
    delete: z.optional(method),
    typing: z.optional(method),
    resolveReference: z.optional(method),
    openThread: z.optional(method),
    renameThread: z.optional(method),
    findSent: z.optional(method),
    download: z.optional(method),
    catchUp: z.optional(method),
    catchUpNewChats: z.optional(method),
    sendFile: z.optional(method),
    react: z.optional(method),
    directChat: z.optional(method),
    chatTitle: z.optional(method),
    rolesOf: z.optional(method),
    registerCommands: z.optional(method),
    diagnose: z.optional(method),
    serve: z.optional(method),
    // Without `takesRequests` a member of this name is the plugin's own, and is never called.
    handleRequest: z.optional(z.unknown()),
  } satisfies Record<keyof Channel, unknown>,
  "open must return an object with listen and send",
);

function faultsOf(schema: z.ZodMiniType, value: unknown): string[] {
  const issues = schema.safeParse(value).error?.issues ?? [];
  return issues.map(({ path, message }) => `${path.join(".")} ${message}`.trim());
}

/** Lists what is wrong with the value that a plugin's `open` returned. */
export function checkChannel(value: unknown, takesRequests = false): string[] {
  return faultsOf(takesRequests ? z.extend(channel, { handleRequest: method }) : channel, value);
}

/** Returns the plugin that a module exports, or throws a `SetupError` that lists all its faults. */
export function pluginOf(module: unknown, name: string): ChannelPlugin {
  let value: unknown = Object(module).default;
  // Compiled to CommonJS, `export default` ends up one level down.
  if (isSection(value) && value.__esModule) value = value.default;
  if (!isSection(value)) {
    const fix = "Write: export default definePlugin({ ... }).";
    throw new SetupError(`The plugin ${name} has no object as its default export. ${fix}`);
  }
  // The other members mean something else in another version, so they are not checked.
  const version: unknown = value.apiVersion;
  if (typeof version === "number" && version !== API_VERSION) {
    const fix = version > API_VERSION ? "Update Forkline." : "Update the plugin.";
    throw new SetupError(
      `The plugin ${name} has apiVersion ${version}, and this Forkline takes ${API_VERSION}. ${fix}`,
    );
  }
  const faults = faultsOf(plugin, value);
  // The plugin itself is returned: zod's copy would lose its prototype and its private fields.
  if (faults.length === 0) return value as unknown as ChannelPlugin;
  throw new SetupError(`The plugin ${name} breaks the contract: ${faults.join("; ")}.`);
}
