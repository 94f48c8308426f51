/**
 * The kinds of single value. Each reads the text that was typed, and no message repeats that text
 * unless it is a near miss of a valid word, since any value may be a secret in the wrong place.
 */

import { either, nearest } from "@forkline/core";
import { Cron } from "croner";
import * as z from "zod/mini";

/** What the JSON Schema says about a value, beyond its being text. */
export type Hint = { description?: string; accepts?: Record<string, unknown> };
export const hints = z.registry<Hint>();

export type Value<T> = z.ZodMiniType<T>;
type Refuse = (message: string) => never;

class InvalidValue extends Error {}
const refuse: Refuse = (message) => {
  throw new InvalidValue(message);
};

export function scalar<T>(hint: Hint, read: (text: string, refuse: Refuse) => T): Value<T> {
  const typed = z.string({
    error: ({ input }) =>
      input === undefined
        ? "is missing. Give it a value, in quotes if that starts with #."
        : `must be a single value, not a ${Array.isArray(input) ? "list" : "section"}. Text with ": " or brackets in it needs quotes.`,
  });
  const convert = z.transform((input: string, context) => {
    try {
      return read(input, refuse);
    } catch (error) {
      if (!(error instanceof InvalidValue)) throw error;
      context.issues.push({ code: "custom", message: error.message, input });
      return z.NEVER;
    }
  });
  const schema: Value<T> = z.pipe(typed, convert);
  hints.add(schema, hint);
  return schema;
}

const ANY_SCALAR = { type: ["string", "number", "boolean"] };

/** Text exactly as typed, which may be empty. */
export const verbatim = (description?: string): Value<string> =>
  scalar({ description, accepts: ANY_SCALAR }, (typed) => typed);

export const prose = (description?: string): Value<string> =>
  scalar({ description }, (typed) => typed.trim() || refuse("is empty. Give it a value."));

/** Reads an id, a name or a path. Refuses invisible characters, which would change its meaning. */
export function readExact(typed: string): string {
  const text = typed.trim();
  if (!text) refuse("is empty. Give it a value, or remove the key.");
  if (/^[“”„‘’]/.test(text)) refuse('is in curly quotes. Use straight ones (").');
  if (/\p{Cf}/u.test(text)) refuse("holds an invisible character. Type it again.");
  return text;
}

export const exact = (description?: string): Value<string> =>
  scalar({ description, accepts: ANY_SCALAR }, readExact);

export const secret = (description: string): Value<string> =>
  scalar({ description, accepts: ANY_SCALAR }, (typed) => {
    const text = readExact(typed);
    if (/^(\$[A-Z]+_[A-Z_]+|%[A-Z_]+%)$/.test(text)) refuse("a variable is written ${NAME}.");
    return text;
  });

export const flag = (description?: string): Value<boolean> =>
  scalar({ description, accepts: { type: "boolean" } }, (typed) => {
    if (/^(true|yes|on|1)$/i.test(typed.trim())) return true;
    if (/^(false|no|off|0)$/i.test(typed.trim())) return false;
    return refuse("must be true or false.");
  });

export function choice<const T extends string>(
  words: readonly T[],
  description?: string,
): Value<T> {
  // YAML 1.1 tools write `off` as `false`.
  const hasOff = words.some((word) => word === "off");
  return scalar({ description, accepts: { enum: hasOff ? [...words, false] : words } }, (typed) => {
    const text = typed.normalize("NFKC").trim().toLowerCase();
    const found = words.find((word) => word === (text === "false" ? "off" : text));
    if (found) return found;
    const meant = nearest(text, words);
    const advice = meant ? `, not ${JSON.stringify(text)}. Did you mean "${meant}"?` : ".";
    return refuse(`must be ${either(words)}${advice}`);
  });
}

export function whole(description: string, minimum = 1, maximum?: number): Value<number> {
  return scalar({ description, accepts: { type: "integer", minimum, maximum } }, (typed) => {
    const value = /^\+?\d+(_\d+)*$/.test(typed.trim()) ? Number(typed.replaceAll("_", "")) : -1;
    if (value >= minimum && value <= (maximum ?? Number.MAX_SAFE_INTEGER)) return value;
    const range = maximum ? `from ${minimum} to ${maximum}` : `of ${minimum} or more`;
    return refuse(`must be a whole number ${range}, in digits with no commas, points or units.`);
  });
}

export const decimal = (description: string): Value<number> =>
  scalar({ description, accepts: { type: "number" } }, (typed) =>
    /^[-+]?\d+(\.\d+)?$/.test(typed.trim())
      ? Number(typed)
      : refuse("must be a number, such as 20 or 0.5."),
  );

export function address(
  description: string,
  schemes: readonly string[] = ["http", "https"],
): Value<string> {
  return scalar({ description }, (typed) => {
    const text = readExact(typed);
    const starts = schemes.map((scheme) => `${scheme}://`);
    const valid = starts.some((start) => text.toLowerCase().startsWith(start));
    if (valid && URL.canParse(text) && !/\s/.test(text)) return text;
    return refuse(`must be an address that starts with ${either(starts)}.`);
  });
}

export const timeZone = (description: string): Value<string> =>
  scalar({ description }, (typed) => {
    const timeZone = typed.trim();
    try {
      return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
    } catch {
      const meant = nearest(timeZone, Intl.supportedValuesOf("timeZone"));
      const advice = meant
        ? `Did you mean "${meant}"?`
        : "Use a name such as Europe/Berlin or UTC.";
      return refuse(`is not a time zone. ${advice}`);
    }
  });

export const cronLine = (description: string): Value<string> =>
  scalar({ description }, (typed) => {
    const line = typed.trim().replace(/\s+/g, " ");
    const form = 'Write minute, hour, day, month and weekday, such as "0 8 * * 1-5".';
    // Croner takes anything with a colon for a date.
    if (line.includes(":")) refuse(`is not a cron line. ${form}`);
    let next: Date | null;
    try {
      next = new Cron(line).nextRun();
    } catch {
      return refuse(`is not a cron line, or a field is out of range. ${form}`);
    }
    return next ? line : refuse("never comes due. Check the day and the month.");
  });
