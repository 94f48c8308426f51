/** The prompts. Ctrl-C at any moment throws `Cancelled`, so that set-up can end in good order. */
import * as clack from "@clack/prompts";
import type { Finding } from "@forkline/sdk";
import { wrap } from "../wrap.ts";
import { describe } from "./messages.ts";

const ERASE_TWO_LINES = "\r\x1b[A\x1b[J";

export class Cancelled extends Error {}

export async function answer<T>(prompt: Promise<T | typeof clack.CANCEL_SYMBOL>): Promise<T> {
  const value = await prompt;
  if (clack.isCancel(value)) throw new Cancelled();
  return value as T;
}

export const confirm = (message: string, initialValue: boolean): Promise<boolean> =>
  answer(clack.confirm({ message, initialValue }));

export async function askText(message: string, initialValue: string): Promise<string> {
  const validate = (typed?: string) => (typed?.trim() ? undefined : "This one is needed.");
  return (await answer(clack.text({ message, initialValue, validate }))).trim();
}

/** The first choice is the default. */
export async function choose<Key extends string>(
  message: string,
  choices: Partial<Record<Key, string>>,
): Promise<Key> {
  const options = Object.entries<string | undefined>(choices).flatMap(([value, label]) =>
    label ? { value, label } : [],
  );
  return (await answer(clack.select({ message, options }))) as Key;
}

export function show(finding: Finding): void {
  const { success, warn, error } = clack.log;
  const write = { ok: success, warning: warn, problem: error }[finding.status];
  write(wrap(describe(finding)), { spacing: 0 });
}

/**
 * Shows a line while the work runs, and swallows keys, so that a token pasted early stays off the
 * screen. Enter calls `onEnter`. Clack's spinner will not do: on Ctrl-C it exits with status 0.
 */
export async function busy<T>(message: string, work: Promise<T>, onEnter?: () => void): Promise<T> {
  const { stdin, stdout } = process;
  let onKeys = (_keys: Buffer): void => {};
  const cancelled = new Promise<never>((_, reject) => {
    onKeys = (keys) => {
      if (keys.includes("\x03")) reject(new Cancelled());
      else if (keys.includes("\r")) onEnter?.();
    };
  });
  stdin.setRawMode(true).on("data", onKeys).resume();
  const line = `${clack.S_STEP_ACTIVE}  ${message}`.slice(0, (stdout.columns || 80) - 1);
  stdout.write(`${clack.S_BAR}\n${line}`);
  try {
    return await Promise.race([work, cancelled]);
  } finally {
    stdin.off("data", onKeys).setRawMode(false).pause();
    stdout.write(ERASE_TWO_LINES);
  }
}
