/** The plain objects that a module exports. */
import { inspect } from "node:util";
import { didYouMean, type UserTool, type Worker } from "@forkline/core";
import { isRecord } from "@forkline/sdk";
import * as z from "zod/mini";
import { toAttachedFile } from "./attach.ts";

/** Completes "It must be …" for each field of a definition. */
const expectations = z.registry<{ expected: string }>();

function field<Schema extends z.ZodMiniType>(expected: string, schema: Schema): Schema {
  expectations.add<z.ZodMiniType>(schema, { expected });
  return schema;
}

function optionalChoice(choices: string[]): z.ZodMiniType {
  return field(`one of ${choices.join(", ")}`, z.optional(z.enum(choices)));
}

const NOT_EMPTY = "a string that is not empty";
const TEXT = field(NOT_EMPTY, z.string().check(z.regex(/\S/)));
const APPROVALS = ["allow", "ask", "deny"];
const NAMES = z.array(TEXT);

const DEFINITIONS = {
  tool: z.strictObject({
    name: TEXT,
    description: TEXT,
    inputSchema: field(
      'a JSON Schema such as { type: "object", properties: { … } }',
      z.optional(z.looseObject({ type: z.literal("object") }).check(z.refine(isSerializable))),
    ),
    approval: optionalChoice(APPROVALS),
    run: field("a function", z.function()),
  }),
  worker: z.strictObject({
    name: TEXT,
    description: TEXT,
    instructions: TEXT,
    tools: field("a list of names", z.optional(NAMES)),
    approval: field(
      "an object that maps tool names to allow, ask or deny",
      z.optional(z.record(z.string(), z.enum(APPROVALS))),
    ),
    model: field(NOT_EMPTY, z.optional(TEXT)),
    effort: optionalChoice(["low", "medium", "high", "xhigh", "max"]),
    maxTokens: field("a whole number above 0", z.optional(z.int().check(z.positive()))),
  }),
};

/** Each problem completes a sentence that starts with the entry's name. */
export function problemsOf(entry: unknown, kind: keyof typeof DEFINITIONS): string[] {
  const { shape } = DEFINITIONS[kind];
  const keys = Object.keys(shape);
  if (!isRecord(entry)) return [`is not an object. Write: { ${keys.join(", ")} }.`];
  const issues = DEFINITIONS[kind].safeParse(entry).error?.issues ?? [];
  const invalid = Object.entries(shape)
    .filter(([key]) => issues.some(({ path }) => path[0] === key))
    .map(([key, schema]) => {
      const fault = entry[key] === undefined ? "has no" : "has an invalid";
      return `${fault} "${key}". It must be ${expectations.get(schema)?.expected}.`;
    });
  const unknown = issues
    .flatMap((issue) => (issue.code === "unrecognized_keys" ? issue.keys : []))
    .map((key) => {
      const fix = didYouMean(key, keys) ?? `The keys are ${keys.join(", ")}.`;
      return `has the unknown key "${key}". ${fix}`;
    });
  return [...invalid, ...unknown];
}

export function toTool(entry: Record<string, unknown>): UserTool {
  const tool = entry as unknown as UserTool;
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: tool.inputSchema ?? { type: "object", properties: {} },
    approval: tool.approval ?? "ask",
    async run(input, options): Promise<string> {
      try {
        let hasFiles = false;
        const attach = (file: unknown): void => {
          options.attach(toAttachedFile(file));
          hasFiles = true;
        };
        const result: unknown = await tool.run(input, { ...options, attach });
        return hasFiles && result === undefined ? "" : toText(result);
      } catch (thrown) {
        throw toError(thrown);
      }
    },
  };
}

export function toWorker(entry: Record<string, unknown>): Worker {
  return { ...(entry as unknown as Worker), tools: NAMES.safeParse(entry.tools).data ?? [] };
}

/** A module may throw anything, even a value that cannot be made a string. */
function toError(thrown: unknown): Error {
  if (thrown instanceof Error && typeof thrown.message === "string") return thrown;
  return new Error(typeof thrown === "string" ? thrown : inspect(thrown));
}

function toText(result: unknown): string {
  if (typeof result === "string") return result;
  const json = JSON.stringify(result, (_key, value: unknown) => {
    if (value instanceof Map || value instanceof Set) return [...value];
    return typeof value === "bigint" ? String(value) : value;
  });
  return json ?? "null";
}

/** A schema that refers to itself would fail every request. */
function isSerializable(value: unknown): boolean {
  try {
    return Boolean(JSON.stringify(value));
  } catch {
    return false;
  }
}
