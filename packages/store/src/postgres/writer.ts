/** Sends commits in their order. Those that gather while one batch is under way form the next. */
import { type CommitOptions, Conflict, type Logger, type StoreChange } from "@forkline/core";
import { StoreError } from "../errors.ts";
import { callFor, type Outcome } from "./commit-function.ts";
import type { Connection } from "./connection.ts";
import { explain } from "./driver.ts";

const RETRY_MS = 250;

interface Pending extends CommitOptions {
  changes: StoreChange[];
  resolve(): void;
  reject(error: unknown): void;
}

function holdsItsLease(pending: Pending): boolean {
  try {
    pending.lease?.confirm?.();
    return true;
  } catch (error) {
    pending.reject(error);
    return false;
  }
}

export class Writer {
  readonly #connection: Connection;
  readonly #url: string;
  readonly #log: Logger | undefined;
  #pending: Pending[] = [];
  #flushing: Promise<void> | undefined;
  #isClosing = false;
  /** Why the server refuses writes, as when its disk is full. Ends with the next write that works. */
  failure: StoreError | undefined;

  constructor(connection: Connection, url: string, log?: Logger) {
    this.#connection = connection;
    this.#url = url;
    this.#log = log;
  }

  commit(changes: StoreChange[], options: CommitOptions = {}): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#pending.push({ ...options, changes, resolve, reject });
      this.#flushing ??= this.#flush();
    });
  }

  /** Writes what waits, if that can be done at once, and fails the rest. */
  async close(): Promise<void> {
    this.#isClosing = true;
    await this.#flushing;
  }

  async #flush(): Promise<void> {
    while (this.#pending.length > 0) {
      await new Promise(setImmediate);
      const batch = this.#pending.splice(0).filter(holdsItsLease);
      const failure = this.#connection.failure ?? (await this.#write(batch));
      if (!failure) continue;
      const waits = ({ retryUntil }: Pending): boolean =>
        !this.#isClosing && retryUntil?.aborted === false;
      for (const pending of batch) if (!waits(pending)) pending.reject(failure);
      this.#pending.unshift(...batch.filter(waits));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.#flushing = undefined;
  }

  /** Settles each commit, or returns the reason why certainly none was written. */
  async #write(batch: Pending[]): Promise<StoreError | undefined> {
    if (batch.length === 0) return undefined;
    let outcomes: Outcome[];
    try {
      outcomes = await this.#connection.session.query<Outcome>(...callFor(batch));
    } catch (error) {
      if (Object(error).severity !== undefined) return this.#refused(error);
      // The connection broke, so the batch may have been written, and must not be sent again.
      for (const pending of batch.filter(holdsItsLease)) pending.reject(error);
      return undefined;
    }
    if (this.failure && batch.some(({ changes }) => changes.length > 0)) {
      this.failure = undefined;
      this.#log?.info({}, "The database can be written again");
    }
    outcomes.forEach(({ refusal, is_conflict }, index) => {
      if (refusal === null) batch[index]?.resolve();
      else batch[index]?.reject(is_conflict ? new Conflict(refusal) : new StoreError(refusal));
    });
    return undefined;
  }

  #refused(error: unknown): StoreError {
    const failure = explain(this.#url, error);
    if (!this.failure) this.#log?.error({ problem: "unwritable" }, failure.message);
    this.failure = failure;
    return failure;
  }
}
