/** At most `calls` calls in any `perMs` milliseconds. */
export interface RateLimit {
  calls: number;
  perMs: number;
}

/** The state of one limit after a call was offered to it. */
export interface RateVerdict {
  allowed: boolean;
  /** How many more calls would be allowed now. */
  remaining: number;
  /** How long until the oldest counted call stops counting. */
  resetMs: number;
}

/** Counts an emulator's calls in sliding windows, one window for each key. */
export class RateLimiter {
  readonly #times = new Map<string, number[]>();

  /** Counts a call if the limit allows it. A refused call is not counted. */
  offer(key: string, { calls, perMs }: RateLimit): RateVerdict {
    const now = performance.now();
    const times = (this.#times.get(key) ?? []).filter((time) => time > now - perMs);
    const allowed = times.length < calls;
    if (allowed) times.push(now);
    this.#times.set(key, times);
    const resetMs = Math.ceil((times[0] ?? now) + perMs - now);
    return { allowed, remaining: calls - times.length, resetMs };
  }
}
