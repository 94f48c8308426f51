import { inspect, isDeepStrictEqual } from "node:util";
import type { Trial } from "./trial.ts";

/** One rule of the plugin contract, and the code that tests it. */
export interface Check {
  /** The behaviour that the rule asks for. */
  name: string;
  /** What the plugin's author should do if the check fails. */
  fix: string;
  /** If this fails, the checks after it would only fail for the same reason. */
  blocksLaterChecks?: boolean;
  run(trial: Trial): Promise<void>;
}

/** The plugin broke the rule. */
export class CheckFailure extends Error {}

/** The plugin does not have the capability, so the rule does not apply. */
export class NotApplicable extends Error {}

/** The rule applies, but the driver lacks a member that the check needs. */
export class DriverLacks extends Error {}

export const show = (value: unknown): string =>
  value instanceof Error
    ? `${value.name}: ${value.message}`
    : inspect(value, { depth: 3, breakLength: Infinity, compact: true, maxStringLength: 120 });

export function ensure(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new CheckFailure(otherwise);
}

export function ensureEqual(what: string, actual: unknown, wanted: unknown): void {
  ensure(
    isDeepStrictEqual(actual, wanted),
    `${what} is ${show(actual)}, and should be ${show(wanted)}.`,
  );
}

/** The host stores these values, so what JSON would lose or change is a fault. */
export function ensureJson(what: string, value: unknown): void {
  if (value === undefined || value === null || Number.isFinite(value)) return;
  if (typeof value === "string" || typeof value === "boolean") return;
  const prototype = Object.getPrototypeOf(value);
  ensure(
    Array.isArray(value) || prototype === Object.prototype || prototype === null,
    `${what} is ${show(value)}, which is not plain JSON.`,
  );
  for (const [key, member] of Object.entries(value)) ensureJson(`${what}.${key}`, member);
}

export function onlyIf(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new NotApplicable(otherwise);
}
