import type { Entry } from "@forkline/core";
import type { Statements } from "./statements.ts";

const MOST_SEARCH_WORDS = 20;
const BATCH = 200;

/** The scope is indexed as one token, so a search reads only that scope's matches. */
const INDEX = `
  INSERT OR REPLACE INTO words (rowid, scope, text)
  SELECT e.seq, hex(c.scope) || '0', e.data ->> '$.text'
  FROM entries e CROSS JOIN conversations c ON c.id = e.conversationId
  WHERE e.kind IN ('user', 'assistant')`;
const LAST_INDEXED = "coalesce((SELECT max(id) FROM words_docsize), 0)";

/**
 * The full-text index. It is brought up to date in batches and before each search, since indexing
 * in the commit of each entry would cost more than the rest of that commit.
 */
export class SearchIndex {
  readonly #sql: Statements;
  /** A process that is restarted often must not let a backlog grow. */
  #added = BATCH - 1;

  constructor(sql: Statements) {
    this.#sql = sql;
  }

  /** Says that entries were added. Call it inside their transaction. */
  added(count: number): void {
    this.#added += count;
    if (this.#added >= BATCH) this.#catchUp();
  }

  /** Says that an entry's text has changed. Call it inside that transaction. */
  changed(entryId: string): void {
    this.#sql.get(`${INDEX} AND e.id = ? AND e.seq <= ${LAST_INDEXED}`).run(entryId);
  }

  search(scope: string, words: string, limit: number): Entry[] {
    // Each word is quoted, so nothing that a person writes is read as FTS5 syntax.
    const terms = (words.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])
      .slice(0, MOST_SEARCH_WORDS)
      .map((word) => `"${word}"`);
    if (terms.length === 0) return [];
    this.#catchUp();
    const query = `scope: "${Buffer.from(scope).toString("hex")}0" AND text: (${terms.join(" ")})`;
    const sql =
      "SELECT data FROM words JOIN entries ON seq = words.rowid WHERE words MATCH ? ORDER BY rank LIMIT ?";
    return this.#sql.documents(sql, query, limit);
  }

  #catchUp(): void {
    this.#sql.get(`${INDEX} AND e.seq > ${LAST_INDEXED}`).run();
    this.#added = 0;
  }
}
