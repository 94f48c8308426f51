import { type CommitOptions, LeaseLost, type StoreChange } from "@forkline/core";
import type Database from "better-sqlite3";
import { applyChange } from "./changes.ts";
import { isDamage, isLocked, isOutage, StoreError } from "./errors.ts";
import type { StoreHealth } from "./health.ts";
import type { Leases } from "./leases.ts";
import type { Paths } from "./paths.ts";
import { isIndexDamage, type SearchIndex } from "./search-index.ts";
import type { Statements } from "./statements.ts";

/** A lock that is held for less than this is another program's ordinary write. */
const LOCK_PATIENCE_MS = 5000;
const RETRY_MS = { locked: 25, unwritable: 500 };

const isEntry = (change: StoreChange): boolean =>
  change.op === "insert" && change.table === "entries";

const changesText = (change: StoreChange): boolean =>
  change.op === "update" && change.table === "entries" && "text" in change.fields;

const removesEntry = (change: StoreChange): boolean =>
  change.op === "remove" && change.table === "entries";

const altersEntry = (change: StoreChange): boolean =>
  "table" in change && change.table === "entries" && !["insert", "expect"].includes(change.op);

interface Pending extends CommitOptions {
  changes: StoreChange[];
  resolve(): void;
  reject(error: unknown): void;
}

/** The commits that could not be written for now, and the reason. */
interface Unwritten {
  batch: Pending[];
  error: unknown;
}

/**
 * Commits that are asked for in the same turn of the event loop share one transaction, and so one
 * wait for the disk. Each has a savepoint, so one that fails takes no other with it. While nothing
 * can be written, commits wait here in their order, and the event loop goes on.
 */
export class Writer {
  readonly #db: Database.Database;
  readonly #sql: Statements;
  readonly #searchIndex: SearchIndex;
  readonly #paths: Paths;
  readonly #leases: Leases;
  readonly #health: StoreHealth;
  #pending: Pending[] = [];
  #syncs = true;
  #isFlushDue = false;
  #retry: NodeJS.Timeout | undefined;
  #failingSince: number | undefined;

  constructor(
    db: Database.Database,
    sql: Statements,
    searchIndex: SearchIndex,
    paths: Paths,
    leases: Leases,
    health: StoreHealth,
  ) {
    this.#db = db;
    this.#sql = sql;
    this.#searchIndex = searchIndex;
    this.#paths = paths;
    this.#leases = leases;
    this.#health = health;
  }

  commit(changes: StoreChange[], options: CommitOptions = {}): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#pending.push({ ...options, changes, resolve, reject });
      if (!this.#isFlushDue) setImmediate(() => this.#flush());
      this.#isFlushDue = true;
    });
  }

  /** Takes the write lock and lets it go, so that another program's lock is found while idle. */
  testLock(): void {
    if (this.#pending.length === 0) this.commit([], { repeatable: true }).catch(() => {});
  }

  /** Writes what waits, if that can be done at once, and fails the rest. */
  close(): void {
    this.#flush();
    clearTimeout(this.#retry);
    for (const { reject } of this.#pending.splice(0)) {
      reject(new StoreError("The database was closed before it could be written."));
    }
  }

  #flush(): void {
    this.#isFlushDue = false;
    clearTimeout(this.#retry);
    const batch = this.#pending.splice(0);
    if (batch.length === 0 && this.#failingSince === undefined) return;
    const unwritten = this.#write(batch);
    if (unwritten) {
      this.#retryLater(unwritten);
    } else if (this.#db.open) {
      this.#failingSince = undefined;
      this.#health.canWrite();
    }
  }

  /** The retries go on when no commit is left, so that the end of the outage is noticed. */
  #retryLater({ batch, error }: Unwritten): void {
    this.#failingSince ??= performance.now();
    const isBrief = isLocked(error) && performance.now() - this.#failingSince < LOCK_PATIENCE_MS;
    const failure = isBrief ? undefined : this.#health.cannotWrite(error);
    for (const pending of batch) {
      if (isBrief || pending.retryUntil?.aborted === false) this.#pending.push(pending);
      else pending.reject(failure);
    }
    const wait = isLocked(error) ? RETRY_MS.locked : RETRY_MS.unwritable;
    this.#retry = setTimeout(() => this.#flush(), wait);
    if (this.#pending.length === 0) this.#retry.unref();
  }

  /** Settles each commit, but for those that it returns. */
  #write(batch: Pending[]): Unwritten | undefined {
    let refusals: Map<Pending, unknown>;
    try {
      this.#setSync(batch.some(({ repeatable }) => !repeatable));
      refusals = this.#transact(batch);
    } catch (error) {
      if (batch.length > 1 && !isLocked(error)) return this.#writeEach(batch);
      if (isOutage(error)) return { batch, error };
      const failure = isDamage(error) ? this.#health.damaged(error) : error;
      for (const { reject } of batch) reject(failure);
      return undefined;
    }
    let entries = 0;
    for (const pending of batch) {
      if (refusals.has(pending)) {
        pending.reject(refusals.get(pending));
      } else {
        entries += pending.changes.filter(isEntry).length;
        pending.resolve();
      }
    }
    this.#searchIndex.added(entries);
    return undefined;
  }

  /** A commit that changes an entry's text writes to the search index, whose damage can be mended. */
  #transact(batch: Pending[]): Map<Pending, unknown> {
    const attempt = (): Map<Pending, unknown> => this.#sql.transaction(() => this.#applyAll(batch));
    try {
      return attempt();
    } catch (error) {
      const usesIndex = batch.some(({ changes }) =>
        changes.some((change) => changesText(change) || removesEntry(change)),
      );
      if (!usesIndex || !isIndexDamage(error)) throw error;
      this.#searchIndex.rebuild();
      return attempt();
    }
  }

  /** A file that does not fit on the disk, or a damaged table, must not hold up the other commits. */
  #writeEach(batch: Pending[]): Unwritten | undefined {
    const unwritten = batch.flatMap((pending) => this.#write([pending]) ?? []);
    const [first] = unwritten;
    return first && { batch: unwritten.flatMap((one) => one.batch), error: first.error };
  }

  #setSync(syncs: boolean): void {
    if (syncs !== this.#syncs) this.#db.exec(`PRAGMA synchronous = ${syncs ? "FULL" : "NORMAL"}`);
    this.#syncs = syncs;
  }

  /** Returns the error of each commit that was refused. */
  #applyAll(batch: Pending[]): Map<Pending, unknown> {
    // Only a write shows that an outage is over, so one page is written again as it is.
    if (this.#failingSince !== undefined) {
      this.#db.pragma(`user_version = ${this.#db.pragma("user_version", { simple: true })}`);
    }
    const refusals = new Map<Pending, unknown>();
    for (const pending of batch) {
      this.#sql.get("SAVEPOINT one").run();
      try {
        this.#apply(pending);
      } catch (error) {
        if (!this.#db.inTransaction || isOutage(error) || isIndexDamage(error)) throw error;
        this.#sql.get("ROLLBACK TO one").run();
        refusals.set(pending, error);
      }
      this.#sql.get("RELEASE one").run();
    }
    return refusals;
  }

  #apply({ changes, lease }: Pending): void {
    if (lease && !this.#leases.isHeld(lease)) {
      throw new LeaseLost(`The lease on ${lease.resource} has ended`);
    }
    if (changes.some(altersEntry)) this.#paths.forget();
    for (const change of changes) {
      if (removesEntry(change) && "id" in change) this.#searchIndex.removing(change.id);
      applyChange(this.#sql, change);
      if (changesText(change) && "id" in change) this.#searchIndex.changed(change.id);
    }
  }
}
