import { setTimeout as sleep } from "node:timers/promises";
import { Breach, show } from "./check.ts";

const POLL_MS = 5;

/** Puts a limit on every wait of one check, so that a hang is a failure that names its step. */
export class Deadline {
  readonly #ms: number;

  constructor(ms: number) {
    this.#ms = ms;
  }

  /** Runs a step. Whatever it throws becomes a `Breach` with that as its `cause`. */
  async step<T>(name: string, work: () => T | Promise<T>): Promise<T> {
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      const breach = new Breach(`${name} did not finish within ${this.#ms} ms.`);
      timer = setTimeout(reject, this.#ms, breach);
    });
    const done = (async () => work())().catch((cause: unknown) => {
      throw new Breach(`${name} threw ${show(cause)}`, { cause });
    });
    return Promise.race([done, late]).finally(() => clearTimeout(timer));
  }

  /** Looks until there is something to find. It polls, so that a driver needs no events. */
  async until<T>(
    look: () => Promise<T | undefined | false> | T | undefined | false,
    otherwise: () => string,
  ): Promise<T> {
    const end = performance.now() + this.#ms;
    for (;;) {
      const isLate = performance.now() > end;
      const found = await look();
      if (found) return found;
      if (isLate) throw new Breach(`${otherwise()} (waited ${this.#ms} ms)`);
      await sleep(POLL_MS);
    }
  }
}
