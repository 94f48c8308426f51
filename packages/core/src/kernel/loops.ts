import type { Logger } from "@forkline/sdk";
import { Conflict } from "../ports/store.ts";
import { backOff, sleep } from "../support/wait.ts";
import type { Activity } from "./activity.ts";

/**
 * One loop for each key that has work: serial within a key, and side by side across keys. A step
 * reads its work from the store, so one that throws is simply taken again.
 */
export class Loops {
  readonly #running = new Map<string, { again: boolean; done?: Promise<void> }>();
  readonly #env: { log: Logger; activity: Activity; signal: AbortSignal };
  readonly #step: (key: string) => Promise<boolean>;

  /** `step` returns true if there may be more to do. */
  constructor(
    env: { log: Logger; activity: Activity; signal: AbortSignal },
    step: (key: string) => Promise<boolean>,
  ) {
    this.#env = env;
    this.#step = step;
  }

  wake(key: string): void {
    const running = this.#running.get(key);
    if (running) {
      running.again = true;
      return;
    }
    const loop: { again: boolean; done?: Promise<void> } = { again: true };
    this.#running.set(key, loop);
    loop.done = this.#env.activity.track(this.#run(key, loop));
  }

  /** Resolves when this key's loop has ended, or with no key, when all have. */
  async ended(key?: string): Promise<void> {
    if (key !== undefined) return this.#running.get(key)?.done;
    while (this.#running.size > 0) {
      await Promise.all([...this.#running.values()].map((loop) => loop.done));
    }
  }

  async #run(key: string, loop: { again: boolean }): Promise<void> {
    const { log, signal } = this.#env;
    let failures = 0;
    while (loop.again && !signal.aborted) {
      loop.again = false;
      try {
        if (await this.#step(key)) loop.again = true;
        failures = 0;
      } catch (error) {
        loop.again = true;
        failures += 1;
        if (signal.aborted || (error instanceof Conflict && failures < 20)) continue;
        log.error({ error, key }, "A step failed, and will be tried again");
        await sleep(backOff(failures), signal);
      }
    }
    this.#running.delete(key);
  }
}
