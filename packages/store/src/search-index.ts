import { setImmediate as nextTick } from "node:timers/promises";
import type { Logger } from "@forkline/core";
import type Database from "better-sqlite3";
import { codeOf, isDamage, isOutage } from "./errors.ts";
import type { StoreHealth } from "./health.ts";
import type { Statements } from "./statements.ts";

const MOST_SEARCH_WORDS = 20;
const BATCH = 200;

/** The scope is indexed as one token, so a search reads only that scope's matches. */
const ROWS = `
  SELECT json_array(e.seq, hex(c.scope) || '0', e.data ->> '$.text')
  FROM entries e CROSS JOIN conversations c ON c.id = e.conversationId
  WHERE e.kind IN ('user', 'assistant')`;

/** FTS5 keeps the index `words` in several tables. */
export const isIndexTable = (name: string): boolean => /^words(_|$)/.test(name);

/** FTS5 reports an unreadable page of its settings as a plain error. */
export const isIndexDamage = (error: unknown): boolean =>
  isDamage(error) || (codeOf(error) === "SQLITE_ERROR" && /vtable|fts5 file/.test(String(error)));

/**
 * The full-text index. It is brought up to date in batches and before each search, since indexing
 * in the commit of each entry would cost more than the rest of that commit. The entries hold all
 * that it knows, so a damaged index is made anew.
 */
export class SearchIndex {
  readonly #db: Database.Database;
  readonly #sql: Statements;
  readonly #health: StoreHealth;
  readonly #log: Logger | undefined;
  /** A process that is restarted often must not let a backlog grow. */
  #added = BATCH - 1;

  constructor(db: Database.Database, sql: Statements, health: StoreHealth, log?: Logger) {
    this.#db = db;
    this.#sql = sql;
    this.#health = health;
    this.#log = log;
  }

  /** Says that entries were committed. */
  added(count: number): void {
    this.#added += count;
    if (this.#added < BATCH) return;
    this.#added = 0;
    this.#whenCurrent(() => {}).catch((error: unknown) =>
      this.#log?.warn({ error }, "The search index could not be brought up to date"),
    );
  }

  /** Says that an entry's text has changed. Call it inside that transaction. */
  changed(entryId: string): void {
    this.#index("e.id = ? AND e.seq <= ?", entryId, this.#lastIndexed());
  }

  /** Says that an entry is about to be removed. Call it inside that transaction. */
  removing(entryId: string): void {
    this.#sql
      .get("DELETE FROM words WHERE rowid = (SELECT seq FROM entries WHERE id = ?)")
      .run(entryId);
  }

  /** Drops every segment, with the words of removed entries that merging has not reached yet. */
  empty(): void {
    try {
      this.#sql.get("INSERT INTO words (words) VALUES ('delete-all')").run();
    } catch (error) {
      if (!isIndexDamage(error)) throw error;
      this.#replaceTables();
    }
  }

  /** Fills an emptied index in the background. */
  refill(): void {
    this.added(BATCH);
  }

  /** The `seq` of each entry that matches, best first. */
  async search(scope: string, words: string, limit: number): Promise<unknown[]> {
    // Each word is quoted, so nothing that a person writes is read as FTS5 syntax.
    const terms = (words.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])
      .slice(0, MOST_SEARCH_WORDS)
      .map((word) => `"${word}"`);
    if (terms.length === 0) return [];
    const query = `scope: "${Buffer.from(scope).toString("hex")}0" AND text: (${terms.join(" ")})`;
    const sql = "SELECT rowid FROM words WHERE words MATCH ? ORDER BY rank LIMIT ?";
    return this.#whenCurrent(() => this.#sql.get(sql).all(query, limit));
  }

  /** Empties the index at once, and fills it in the background. */
  rebuild(): void {
    this.#replaceTables();
    this.refill();
  }

  async #whenCurrent<T>(read: () => T): Promise<T> {
    try {
      await this.#catchUp();
      return read();
    } catch (error) {
      if (!isIndexDamage(error)) throw error;
      this.#replaceTables();
      await this.#catchUp();
      return read();
    }
  }

  /** While nothing can be written, the index stays as it is, and lacks the newest entries. */
  async #catchUp(): Promise<void> {
    try {
      while (this.#db.open && this.#sql.transaction(() => this.#indexBatch()) === BATCH) {
        await nextTick();
      }
    } catch (error) {
      if (!isOutage(error)) throw error;
    }
  }

  #indexBatch(): number {
    return this.#index(`e.seq > ? ORDER BY e.seq LIMIT ${BATCH}`, this.#lastIndexed());
  }

  #lastIndexed(): unknown {
    return this.#sql.get("SELECT max(id) FROM words_docsize").get() ?? 0;
  }

  /** The entries are read apart from the index, so that damage to them is not blamed on it. */
  #index(condition: string, ...values: unknown[]): number {
    const select = `${ROWS} AND ${condition}`;
    const rows = this.#health.watch(() => this.#sql.documents<unknown[]>(select, ...values));
    const insert = "INSERT OR REPLACE INTO words (rowid, scope, text) VALUES (?, ?, ?)";
    for (const row of rows) this.#sql.get(insert).run(...row);
    return rows.length;
  }

  /** `DROP TABLE` fails on a damaged page, so the tables are taken out of the schema by hand. */
  #replaceTables(): void {
    const db = this.#db;
    const create = this.#sql.get("SELECT sql FROM sqlite_schema WHERE name = 'words'").get();
    db.unsafeMode(true);
    try {
      this.#sql.transaction(() =>
        db.exec(`
          PRAGMA writable_schema = ON;
          DELETE FROM sqlite_schema WHERE tbl_name = 'words' OR tbl_name GLOB 'words_*';
          PRAGMA writable_schema = RESET;
          ${create}`),
      );
    } finally {
      db.pragma("writable_schema = RESET");
      db.unsafeMode(false);
    }
    this.#log?.warn({}, "The search index was damaged, and is rebuilt");
  }
}
