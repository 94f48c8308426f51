/** The plain objects that a module exports. */
import { inspect } from "node:util";
import { didYouMean, type UserTool, type Worker } from "@forkline/core";
import { isRecord } from "../values.ts";

interface Field {
  /** Completes "It must be …". */
  expected: string;
  accepts(value: unknown): boolean;
  optional?: boolean;
}

const oneOf = (...choices: string[]): Field => ({
  expected: `one of ${choices.join(", ")}`,
  accepts: (value) => choices.some((choice) => choice === value),
  optional: true,
});
const TEXT: Field = {
  expected: "a string that is not empty",
  accepts: (value) => typeof value === "string" && value.trim() !== "",
};
const APPROVAL = oneOf("allow", "ask", "deny");

export const TOOL_FIELDS: Record<string, Field> = {
  name: TEXT,
  description: TEXT,
  inputSchema: {
    expected: 'a JSON Schema such as { type: "object", properties: { … } }',
    accepts: (value) => isRecord(value) && value.type === "object" && isJson(value),
    optional: true,
  },
  approval: APPROVAL,
  run: { expected: "a function", accepts: (value) => typeof value === "function" },
};

export const WORKER_FIELDS: Record<string, Field> = {
  name: TEXT,
  description: TEXT,
  instructions: TEXT,
  tools: { expected: "a list of names", accepts: isNameList, optional: true },
  approval: {
    expected: "an object that maps tool names to allow, ask or deny",
    accepts: (value) => isRecord(value) && Object.values(value).every(APPROVAL.accepts),
    optional: true,
  },
  model: { ...TEXT, optional: true },
  effort: oneOf("low", "medium", "high", "xhigh", "max"),
  maxTokens: {
    expected: "a whole number above 0",
    accepts: (value) => Number.isInteger(value) && Number(value) > 0,
    optional: true,
  },
};

/** Each problem completes a sentence that starts with the entry's name. */
export function problemsOf(entry: unknown, fields: Record<string, Field>): string[] {
  const keys = Object.keys(fields);
  if (!isRecord(entry)) return [`is not an object. Write: { ${keys.join(", ")} }.`];
  const wrong = Object.entries(fields).flatMap(([key, { expected, accepts, optional }]) => {
    if (entry[key] === undefined) return optional ? [] : `has no "${key}". It must be ${expected}.`;
    return accepts(entry[key]) ? [] : `has an invalid "${key}". It must be ${expected}.`;
  });
  const unknown = Object.keys(entry)
    .filter((key) => !keys.includes(key))
    .map((key) => {
      const fix = didYouMean(key, keys) ?? `The keys are ${keys.join(", ")}.`;
      return `has the unknown key "${key}". ${fix}`;
    });
  return [...wrong, ...unknown];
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
        return toText(await tool.run(input, options));
      } catch (thrown) {
        throw toError(thrown);
      }
    },
  };
}

export function toWorker(entry: Record<string, unknown>): Worker {
  return { ...(entry as unknown as Worker), tools: isNameList(entry.tools) ? entry.tools : [] };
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

function isNameList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every(TEXT.accepts);
}

/** A schema that refers to itself would fail every request. */
function isJson(value: unknown): boolean {
  try {
    return Boolean(JSON.stringify(value));
  } catch {
    return false;
  }
}
