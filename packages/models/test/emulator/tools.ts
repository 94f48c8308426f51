import { checkRule, type Tool } from "./wire.ts";

const SERVER_TOOLS = `web_search_20250305 web_search_20260318 code_execution_20250825
  code_execution_20260120 code_execution_20260521`.split(/\s+/);
const MAPS = ["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"];
const LISTS = ["allOf", "anyOf", "oneOf", "prefixItems"];
const CHILDREN = `items contains additionalProperties propertyNames not if then else
  unevaluatedItems unevaluatedProperties`.split(/\s+/);
const OTHERS = `$schema $id $ref $comment type enum const title description default examples format
  pattern required dependentRequired deprecated readOnly writeOnly uniqueItems multipleOf minimum
  maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems minContains
  maxContains minProperties maxProperties contentEncoding contentMediaType`.split(/\s+/);

const TYPES = ["string", "number", "integer", "boolean", "object", "array", "null"];
const isUnique = (value: unknown): boolean =>
  Array.isArray(value) && new Set(value).size === value.length;
const isString = (value: unknown): boolean => typeof value === "string";
const isCount = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= 0;

/** What draft 2020-12 asks of these keywords' values. */
const VALUE_RULES: Record<string, (value: unknown) => boolean> = {
  type: (value) =>
    isUnique([value].flat()) && [value].flat().every((type) => TYPES.includes(type as string)),
  required: (value) => isUnique(value) && [value].flat().every(isString),
  enum: Array.isArray,
  examples: Array.isArray,
  description: isString,
  format: isString,
  pattern: isString,
  minLength: isCount,
  maxItems: isCount,
};

export function checkTools(tools: Tool[]): void {
  checkRule(
    new Set(tools.map(({ name }) => name)).size === tools.length,
    "Tool names must be unique",
  );
  tools.forEach(({ type, name, input_schema: schema }, index) => {
    checkRule(/^[\w-]{1,64}$/.test(name ?? ""), `tools.${index}.name: String should match pattern`);
    if (type && type !== "custom") {
      checkRule(SERVER_TOOLS.includes(type), `tools.${index}: unknown type ${type}`);
      return;
    }
    const path = `tools.${index}.input_schema`;
    checkRule(schema?.type === "object", `${path}.type: Input should be 'object'`);
    checkRule(
      !(schema.oneOf || schema.anyOf || schema.allOf),
      `${path}: does not support oneOf, allOf, or anyOf at the top level`,
    );
    checkRule(
      Object.keys(schema.properties ?? {}).every((key) => /^[\w.-]{1,64}$/.test(key)),
      `${path}.properties: Property keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'`,
    );
    checkSchema(schema, path);
  });
}

function checkSchema(schema: unknown, path: string): void {
  if (typeof schema === "boolean") return;
  checkRule(schema instanceof Object && !Array.isArray(schema), `${path}: JSON schema is invalid`);
  for (const [keyword, value] of Object.entries(schema)) {
    const where = `${path}.${keyword}`;
    if (MAPS.includes(keyword) || LISTS.includes(keyword)) {
      for (const [name, child] of Object.entries(value ?? {})) {
        checkSchema(child, `${where}.${name}`);
      }
    } else if (CHILDREN.includes(keyword)) {
      checkSchema(value, where);
    } else {
      checkRule(OTHERS.includes(keyword), `${where}: unknown keyword`);
      checkRule(VALUE_RULES[keyword]?.(value) ?? true, `${where}: JSON schema is invalid`);
    }
  }
}
