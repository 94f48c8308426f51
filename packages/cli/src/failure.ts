import { ConfigError, StoreError, ToolboxError } from "@forkline/gateway";
import { SetupError } from "@forkline/sdk";

/** What a service manager knows as EX_CONFIG: starting again will not help. */
export const BAD_CONFIG = 78;

/** An expected failure of a command. The message names the cause and the fix. */
export class Refusal extends Error {}

/** Expected failures get their message alone; only a bug gets a stack trace. */
export function exitWith(error: unknown): void {
  const isConfig =
    error instanceof ConfigError || error instanceof ToolboxError || SetupError.is(error);
  const isExpected = isConfig || error instanceof Refusal || error instanceof StoreError;
  console.error(isExpected ? error.message : error);
  process.exitCode = isConfig ? BAD_CONFIG : 1;
}
