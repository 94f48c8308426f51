/**
 * Repairs a tool's JSON Schema. One invalid schema makes a model's API refuse every request, and
 * makes the tool's own input check refuse every call. A value that cannot be repaired is dropped.
 */
import { unescape as percentDecode } from "node:querystring";
import { isRecord } from "@forkline/sdk";
import * as z from "zod/mini";

type Schema = Record<string, unknown>;

export const REPAIRED = "Repaired a tool's invalid input schema";

/** Maps each name in the lists, which are separated by spaces, to its list's value. */
function table<Value>(...rows: [names: string, value: Value][]): Map<string, Value> {
  return new Map(rows.flatMap(([names, value]) => names.split(" ").map((name) => [name, value])));
}

/** JSON Schema's types, under the names that programming languages give them. */
const TYPES = table(
  ["string str text", "string"],
  ["integer int int32 int64 long", "integer"],
  ["number float double decimal", "number"],
  ["boolean bool", "boolean"],
  ["object dict map", "object"],
  ["array list tuple", "array"],
  ["null none", "null"],
);

/** The keywords that hold other schemas: one, a list, or a map by name. */
const CHILDREN = table(
  ["items contains additionalProperties propertyNames not if then else", "one"],
  ["unevaluatedItems unevaluatedProperties", "one"],
  ["allOf anyOf oneOf prefixItems", "list"],
  ["properties patternProperties dependentSchemas $defs definitions", "map"],
);

/** What draft 2020-12 asks of the keywords that hold plain values. */
const VALUES = table<z.ZodMiniType>(
  ["title description format pattern", z.string()],
  ["enum examples", z.array(z.unknown())],
  ["minimum maximum exclusiveMinimum exclusiveMaximum", z.number()],
  ["multipleOf", z.number().check(z.positive())],
  [
    "minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties",
    z.number().check(z.nonnegative(), z.refine(Number.isInteger)),
  ],
  ["uniqueItems", z.boolean()],
  ["dependentRequired", z.record(z.string(), z.array(z.string()))],
);

/** Returns a valid copy, and the paths of what was changed or dropped in it. */
export function repairSchema(original: Schema): { schema: Schema; repairs: string[] } {
  const root: Schema = JSON.parse(JSON.stringify(original));
  const repairs: string[] = [];

  function repairObject(schema: Schema, path: string): Schema {
    const entries = Object.entries(schema).map(([keyword, value]) => [
      keyword,
      repairKeyword(keyword, value, `${path}/${keyword}`),
    ]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  function repairKeyword(keyword: string, value: unknown, path: string): unknown {
    // Drafts before 2020-12 write a tuple as a list under `items`.
    const holds = keyword === "items" && Array.isArray(value) ? "list" : CHILDREN.get(keyword);
    if (holds === "one") return repairChild(value, path);
    if (holds === "list" && Array.isArray(value) && value.length > 0) {
      return value.map((child, index) => repairChild(child, `${path}/${index}`));
    }
    if (holds === "map" && isRecord(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([name, child]) => [name, repairChild(child, `${path}/${name}`)]),
      );
    }
    const repaired = holds ? undefined : repairValue(keyword, value, root);
    if (JSON.stringify(repaired) !== JSON.stringify(value)) repairs.push(path);
    return repaired;
  }

  function repairChild(child: unknown, path: string): Schema | boolean {
    if (typeof child === "boolean") return child;
    if (isRecord(child)) return repairObject(child, path);
    repairs.push(path);
    const type = repairType(child);
    return type ? { type } : {};
  }

  return { schema: repairObject(root, ""), repairs };
}

/** Returns undefined for a value that must be dropped. Unknown keywords are kept. */
function repairValue(keyword: string, value: unknown, root: Schema): unknown {
  if (keyword === "type") return repairType(value);
  if (keyword === "$ref") return isUsableReference(value, root) ? value : undefined;
  if (keyword === "required") {
    if (!Array.isArray(value)) return undefined;
    return [...new Set(value.filter((name) => typeof name === "string"))];
  }
  return VALUES.get(keyword)?.safeParse(value).success === false ? undefined : value;
}

function repairType(value: unknown): unknown {
  const types = [value]
    .flat()
    .map((name) => typeof name === "string" && TYPES.get(name.toLowerCase()));
  if (types.length === 0 || !types.every(Boolean)) return undefined;
  return Array.isArray(value) ? [...new Set(types)] : types[0];
}

/** Only a JSON pointer is followed. A reference to an `$id` or an anchor is taken on trust. */
function isUsableReference(reference: unknown, root: Schema): boolean {
  if (typeof reference !== "string") return false;
  if (!reference.startsWith("#/")) return true;
  let target: unknown = root;
  for (const step of percentDecode(reference).split("/").slice(1)) {
    const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
    target = Object(target)[key];
  }
  return target !== undefined;
}
