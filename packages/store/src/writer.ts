import type { Change, CommitOptions } from "@forkline/core";
import type Database from "better-sqlite3";
import { applyChange } from "./changes.ts";
import type { Statements } from "./statements.ts";

interface Pending {
  changes: Change[];
  resolve(): void;
  reject(error: unknown): void;
}

/**
 * Commits that are asked for in the same turn of the event loop share one transaction, and so one
 * wait for the disk. Each has a savepoint, so one that fails takes no other with it.
 */
export class Writer {
  readonly #db: Database.Database;
  readonly #sql: Statements;
  #pending: Pending[] = [];
  #mustSync = false;
  #syncs = true;

  constructor(db: Database.Database, sql: Statements) {
    this.#db = db;
    this.#sql = sql;
  }

  commit(changes: Change[], { repeatable = false }: CommitOptions = {}): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#mustSync ||= !repeatable;
      if (this.#pending.push({ changes, resolve, reject }) === 1) setImmediate(() => this.flush());
    });
  }

  flush(): void {
    const batch = this.#pending.splice(0);
    if (batch.length === 0) return;
    try {
      this.#setSync(this.#mustSync);
      this.#mustSync = false;
      this.#sql.get("BEGIN IMMEDIATE").run();
      const applied = batch.filter((pending) => this.#apply(pending));
      this.#sql.get("COMMIT").run();
      for (const { resolve } of applied) resolve();
    } catch (error) {
      for (const { reject } of batch) reject(error);
      if (this.#db.open && this.#db.inTransaction) this.#sql.get("ROLLBACK").run();
    }
  }

  #setSync(syncs: boolean): void {
    if (syncs !== this.#syncs) this.#db.exec(`PRAGMA synchronous = ${syncs ? "FULL" : "NORMAL"}`);
    this.#syncs = syncs;
  }

  #apply({ changes, reject }: Pending): boolean {
    this.#sql.get("SAVEPOINT one").run();
    try {
      for (const change of changes) applyChange(this.#sql, change);
      this.#sql.get("RELEASE one").run();
      return true;
    } catch (error) {
      // On a full disk SQLite rolls the whole transaction back by itself.
      if (!this.#db.inTransaction) throw error;
      this.#sql.get("ROLLBACK TO one").run();
      this.#sql.get("RELEASE one").run();
      reject(error);
      return false;
    }
  }
}
