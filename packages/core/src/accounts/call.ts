/** Calls into a plugin, which may throw or hang. */
import { type Channel, DeliveryError } from "@forkline/sdk";
import { accountOf, type Core } from "../core.ts";
import { type AccountRef, accountKey } from "../records/route.ts";
import { backOff, sleep, within } from "../support/wait.ts";

export const CALL_TIMEOUT = 30_000;
const ATTEMPTS = 4;

export const mayPass = (error: unknown): error is DeliveryError =>
  DeliveryError.is(error) && ["rate-limited", "not-sent", "unknown"].includes(error.kind);

/** For a call that is safe to repeat: waits out rate limits and short outages, then gives up. */
export async function patiently<T>(
  core: Core,
  call: () => Promise<T> | T,
  timeout = CALL_TIMEOUT,
  attempts = ATTEMPTS,
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await within(timeout, core.signal, call);
    } catch (error) {
      if (!mayPass(error) || attempt === attempts) throw error;
      await sleep(error.retryAfterMs ?? backOff(attempt), core.signal);
    }
  }
}

/** For a call that the assistant can do without: a failure is logged, and gives nothing. */
export async function tryChannel<T>(
  core: Core,
  ref: AccountRef,
  call: (api: Channel) => Promise<T> | undefined,
  { attempts = ATTEMPTS, timeout = CALL_TIMEOUT } = {},
): Promise<T | undefined> {
  const api = accountOf(core, ref)?.api;
  try {
    return api && (await patiently(core, () => call(api), timeout, attempts));
  } catch (error) {
    core.signal.throwIfAborted();
    core.log.warn({ account: accountKey(ref), error }, "A call to the platform failed");
    return undefined;
  }
}
