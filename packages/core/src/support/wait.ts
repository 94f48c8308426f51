/** Waits for a time, or less if the signal aborts. Never rejects. */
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

/** The wait before the nth retry, counted from 1. It grows up to a cap, with jitter. */
export const backOff = (retry: number, firstMs = 250, longestMs = 60_000, growth = 2): number =>
  Math.min(firstMs * growth ** (retry - 1), longestMs) * (0.75 + Math.random() / 4);

export class TimedOut extends Error {
  override readonly name = "TimedOut";
}

/** Rejects after `ms` or when `outer` aborts, even if the work ignores the signal that it is given. */
export async function withTimeout<T>(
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

/** Waits for work to end, well or badly, but no longer than `ms`. Never rejects. */
export async function waitAtMost(
  ms: number,
  work: (signal: AbortSignal) => Promise<unknown>,
): Promise<void> {
  await withTimeout(ms, undefined, work).catch(() => {});
}
