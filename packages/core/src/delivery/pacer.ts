import type { Pace } from "@forkline/sdk";

export type Bucket = [key: string, pace?: Pace];

/** Token buckets and imposed waits, by key. */
export class Pacer {
  readonly #now: () => number;
  /** When each bucket will be full again. */
  readonly #fullAt = new Map<string, number>();
  readonly #heldUntil = new Map<string, number>();

  /** `now` must never go back, so it is not the wall clock. */
  constructor(now: () => number) {
    this.#now = now;
  }

  /** How long until a write to all these buckets is allowed. */
  delay(buckets: Bucket[]): number {
    const allowedAt = buckets.flatMap(([key, pace]) => [
      this.#heldUntil.get(key) ?? 0,
      pace ? (this.#fullAt.get(key) ?? 0) - (pace.burst - 1) * pace.everyMs : 0,
    ]);
    return Math.max(0, Math.max(...allowedAt) - this.#now());
  }

  take(buckets: Bucket[]): void {
    for (const [key, pace] of buckets) {
      if (!pace) continue;
      const from = Math.max(this.#fullAt.get(key) ?? 0, this.#now());
      this.#note(this.#fullAt, key, from + pace.everyMs);
    }
  }

  /** The platform has asked for a pause. */
  hold(key: string, ms: number): void {
    this.#note(this.#heldUntil, key, Math.max(this.#heldUntil.get(key) ?? 0, this.#now() + ms));
  }

  /** Notes a time, and forgets the oldest ones that have passed, so that quiet chats cost nothing. */
  #note(times: Map<string, number>, key: string, time: number): void {
    times.delete(key);
    times.set(key, time);
    for (const [oldest, until] of times) {
      if (until > this.#now()) return;
      times.delete(oldest);
    }
  }
}
