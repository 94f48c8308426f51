import type { Clock } from "../ports/clock.ts";

/** Waits, or less if the signal aborts. Never rejects. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (ms <= 0 || signal?.aborted) return resolve();
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, Math.min(ms, 2 ** 31 - 1));
    signal?.addEventListener("abort", wake);
  });
}

/** Like `sleep`, on a clock. */
export function sleepUntil(clock: Clock, time: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    const wake = (): void => {
      cancel();
      signal.removeEventListener("abort", wake);
      resolve();
    };
    const cancel = clock.at(time, wake);
    signal.addEventListener("abort", wake);
  });
}

/** The wait before the nth retry, from 1. It grows up to a cap, with jitter. */
export const backOff = (retry: number, firstMs = 250, longestMs = 60_000, growth = 2): number =>
  Math.min(firstMs * growth ** (retry - 1), longestMs) * (0.75 + Math.random() / 4);

export class TimedOut extends Error {
  override readonly name = "TimedOut";
}

/** Gives up on work that hangs or is aborted, whether or not the work heeds the signal it is given. */
export async function within<T>(
  ms: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T> | T,
): Promise<T> {
  outer?.throwIfAborted();
  const controller = new AbortController();
  let giveUp: (reason: unknown) => void = () => {};
  const givenUp = new Promise<never>((_, reject) => {
    giveUp = (reason) => {
      reject(reason);
      controller.abort(reason);
    };
  });
  const follow = (): void => giveUp(outer?.reason);
  const timer = setTimeout(() => giveUp(new TimedOut(`No answer within ${ms / 1000} s`)), ms);
  outer?.addEventListener("abort", follow);
  try {
    return await Promise.race([work(controller.signal), givenUp]);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener("abort", follow);
  }
}
