import { rmSync } from "node:fs";
import type {
  CommitOptions,
  Entry,
  FindOptions,
  Lease,
  Store,
  StoreChange,
  Table,
  Tables,
  Where,
} from "@forkline/core";
import type Database from "better-sqlite3";
import { codeOf, createPrivately, openDatabase, StoreError } from "./database.ts";
import { readFile } from "./files.ts";
import { Leases } from "./leases.ts";
import { SearchIndex } from "./search-index.ts";
import { Statements, whereClause } from "./statements.ts";
import { Writer } from "./writer.ts";

/** Walks up from a head. `floor` is the depth at which to stop: given, or the first compaction's. */
const PATH = `
  WITH RECURSIVE path (seq, parentId, depth, floor) AS (
    SELECT seq, parentId, depth, coalesce(:floor, keepDepth) FROM entries WHERE id = :head
    UNION ALL
    SELECT e.seq, e.parentId, e.depth, coalesce(path.floor, e.keepDepth)
    FROM path JOIN entries e ON e.id = path.parentId
    WHERE path.depth > coalesce(path.floor, 0)
  )`;

export class SqliteStore implements Store {
  readonly #db: Database.Database;
  readonly #sql: Statements;
  readonly #searchIndex: SearchIndex;
  readonly #leases = new Leases();
  readonly #writer: Writer;

  constructor(dataDir: string) {
    this.#db = openDatabase(dataDir);
    this.#sql = new Statements(this.#db);
    this.#searchIndex = new SearchIndex(this.#sql);
    this.#writer = new Writer(this.#db, this.#sql, this.#searchIndex, this.#leases);
  }

  async get<T extends Table>(table: T, id: string): Promise<Tables[T] | undefined> {
    return this.#sql.documents<Tables[T]>(`SELECT data FROM ${table} WHERE id = ?`, id)[0];
  }

  async find<T extends Table>(
    table: T,
    where: Where<T>,
    options: FindOptions = {},
  ): Promise<Tables[T][]> {
    const { sql, values } = whereClause(where);
    const direction = options.newestFirst ? "DESC" : "ASC";
    const order = `${options.by ? `${options.by} ${direction}, ` : ""}seq ${direction}`;
    // A bound limit would have SQLite plan the query again on every run.
    const limit = Math.trunc(options.limit ?? -1);
    const before = options.before === undefined ? [] : [options.before];
    const paging = before.map(() => `AND seq < (SELECT seq FROM ${table} WHERE id = ?)`).join("");
    return this.#sql.documents(
      `SELECT data FROM ${table} WHERE ${sql} ${paging} ORDER BY ${order} LIMIT ${limit}`,
      ...values,
      ...before,
    );
  }

  async count<T extends Table>(table: T, where: Where<T>): Promise<number> {
    const { sql, values } = whereClause(where);
    return Number(this.#sql.get(`SELECT count(*) FROM ${table} WHERE ${sql}`).get(...values));
  }

  async path(head: string, extent: "whole" | "context"): Promise<Entry[]> {
    const sql = `${PATH} SELECT data FROM path CROSS JOIN entries USING (seq)`;
    const entries = this.#sql.documents<Entry>(sql, { head, floor: extent === "whole" ? 0 : null });
    return entries.sort((a, b) => a.depth - b.depth);
  }

  async isAncestor(ancestor: string, of: string): Promise<boolean> {
    const floor = this.#sql.get("SELECT depth FROM entries WHERE id = ?").get(ancestor);
    const sql = `${PATH} SELECT 1 FROM path CROSS JOIN entries USING (seq) WHERE id = :ancestor`;
    return floor !== undefined && this.#sql.get(sql).get({ head: of, floor, ancestor }) === 1;
  }

  async search(scope: string, words: string, limit: number): Promise<Entry[]> {
    return this.#searchIndex.search(scope, words, limit);
  }

  async readFile(id: string): Promise<Uint8Array | undefined> {
    return readFile(this.#sql, id);
  }

  commit(changes: StoreChange[], options?: CommitOptions): Promise<void> {
    return this.#writer.commit(changes, options);
  }

  acquire(resource: string, signal: AbortSignal): Promise<Lease> {
    return this.#leases.acquire(resource, signal);
  }

  /** Writes a consistent copy to a new file, while others go on writing. */
  backup(file: string): void {
    try {
      createPrivately(file, "wx");
    } catch (error) {
      const reason =
        codeOf(error) === "EEXIST" ? "it exists already. Choose another name" : "check its folder";
      throw new StoreError(`Cannot write ${file}: ${reason}.`, { cause: error });
    }
    try {
      this.#db.prepare("VACUUM INTO ?").run(file);
    } catch (error) {
      rmSync(file, { force: true });
      throw new StoreError(`Cannot write ${file}: ${String(error)}`, { cause: error });
    }
  }

  /** What SQLite's own check finds wrong. */
  check(): string[] {
    return this.#sql
      .get("PRAGMA quick_check")
      .all()
      .map(String)
      .filter((line) => line !== "ok");
  }

  close(): void {
    this.#writer.flush();
    this.#db.close();
  }
}
