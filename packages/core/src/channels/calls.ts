/** Calls into a plugin, which may throw or hang. */
import { type Channel, DeliveryError } from "@forkline/sdk";
import type { ChannelRuntime } from "../kernel/context.ts";
import { type AccountRef, accountKey } from "../records/route.ts";
import { backOff, sleep, withTimeout } from "../support/wait.ts";

export const CALL_TIMEOUT = 30_000;

export interface RetryOptions {
  attempts?: number;
  /** The time for each attempt. */
  timeout?: number;
  retriesOn?(error: unknown): error is DeliveryError;
}

/** True if the platform took nothing and may do so later, so that any call can be made again. */
export const wasNotTaken = (error: unknown): error is DeliveryError =>
  DeliveryError.is(error) && (error.kind === "rate-limited" || error.kind === "not-sent");

/** True if a call that is safe to repeat may succeed later. */
export const isRetryable = (error: unknown): error is DeliveryError =>
  wasNotTaken(error) || (DeliveryError.is(error) && error.kind === "unknown");

/** Waits out rate limits and short outages, then gives up with the last error. */
export async function withRetry<T>(
  signal: AbortSignal,
  call: (signal: AbortSignal) => Promise<T> | T,
  { attempts = 4, timeout = CALL_TIMEOUT, retriesOn = isRetryable }: RetryOptions = {},
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await withTimeout(timeout, signal, call);
    } catch (error) {
      if (!retriesOn(error) || attempt === attempts) throw error;
      await sleep(error.retryAfterMs ?? backOff(attempt), signal);
    }
  }
}

/** For a call that the assistant can do without: a failure is logged, and gives undefined. */
export async function tryChannel<T>(
  { channelOf, signal, log }: Pick<ChannelRuntime, "channelOf" | "signal" | "log">,
  account: AccountRef,
  call: (api: Channel) => Promise<T> | undefined,
  options?: RetryOptions,
): Promise<T | undefined> {
  const api = channelOf(account);
  try {
    return api && (await withRetry(signal, () => call(api), options));
  } catch (error) {
    signal.throwIfAborted();
    log.warn({ account: accountKey(account), error }, "A call to the platform failed");
    return undefined;
  }
}
