import { setTimeout as sleep } from "node:timers/promises";
import { CheckFailure, show } from "./check.ts";

const POLL_MS = 5;

/** Puts a limit on every wait of one check, so that a hang is a failure that names its step. */
export class Deadline {
  readonly #ms: number;

  constructor(ms: number) {
    this.#ms = ms;
  }

  /** Runs a step. Whatever it throws becomes a `CheckFailure` with that as its `cause`. */
  async step<T>(name: string, work: () => T | Promise<T>): Promise<T> {
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      const failure = new CheckFailure(`${name} did not finish within ${this.#ms} ms.`);
      timer = setTimeout(reject, this.#ms, failure);
    });
    const done = (async () => work())().catch((cause: unknown) => {
      throw new CheckFailure(`${name} threw ${show(cause)}`, { cause });
    });
    return Promise.race([done, late]).finally(() => clearTimeout(timer));
  }

  /** Polls `look` until it gives a value, so that a driver needs no events. */
  async until<T>(
    look: () => Promise<T | undefined | false> | T | undefined | false,
    otherwise: () => string,
  ): Promise<T> {
    const end = performance.now() + this.#ms;
    for (;;) {
      const isLate = performance.now() > end;
      const found = await look();
      if (found) return found;
      if (isLate) throw new CheckFailure(`${otherwise()} (waited ${this.#ms} ms)`);
      await sleep(POLL_MS);
    }
  }
}
