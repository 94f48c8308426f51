/** Lets a test wait for a state, not for a time. Whoever owns the state calls `changed`. */
export class Watch {
  readonly #waiting = new Set<() => void>();

  /** Has every waiting `until` look again. */
  changed(): void {
    for (const look of [...this.#waiting]) look();
  }

  /** Resolves with the first truthy result of `check`, now or after a change. */
  until<T>(check: () => T | undefined | null | false): Promise<T> {
    return new Promise((resolve, reject) => {
      const look = (): void => {
        try {
          const result = check();
          if (!result) return;
          resolve(result);
        } catch (error) {
          reject(error);
        }
        this.#waiting.delete(look);
      };
      this.#waiting.add(look);
      look();
    });
  }
}
