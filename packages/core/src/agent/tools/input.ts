/** Checks a call's input against its tool's JSON Schema. */
import { Validator } from "@cfworker/json-schema";
import { reasonOf } from "@forkline/sdk";
import type { ToolSpec } from "../../ports/model.ts";
import type { ToolCall } from "../../records/content.ts";

/** A pattern in another language's dialect cannot be checked here, and is left to its tool. */
function withoutForeignPatterns(key: string, value: unknown): unknown {
  if (key !== "pattern" || typeof value !== "string") return value;
  try {
    return new RegExp(value, "u") && value;
  } catch {
    return undefined;
  }
}

/** Says what is wrong with the input, or returns undefined if it fits. */
export function inputProblem({ inputSchema }: ToolSpec, call: ToolCall): string | undefined {
  try {
    // The validator writes into the schema that it is given, so it gets a copy.
    const schema = JSON.parse(JSON.stringify(inputSchema), withoutForeignPatterns);
    const { errors } = new Validator(schema, "2020-12").validate(call.input);
    const last = errors.at(-1);
    return (
      last && `The input does not fit the tool's schema: ${last.instanceLocation}: ${last.error}`
    );
  } catch (error) {
    return `The tool's schema cannot be used: ${reasonOf(error)}`;
  }
}
