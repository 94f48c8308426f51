/** Looks for unreadable pages. SQLite's own check would hold the event loop for the whole file. */
import { setImmediate as nextTick } from "node:timers/promises";
import Database from "better-sqlite3";
import { isDamage } from "./errors.ts";

const PAGES_AT_ONCE = 200;

/** The names of the tables that have a damaged page, in their rows or in an index. */
export async function damagedTables(file: string, goesOn: () => boolean): Promise<string[]> {
  // A connection can do nothing else while it iterates, so the scan has its own.
  const db = new Database(file, { readonly: true, timeout: 0 });
  const damaged = new Set<string>();
  let pages = 0;
  try {
    const trees = db
      .prepare<[], [string, string]>("SELECT name, tbl_name FROM sqlite_schema WHERE rootpage > 0")
      .raw()
      .all();
    const pageTypes = db.prepare("SELECT pagetype FROM dbstat WHERE name = ?").pluck();
    for (const [tree, table] of trees) {
      try {
        for (const type of pageTypes.iterate(tree)) {
          if (type === "corrupted") damaged.add(table);
          if (++pages % PAGES_AT_ONCE === 0) await nextTick();
          if (!goesOn()) return [];
        }
      } catch (error) {
        if (!isDamage(error)) throw error;
        damaged.add(table);
      }
    }
    return [...damaged];
  } finally {
    db.close();
  }
}
