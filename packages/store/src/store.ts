import { rmSync } from "node:fs";
import type {
  CommitOptions,
  Entry,
  FindOptions,
  Lease,
  Logger,
  Store,
  StoreChange,
  Table,
  Tables,
  Where,
} from "@forkline/core";
import type Database from "better-sqlite3";
import { createPrivately, databaseFile, openDatabase } from "./database.ts";
import { codeOf, StoreError } from "./errors.ts";
import { readFile } from "./files.ts";
import { StoreHealth, type StoreProblem } from "./health.ts";
import { recordBackup } from "./last-backup.ts";
import { Leases } from "./leases.ts";
import { damagedTables } from "./page-scan.ts";
import { Paths } from "./paths.ts";
import { purge } from "./purge.ts";
import { isIndexTable, SearchIndex } from "./search-index.ts";
import { Statements, whereClause } from "./statements.ts";
import { Writer } from "./writer.ts";

const MOST_FINDINGS = 100;

/** Walks up from `:of` to the depth of `:ancestor`, and looks for it there. */
const IS_ANCESTOR = `
  WITH RECURSIVE path (id, parentId, depth) AS (
    SELECT id, parentId, depth FROM entries WHERE id = :of
    UNION ALL
    SELECT e.id, e.parentId, e.depth FROM path JOIN entries e ON e.id = path.parentId
    WHERE path.depth > (SELECT depth FROM entries WHERE id = :ancestor)
  )
  SELECT 1 FROM path WHERE id = :ancestor`;

export class SqliteStore implements Store {
  readonly #db: Database.Database;
  readonly #sql: Statements;
  readonly #searchIndex: SearchIndex;
  readonly #paths: Paths;
  readonly #leases = new Leases();
  readonly #writer: Writer;
  readonly #health: StoreHealth;
  readonly #dataDir: string;

  /** `log` is told when the store begins to fail, and when it works again. */
  constructor(dataDir: string, log?: Logger) {
    this.#dataDir = dataDir;
    this.#db = openDatabase(dataDir);
    this.#sql = new Statements(this.#db);
    this.#health = new StoreHealth(dataDir, log);
    this.#searchIndex = new SearchIndex(this.#db, this.#sql, this.#health, log);
    this.#paths = new Paths(this.#sql);
    this.#writer = new Writer(
      this.#db,
      this.#sql,
      this.#searchIndex,
      this.#paths,
      this.#leases,
      this.#health,
    );
  }

  /** Why the store is failing now, if it is. */
  get problem(): StoreProblem | undefined {
    return this.#health.problem;
  }

  /** Has `problem` show another program's lock even if nothing is being written. Does not wait. */
  testLock(): void {
    this.#writer.testLock();
  }

  async get<T extends Table>(table: T, id: string): Promise<Tables[T] | undefined> {
    return this.#documents<Tables[T]>(`SELECT data FROM ${table} WHERE id = ?`, id)[0];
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
    return this.#documents(
      `SELECT data FROM ${table} WHERE ${sql} ${paging} ORDER BY ${order} LIMIT ${limit}`,
      ...values,
      ...before,
    );
  }

  async count<T extends Table>(table: T, where: Where<T>): Promise<number> {
    const { sql, values } = whereClause(where);
    return Number(this.#value(`SELECT count(*) FROM ${table} WHERE ${sql}`, ...values));
  }

  async path(head: string, extent: "whole" | "context"): Promise<Entry[]> {
    return this.#health.watch(() => this.#paths.read(head, extent));
  }

  async isAncestor(ancestor: string, of: string): Promise<boolean> {
    return this.#value(IS_ANCESTOR, { ancestor, of }) === 1;
  }

  async search(scope: string, words: string, limit: number): Promise<Entry[]> {
    const found = await this.#searchIndex.search(scope, words, limit);
    return found.flatMap((seq) =>
      this.#documents<Entry>("SELECT data FROM entries WHERE seq = ?", seq),
    );
  }

  async readFile(id: string): Promise<Uint8Array | undefined> {
    return this.#health.watch(() => readFile(this.#sql, id));
  }

  commit(changes: StoreChange[], options?: CommitOptions): Promise<void> {
    return this.#writer.commit(changes, options);
  }

  acquire(resource: string, signal: AbortSignal): Promise<Lease> {
    return this.#leases.acquire(resource, signal);
  }

  purge(signal: AbortSignal): Promise<void> {
    return purge(this.#db, this.#searchIndex, signal);
  }

  /** All rows of a table in their order, `size` at a time. */
  *pagesOf(table: Table, size: number): Generator<{ id: string }[]> {
    const sql = `SELECT '[' || seq || ',' || data || ']' FROM ${table} WHERE seq > ? ORDER BY seq LIMIT ${size}`;
    const after = (seq = 0): [number, { id: string }][] => this.#documents(sql, seq);
    for (let page = after(); page.length > 0; page = after(page.at(-1)?.[0])) {
      yield page.map(([, row]) => row);
    }
  }

  fileIds(): string[] {
    return this.#sql.get("SELECT id FROM files").all() as string[];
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
    recordBackup(this.#dataDir, file);
  }

  /** What SQLite's own check finds wrong. The pages of a replaced search index are only unused. */
  check(): string[] {
    return this.#sql
      .get("PRAGMA quick_check(1000000)")
      .all()
      .flatMap((finding) => String(finding).split("\n"))
      .filter((line) => !/^ok$|^\*\*\* in database|never used$/.test(line))
      .slice(0, MOST_FINDINGS);
  }

  /** Reads every page, a few at a time, so that damage is known before a person runs into it. */
  async scan(): Promise<void> {
    const tables = await damagedTables(databaseFile(this.#dataDir), () => this.#db.open);
    const lost = tables.filter((table) => !isIndexTable(table));
    if (lost.length > 0) this.#health.damaged(`a page of ${lost.join(" and ")} cannot be read`);
    else if (tables.length > 0) this.#searchIndex.rebuild();
  }

  close(): void {
    this.#writer.close();
    this.#db.close();
  }

  #documents<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.#health.watch(() => this.#sql.documents<Row>(sql, ...values));
  }

  #value(sql: string, ...values: unknown[]): unknown {
    return this.#health.watch(() => this.#sql.get(sql).get(...values));
  }
}
