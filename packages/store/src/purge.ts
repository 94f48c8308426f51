/** Takes what was removed out of the database's files: the search index, free pages and the log. */
import { setTimeout as sleep } from "node:timers/promises";
import type Database from "better-sqlite3";
import { isLocked, isOutage, StoreError } from "./errors.ts";
import type { SearchIndex } from "./search-index.ts";

const PATIENCE_MS = 30_000;
const RETRY_MS = 50;

/** Repeats a step, which returns false while another connection is in its way. */
async function whenUnlocked(file: string, signal: AbortSignal, step: () => boolean): Promise<void> {
  const unfinished = `The rows are removed, but traces of them may be left in ${file}`;
  for (const deadline = performance.now() + PATIENCE_MS; performance.now() < deadline; ) {
    try {
      if (step()) return;
    } catch (error) {
      if (!isOutage(error)) throw error;
      const fix = "Make room for two copies of it on its disk, and erase again.";
      if (!isLocked(error)) throw new StoreError(`${unfinished}: ${String(error)}. ${fix}`);
    }
    await sleep(RETRY_MS, undefined, { signal });
  }
  throw new StoreError(
    `${unfinished}, because another program is using it. Close that program, and erase again.`,
  );
}

function vacuum(db: Database.Database): void {
  // The copy that VACUUM works on is as large as the database, so it does not go into memory.
  db.pragma("temp_store = FILE");
  try {
    db.exec("VACUUM");
  } finally {
    db.pragma("temp_store = MEMORY");
  }
}

export async function purge(
  db: Database.Database,
  searchIndex: SearchIndex,
  signal: AbortSignal,
): Promise<void> {
  await whenUnlocked(db.name, signal, () => {
    searchIndex.empty();
    vacuum(db);
    return true;
  });
  // The first column says whether a reader has kept the log from being emptied.
  await whenUnlocked(
    db.name,
    signal,
    () => !db.pragma("wal_checkpoint(TRUNCATE)", { simple: true }),
  );
  searchIndex.refill();
}
