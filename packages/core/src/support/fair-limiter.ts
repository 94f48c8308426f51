interface Waiter {
  weight: number;
  enter(): void;
}

export type Limiter = Pick<FairLimiter, "run">;

/** Caps the work in flight. Waiting parties take turns, so one party's backlog starves nobody. */
export class FairLimiter {
  readonly #capacity: () => number;
  /** Each party's waiters, with the parties in the order in which they are served. */
  readonly #waiting = new Map<string, Waiter[]>();
  #inFlight = 0;

  constructor(capacity: () => number) {
    this.#capacity = capacity;
  }

  /** `weight` is the work's share of the capacity. Work heavier than the capacity runs alone. */
  async run<T>(party: string, signal: AbortSignal, work: () => Promise<T>, weight = 1): Promise<T> {
    signal.throwIfAborted();
    if (weight === 0) return work();
    await new Promise<void>((resolve, reject) => {
      const line = this.#waiting.get(party) ?? [];
      const leave = (): void => {
        line.splice(line.indexOf(waiter), 1);
        if (line.length === 0) this.#waiting.delete(party);
        reject(signal.reason);
        this.#serve();
      };
      const waiter: Waiter = {
        weight,
        enter() {
          signal.removeEventListener("abort", leave);
          resolve();
        },
      };
      signal.addEventListener("abort", leave, { once: true });
      line.push(waiter);
      this.#waiting.set(party, line);
      this.#serve();
    });
    try {
      return await work();
    } finally {
      this.#inFlight -= weight;
      this.#serve();
    }
  }

  #serve(): void {
    for (const [party, line] of this.#waiting) {
      const weight = line[0]?.weight ?? 0;
      if (this.#inFlight > 0 && this.#inFlight + weight > this.#capacity()) return;
      this.#inFlight += weight;
      line.shift()?.enter();
      this.#waiting.delete(party);
      if (line.length > 0) this.#waiting.set(party, line);
    }
  }
}
