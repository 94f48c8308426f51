import { setTimeout as sleep } from "node:timers/promises";

/** The first truthy result of `look`, or undefined once the time is up or the signal has aborted. */
export async function eventually<T>(
  look: () => T,
  patienceMs: number,
  signal?: AbortSignal,
): Promise<T | undefined> {
  const deadline = performance.now() + patienceMs;
  for (;;) {
    const found = look();
    if (found) return found;
    if (performance.now() > deadline || signal?.aborted) return undefined;
    await sleep(100);
  }
}
