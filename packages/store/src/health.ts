/** Whether the store works. Each change is logged once, with its fix. */
import type { Logger } from "@forkline/core";
import { databaseFile } from "./database.ts";
import { isDamage, isLocked, StoreError } from "./errors.ts";
import { restoreAdvice } from "./last-backup.ts";

export interface StoreProblem {
  /** `damaged` lasts until a restart. The others end with the next write that works. */
  kind: "locked" | "unwritable" | "unreachable" | "damaged";
  message: string;
}

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : `${error}`);

export class StoreHealth {
  readonly #dataDir: string;
  readonly #log: Logger | undefined;
  #outage: StoreProblem | undefined;
  #damage: StoreProblem | undefined;

  constructor(dataDir: string, log?: Logger) {
    this.#dataDir = dataDir;
    this.#log = log;
  }

  get problem(): StoreProblem | undefined {
    return this.#damage ?? this.#outage;
  }

  /** Records that writes fail, and returns the error for those who cannot wait. */
  cannotWrite(cause: unknown): StoreError {
    const file = databaseFile(this.#dataDir);
    const kind = isLocked(cause) ? "locked" : "unwritable";
    const message = isLocked(cause)
      ? `Cannot write ${file}: the database is locked by another program. Close that program, or end its transaction.`
      : `Cannot write ${file}: ${messageOf(cause)}. Make room on its disk, and check that this user can write to it.`;
    if (this.#outage?.kind !== kind) this.#log?.error({ problem: kind }, message);
    this.#outage = { kind, message };
    return new StoreError(message, { cause });
  }

  canWrite(): void {
    if (this.#outage) this.#log?.info({}, "The database can be written again");
    this.#outage = undefined;
  }

  /** Records damage that only a backup can mend, and returns an error that names the backup. */
  damaged(cause: unknown): StoreError {
    if (!this.#damage) {
      const message = `${databaseFile(this.#dataDir)} is damaged: ${messageOf(cause)}. ${restoreAdvice(this.#dataDir)}`;
      this.#damage = { kind: "damaged", message };
      this.#log?.error({ problem: "damaged" }, message);
    }
    return new StoreError(this.#damage.message, { cause });
  }

  /** Runs a read, and records any damage that it meets. */
  watch<T>(read: () => T): T {
    try {
      return read();
    } catch (error) {
      throw isDamage(error) ? this.damaged(error) : error;
    }
  }
}
