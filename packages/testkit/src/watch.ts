import { clearTimeout, setTimeout } from "node:timers";
import { inspect } from "node:util";

/** How long a wait may last, and what its error says when that time is over. */
export interface WaitOptions {
  /** What is awaited, such as `a message with "hello"`. Default: the source of the check. */
  what?: string;
  /** Gives the state to show in the error. Default: the last result of the check. */
  saw?: () => unknown;
  /** Default: `Watch.defaultTimeoutMs`. */
  timeoutMs?: number;
}

/** Lets a test wait for a state, not for a time. Whoever owns the state calls `changed`. */
export class Watch {
  /** The limit of each wait that sets none. A test runner's set-up file is the place to set it. */
  static defaultTimeoutMs = Number.POSITIVE_INFINITY;

  readonly #waiting = new Set<() => void>();

  /** Runs the check of every waiting `until` again. */
  changed(): void {
    for (const look of [...this.#waiting]) look();
  }

  /**
   * Resolves with the first truthy result of `check`, now or after a change. Past its time limit,
   * it rejects with a `WaitTimeout`.
   */
  until<T>(check: () => T | undefined | null | false, options: WaitOptions = {}): Promise<T> {
    const { timeoutMs = Watch.defaultTimeoutMs } = options;
    return new Promise((resolve, reject) => {
      let result: ReturnType<typeof check>;
      let timer: NodeJS.Timeout | undefined;
      const stop = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(look);
      };
      const look = (): void => {
        try {
          result = check();
          if (!result) return;
          resolve(result);
        } catch (error) {
          reject(error);
        }
        stop();
      };
      this.#waiting.add(look);
      look();
      if (!this.#waiting.has(look) || timeoutMs === Number.POSITIVE_INFINITY) return;

      // The error is made now, so that its stack leads to the line that waits.
      const timeout = new WaitTimeout(timeoutMs);
      timer = setTimeout(() => {
        stop();
        const { what = String(check), saw = () => result } = options;
        reject(timeout.describe(what, saw));
      }, timeoutMs);
    });
  }
}

/** The error of a wait that passed its time limit. */
export class WaitTimeout extends Error {
  override readonly name = "WaitTimeout";
  readonly #timeoutMs: number;

  constructor(timeoutMs: number) {
    super();
    this.#timeoutMs = timeoutMs;
  }

  /** Sets the message. A caller that knows more about the wait may call this again. */
  describe(what: string, saw: () => unknown): this {
    let state: unknown;
    try {
      state = saw();
    } catch (error) {
      state = error;
    }
    const shown = inspect(state, { depth: 4, maxStringLength: 300 });
    this.message = `Waited ${this.#timeoutMs} ms for ${what}\nSaw: ${shown}`;
    return this;
  }
}
