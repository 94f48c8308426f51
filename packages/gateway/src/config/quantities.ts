import { scalar, type Value } from "./values.ts";

const DAY = 86_400_000;
const MOST_DAYS = 36_500;
const TIME_UNITS: [RegExp, number][] = [
  [/^(ms|milliseconds?)$/i, 1],
  [/^(s|secs?|seconds?)$/i, 1000],
  // A lone capital M is left out: it may mean months.
  [/^m$/, 60_000],
  [/^(mins?|minutes?)$/i, 60_000],
  [/^(h|hrs?|hours?)$/i, 3_600_000],
  [/^(d|days?)$/i, DAY],
  [/^(w|weeks?)$/i, 7 * DAY],
];
const AMOUNT = /(\d+(?:\.\d+)?)\s*([a-z]+)\s*/gi;

/** Node's timers fire at once when they are set for longer than this. */
export const LONGEST_TIMER_DAYS = 24;

/** Gives NaN for text that is no time. */
function milliseconds(typed: string): number {
  let total = 0;
  const rest = typed.trim().replace(AMOUNT, (_, amount: string, unit: string) => {
    total += Number(amount) * (TIME_UNITS.find(([name]) => name.test(unit))?.[1] ?? Number.NaN);
    return "";
  });
  return rest ? Number.NaN : total;
}

function timeValue(
  description: string,
  read: (typed: string) => number,
  wanted: string,
  mostDays = MOST_DAYS,
): Value<number> {
  return scalar({ description }, (typed, refuse) => {
    const total = read(typed);
    if (!(total >= 1)) refuse(`must be ${wanted}`);
    return total > mostDays * DAY ? refuse(`must be ${mostDays}d or less.`) : Math.round(total);
  });
}

/** `90m`, `1h30m` or `7 days`, in milliseconds. */
export function duration(description: string, mostDays?: number): Value<number> {
  const wanted = "a time above zero with its unit, such as 30s, 10m, 2h or 7d.";
  return timeValue(description, milliseconds, wanted, mostDays);
}

/** A duration that people think of in months, so that `6m` must not be taken for six minutes. */
export function longDuration(description: string): Value<number> {
  const read = (typed: string): number =>
    /\d\s*m\b/.test(typed) ? Number.NaN : milliseconds(typed);
  const wanted = "a time in hours, days or weeks, such as 12h, 30d or 4w. Six months is 180d.";
  return timeValue(description, read, wanted);
}

/** `20MB` or `512 KiB`, in bytes. A kilobyte is 1024 bytes. */
export function size(description: string): Value<number> {
  return scalar({ description, accepts: { type: ["string", "integer"] } }, (typed, refuse) => {
    const form = /^(\d+(?:\.\d+(?=\s*[kmg]))?)\s*(?:([kmg])(?:i?b)?|b|bytes)?$/;
    const [, amount, unit = " "] = form.exec(typed.trim().toLowerCase()) ?? [];
    const bytes = Math.round(Number(amount) * 1024 ** " kmg".indexOf(unit));
    return bytes >= 1 && Number.isSafeInteger(bytes)
      ? bytes
      : refuse("must be a size above zero, such as 500KB or 20MB.");
  });
}
