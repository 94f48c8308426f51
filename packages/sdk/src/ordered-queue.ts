/**
 * Runs steps one at a time, and runs none after a step fails. A plugin passes its events through
 * one: catch-up starts from the newest stored message, so storing a later message would hide the
 * message that failed.
 *
 * @example if (await queue.add(() => listener.message(message))) acknowledge();
 */
export class OrderedQueue {
  readonly #onFailure: (error: unknown) => void;
  #tail = Promise.resolve(true);
  #stopped = false;

  /** `onFailure` is called once, with the error of the step that failed. */
  constructor(onFailure: (error: unknown) => void) {
    this.#onFailure = onFailure;
  }

  /** Resolves with whether the step ran and succeeded. Never rejects. */
  add(step: () => unknown): Promise<boolean> {
    this.#tail = this.#tail.then(async () => {
      if (this.#stopped) return false;
      try {
        await step();
        return true;
      } catch (error) {
        this.#stopped = true;
        this.#onFailure(error);
        return false;
      }
    });
    return this.#tail;
  }

  /** Resolves once the steps added so far have run. */
  async drain(): Promise<void> {
    await this.#tail;
  }

  /** Skips the steps that have not started, and resolves once the running step has finished. */
  stop(): Promise<void> {
    this.#stopped = true;
    return this.drain();
  }
}
