/**
 * Rewrites a tool's JSON Schema into one that the API takes. One refused schema fails every request,
 * so this errs on the loose side: core checks each input against the original.
 */
import type Anthropic from "@anthropic-ai/sdk";
import { isRecord } from "@forkline/sdk";

type Schema = Record<string, unknown>;

const PLAIN_KEY = /^[\w.-]{1,64}$/;
const COMBINATORS = ["allOf", "anyOf", "oneOf"];
const keywords = (list: string): Set<string> => new Set(list.split(/\s+/));
const SCHEMA_MAPS = keywords("properties patternProperties dependentSchemas $defs definitions");
const SCHEMA_LISTS = keywords("allOf anyOf oneOf prefixItems");
const SCHEMAS = keywords(`items contains additionalProperties propertyNames not if then else
  unevaluatedItems unevaluatedProperties`);
const NUMBERS = keywords(`minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength
  maxLength minItems maxItems minContains maxContains minProperties maxProperties`);
const VALUES = keywords(`type enum const title description default examples format pattern
  uniqueItems dependentRequired $ref`);

export function cleanSchema(schema: Schema): Anthropic.Tool.InputSchema {
  const root = clean(schema);
  const { type: _, ...flat } = flatten(root, root, new Set());
  return { type: "object", ...withPlainKeys(flat) };
}

/** The API refuses a property such as `$filter`. Under `patternProperties` the same name is accepted. */
function withPlainKeys(schema: Schema): Schema {
  const all = Object.entries(isRecord(schema.properties) ? schema.properties : {});
  const odd = all.filter(([name]) => !PLAIN_KEY.test(name));
  if (odd.length === 0) return schema;
  const patterns = odd.map(([name, form]) => [
    `^${name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}$`,
    form,
  ]);
  return {
    ...schema,
    properties: Object.fromEntries(all.filter(([name]) => PLAIN_KEY.test(name))),
    patternProperties: { ...(schema.patternProperties as Schema), ...Object.fromEntries(patterns) },
  };
}

/** Keeps the standard keywords, in the forms of draft 2020-12. */
function clean(schema: Schema): Schema {
  const result: Schema = {};
  for (const [keyword, value] of Object.entries(schema)) {
    if (Array.isArray(value) && (SCHEMA_LISTS.has(keyword) || keyword === "items")) {
      result[keyword === "items" ? "prefixItems" : keyword] = value.map(cleanChild);
    } else if (SCHEMA_MAPS.has(keyword) && isRecord(value)) {
      const children = Object.entries(value).map(([name, child]) => [name, cleanChild(child)]);
      result[keyword] = Object.fromEntries(children);
    } else if (SCHEMAS.has(keyword)) {
      result[keyword] = cleanChild(value);
    } else if (
      VALUES.has(keyword) ||
      (NUMBERS.has(keyword) && typeof value === "number") ||
      (keyword === "required" && Array.isArray(value))
    ) {
      result[keyword] = value;
    }
  }
  return result;
}

function cleanChild(child: unknown): Schema | boolean {
  if (typeof child === "boolean") return child;
  return isRecord(child) ? clean(child) : {};
}

/** Folds a top level's `$ref`, `allOf`, `anyOf` and `oneOf` into one object. */
function flatten(schema: Schema, root: Schema, inside: Set<Schema>): Schema {
  if (inside.has(schema)) return {};
  const { $ref, allOf, anyOf, oneOf, ...own } = schema;
  if (!$ref && !COMBINATORS.some((keyword) => keyword in schema)) return own;

  const parts = (list: unknown): Schema[] =>
    (Array.isArray(list) ? list : [])
      .filter(isRecord)
      .map((part) => flatten(part, root, new Set(inside).add(schema)));
  const every = [own, ...parts([resolve($ref, root)]), ...parts(allOf)];
  const choices = [parts(anyOf), parts(oneOf)];
  const required = new Set([...every.flatMap(requiredOf), ...choices.flatMap(requiredByAll)]);
  return {
    ...own,
    properties: mergeProperties([...every, ...choices.flat()]),
    ...(required.size > 0 && { required: [...required] }),
  };
}

function resolve(reference: unknown, root: Schema): unknown {
  if (typeof reference !== "string" || !reference.startsWith("#/")) return undefined;
  const path = reference.slice(2).split("/");
  return path.reduce<unknown>((node, key) => (isRecord(node) ? node[key] : undefined), root);
}

function requiredOf(schema: Schema): unknown[] {
  return Array.isArray(schema.required) ? schema.required : [];
}

function requiredByAll(choices: Schema[]): unknown[] {
  const names = choices.flatMap(requiredOf);
  return names.filter((name) => choices.every((choice) => requiredOf(choice).includes(name)));
}

/** A property that the parts describe in different ways may take any of those forms. */
function mergeProperties(parts: Schema[]): Schema {
  const forms = new Map<string, Map<string, unknown>>();
  for (const { properties } of parts) {
    for (const [name, form] of Object.entries(isRecord(properties) ? properties : {})) {
      forms.set(name, (forms.get(name) ?? new Map()).set(JSON.stringify(form), form));
    }
  }
  const merged = [...forms].map(([name, distinct]) => {
    const anyOf = [...distinct.values()];
    return [name, anyOf.length === 1 ? anyOf[0] : { anyOf }];
  });
  return Object.fromEntries(merged);
}
