/** Counts the work in hand, so that a caller can wait until there is none. */
export class Activity {
  #busy = 0;
  #waiting: (() => void)[] = [];

  async track<T>(work: Promise<T>): Promise<T> {
    this.#count(1);
    try {
      return await work;
    } finally {
      this.#count(-1);
    }
  }

  /** For use inside tracked work: the time of this wait does not count as work. */
  async rest<T>(wait: Promise<T>): Promise<T> {
    this.#count(-1);
    try {
      return await wait;
    } finally {
      this.#count(1);
    }
  }

  idle(): Promise<void> {
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      this.#count(0);
    });
  }

  #count(change: number): void {
    this.#busy += change;
    if (this.#busy > 0 || this.#waiting.length === 0) return;
    // One piece of work often hands over to the next within a tick.
    setImmediate(() => {
      if (this.#busy === 0) for (const resolve of this.#waiting.splice(0)) resolve();
    });
  }
}
