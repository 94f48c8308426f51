/** Caps work in flight. Those who wait take turns, so one party's many jobs starve nobody. */
export class FairLimiter {
  readonly #capacity: () => number;
  /** In the order in which the parties are served. */
  readonly #waiting = new Map<string, (() => void)[]>();
  #inFlight = 0;

  constructor(capacity: () => number) {
    this.#capacity = capacity;
  }

  async run<T>(party: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    await new Promise<void>((resolve, reject) => {
      const line = this.#waiting.get(party) ?? [];
      const leave = (): void => {
        line.splice(line.indexOf(enter), 1);
        if (line.length === 0) this.#waiting.delete(party);
        reject(signal.reason);
      };
      const enter = (): void => {
        signal.removeEventListener("abort", leave);
        resolve();
      };
      signal.addEventListener("abort", leave, { once: true });
      line.push(enter);
      this.#waiting.set(party, line);
      this.#serve();
    });
    try {
      return await work();
    } finally {
      this.#inFlight -= 1;
      this.#serve();
    }
  }

  #serve(): void {
    for (const [party, line] of this.#waiting) {
      if (this.#inFlight >= this.#capacity()) return;
      this.#inFlight += 1;
      line.shift()?.();
      this.#waiting.delete(party);
      if (line.length > 0) this.#waiting.set(party, line);
    }
  }
}
