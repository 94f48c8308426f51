import type { Change, CommitOptions } from "@forkline/core";
import type Database from "better-sqlite3";
import { applyChange } from "./changes.ts";
import type { Statements } from "./statements.ts";
import type { Words } from "./words.ts";

const isEntry = (change: Change): boolean => change.op === "insert" && change.table === "entries";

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
  readonly #words: Words;
  #pending: Pending[] = [];
  #mustSync = false;
  #syncs = true;

  constructor(db: Database.Database, sql: Statements, words: Words) {
    this.#db = db;
    this.#sql = sql;
    this.#words = words;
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
      this.#words.added(applied.flatMap(({ changes }) => changes.filter(isEntry)).length);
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
