import { closeSync, openSync, writeSync } from "node:fs";
import Database from "better-sqlite3";

/** Zeroes one page of a table in a closed database: its last of that type, or else its root. */
export function zeroPage(file: string, table: string, type = "leaf"): void {
  const db = new Database(file);
  const { pgoffset, pgsize } = db
    .prepare<[string, string], { pgoffset: number; pgsize: number }>(
      "SELECT pgoffset, pgsize FROM dbstat WHERE name = ? ORDER BY pagetype = ? DESC, path DESC",
    )
    .get(table, type) ?? { pgoffset: 0, pgsize: 0 };
  db.close();
  if (pgsize === 0) throw new Error(`${table} has no pages`);
  const descriptor = openSync(file, "r+");
  writeSync(descriptor, Buffer.alloc(pgsize), 0, pgsize, pgoffset);
  closeSync(descriptor);
}
