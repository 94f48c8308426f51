/** Checks what a script or a program asks to have sent. */
import { normalAddress, whyNoTarget } from "./config/references.ts";
import type { LoadedConfig } from "./config/types.ts";

export type Checked = { to: string; problem?: undefined } | { problem: string };

/** `to` is as in a routine. `what` names the text, for the error. */
export function checkOutgoing(
  config: LoadedConfig,
  to: unknown,
  text: unknown,
  what: string,
): Checked {
  if (typeof to !== "string")
    return { problem: '"to" must be a name or channel:chat, as a string.' };
  const problem = whyNoTarget(config, to);
  if (problem) return { problem };
  if (typeof text !== "string" || !text.trim())
    return { problem: `The ${what} is empty, or no string.` };
  const limit = config.core.limits.messageCharacters;
  if (text.length > limit) {
    return {
      problem: `The ${what} has ${text.length} characters. The limit is ${limit} (limits.messageCharacters).`,
    };
  }
  return { to: normalAddress(to.trim()) };
}
