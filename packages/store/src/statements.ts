import type Database from "better-sqlite3";

/** Prepares each statement once. Statements give their first column only. */
export class Statements {
  readonly #db: Database.Database;
  readonly #prepared = new Map<string, Database.Statement>();

  constructor(db: Database.Database) {
    this.#db = db;
  }

  get(sql: string): Database.Statement {
    let statement = this.#prepared.get(sql);
    if (!statement) {
      statement = this.#db.prepare(sql);
      if (statement.reader) statement.pluck();
      this.#prepared.set(sql, statement);
    }
    return statement;
  }

  /** Runs `work` under the write lock. Throws `SQLITE_BUSY` at once if another program has that. */
  transaction<T>(work: () => T): T {
    return this.#within("BEGIN IMMEDIATE", work);
  }

  /** Runs many reads under one read lock, which is cheaper than a lock for each. */
  snapshot<T>(work: () => T): T {
    return this.#within("BEGIN", work);
  }

  #within<T>(begin: string, work: () => T): T {
    this.get(begin).run();
    try {
      const result = work();
      this.get("COMMIT").run();
      return result;
    } finally {
      if (this.#db.inTransaction) this.get("ROLLBACK").run();
    }
  }

  /** The documents that a query selects. */
  documents<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.get(sql)
      .all(...values)
      .map((data) => JSON.parse(String(data)));
  }
}

/** Field names come from core's types, and values are always bound. */
export function whereClause(where: object): { sql: string; values: unknown[] } {
  const conditions = Object.entries(where).map(([field, value]) =>
    Array.isArray(value) ? `"${field}" IN (${value.map(() => "?").join()})` : `"${field}" = ?`,
  );
  return { sql: conditions.join(" AND ") || "TRUE", values: Object.values(where).flat() };
}
