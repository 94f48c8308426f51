/** Schemas for sections, maps and lists. */

import { suggest } from "@forkline/core";
import * as z from "zod/mini";
import { isSection } from "./tree.ts";
import { hints, type Value } from "./values.ts";

export type Shape = Record<string, Value<unknown>>;
type Values<S extends Shape> = { [Key in keyof S]: z.output<S[Key]> };

const NO_SECTION = 'must be a section of "key: value" lines, indented under it.';

/** A section of known keys. Empty keys are dropped, so spreading the result keeps the defaults. */
export function section<Optional extends Shape, Required extends Shape = Record<never, never>>(
  optional: Optional,
  required?: Required,
): Value<Partial<Values<Optional>> & Values<Required>> {
  const shape: Shape = { ...required };
  for (const [key, value] of Object.entries(optional)) shape[key] = z.optional(value);
  const unknownKey = (key: string): string =>
    /[:=]/.test(key)
      ? 'is not a key. Write "key: value", with a space after the colon.'
      : `is not a key here. ${suggest(key, Object.keys(shape))}`;
  const object = z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? issue.keys.map(unknownKey).join("\n") : NO_SECTION,
  });
  const withoutEmpty = z.transform((values: Record<string, unknown>) =>
    Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)),
  );
  const schema: Value<unknown> = z.pipe(object, withoutEmpty);
  return schema as Value<Partial<Values<Optional>> & Values<Required>>;
}

/** A section whose keys the user chooses. */
export function named<T>(
  entry: Value<T>,
  description: string,
  name: z.ZodMiniType<string, string> = z.string(),
): Value<Record<string, T>> {
  const schema: Value<Record<string, T>> = z.record(name, entry, { error: NO_SECTION });
  hints.add(schema, { description });
  return schema;
}

/** For entries of `named`: a name with nothing under it is an empty section. */
export function orEmpty<T>(entry: Value<T>): Value<T> {
  return z.pipe(
    z.transform((value: unknown): unknown => value ?? {}),
    entry,
  );
}

/** A name that goes into addresses and tool names. */
export const plainName = z
  .string()
  .check(z.regex(/^[\w-]{1,64}$/, "is not a valid name. Use up to 64 letters, digits, - and _."));

/** One word stands for a list of one. Several on a line are refused: `a, b` is one value to YAML. */
export function list<T>(item: Value<T>, description: string): Value<T[]> {
  const schema: Value<T[]> = z.pipe(
    z.transform((value: unknown) =>
      typeof value === "string" && /^[^\s,;]+$/.test(value.trim()) ? [value] : value,
    ),
    z.array(item, {
      error: ({ input }) =>
        `must be a list${isSection(input) ? ", not a section" : ""}. Write [first, second].`,
    }),
  );
  hints.add(schema, { description });
  return schema;
}
