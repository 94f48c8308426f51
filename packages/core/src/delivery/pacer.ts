import type { Pace } from "@forkline/sdk";

/** Token buckets and imposed waits, by key. */
export class Pacer {
  /** When each bucket will be full again. */
  readonly #fullAt = new Map<string, number>();
  readonly #heldUntil = new Map<string, number>();

  /** How long until a write to all these buckets is allowed. */
  delay(buckets: [key: string, pace?: Pace][]): number {
    const allowedAt = buckets.flatMap(([key, pace]) => [
      this.#heldUntil.get(key) ?? 0,
      pace ? (this.#fullAt.get(key) ?? 0) - (pace.burst - 1) * pace.everyMs : 0,
    ]);
    return Math.max(...allowedAt) - performance.now();
  }

  take(buckets: [key: string, pace?: Pace][]): void {
    for (const [key, pace] of buckets) {
      if (!pace) continue;
      const from = Math.max(this.#fullAt.get(key) ?? 0, performance.now());
      note(this.#fullAt, key, from + pace.everyMs);
    }
  }

  /** The platform has asked for a pause. */
  hold(key: string, ms: number): void {
    note(this.#heldUntil, key, Math.max(this.#heldUntil.get(key) ?? 0, performance.now() + ms));
  }
}

/** Notes a time, and forgets the oldest one if it has passed, so that quiet chats cost nothing. */
function note(times: Map<string, number>, key: string, time: number): void {
  times.delete(key);
  times.set(key, time);
  for (const [oldest, until] of times) {
    if (until > performance.now()) return;
    times.delete(oldest);
  }
}
