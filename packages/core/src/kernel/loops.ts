import type { Logger } from "@forkline/sdk";
import { Conflict, LeaseLost } from "../ports/store.ts";
import { backOff, sleep } from "../support/wait.ts";
import type { Activity } from "./activity.ts";

interface Loop {
  again: boolean;
  done?: Promise<void>;
  /** Ends the pause after a failed step. */
  pause?: AbortController;
}

/**
 * One loop for each key that has work: serial within a key, and side by side across keys. A step
 * reads its work from the store, so one that throws is simply taken again.
 */
export class Loops {
  readonly #running = new Map<string, Loop>();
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
    const loop: Loop = { again: true };
    this.#running.set(key, loop);
    loop.done = this.#env.activity.track(this.#run(key, loop));
  }

  /** Tries each failed step again now, because what made it fail has passed. */
  retryNow(): void {
    for (const { pause } of this.#running.values()) pause?.abort();
  }

  /** Resolves when this key's loop has ended, or with no key, when all have. */
  async ended(key?: string): Promise<void> {
    if (key !== undefined) return this.#running.get(key)?.done;
    while (this.#running.size > 0) {
      await Promise.all([...this.#running.values()].map((loop) => loop.done));
    }
  }

  async #run(key: string, loop: Loop): Promise<void> {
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
        const hasLostRace = error instanceof Conflict || error instanceof LeaseLost;
        if (signal.aborted || (hasLostRace && failures < 20)) continue;
        log.error({ error, key }, "A step failed, and will be tried again");
        loop.pause = new AbortController();
        await sleep(backOff(failures), AbortSignal.any([signal, loop.pause.signal]));
      }
    }
    this.#running.delete(key);
  }
}
