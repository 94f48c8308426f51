import { type CommitOptions, type Lease, LeaseLost, type StoreChange } from "@forkline/core";
import type Database from "better-sqlite3";
import { applyChange } from "./changes.ts";
import type { Leases } from "./leases.ts";
import type { SearchIndex } from "./search-index.ts";
import type { Statements } from "./statements.ts";

const isEntry = (change: StoreChange): boolean =>
  change.op === "insert" && change.table === "entries";

interface Pending {
  changes: StoreChange[];
  lease?: Lease;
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
  readonly #searchIndex: SearchIndex;
  readonly #leases: Leases;
  #pending: Pending[] = [];
  #mustSync = false;
  #syncs = true;

  constructor(db: Database.Database, sql: Statements, searchIndex: SearchIndex, leases: Leases) {
    this.#db = db;
    this.#sql = sql;
    this.#searchIndex = searchIndex;
    this.#leases = leases;
  }

  commit(changes: StoreChange[], { repeatable = false, lease }: CommitOptions = {}): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#mustSync ||= !repeatable;
      if (this.#pending.push({ changes, lease, resolve, reject }) === 1)
        setImmediate(() => this.flush());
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
      this.#searchIndex.added(applied.flatMap(({ changes }) => changes.filter(isEntry)).length);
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

  #apply({ changes, lease, reject }: Pending): boolean {
    if (lease && !this.#leases.isHeld(lease)) {
      reject(new LeaseLost(`The lease on ${lease.resource} has ended`));
      return false;
    }
    this.#sql.get("SAVEPOINT one").run();
    try {
      for (const change of changes) {
        applyChange(this.#sql, change);
        if (change.op === "update" && change.table === "entries" && "text" in change.fields) {
          this.#searchIndex.changed(change.id);
        }
      }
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
