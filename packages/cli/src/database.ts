/** How commands reach the database. A command that only reads never upgrades the file's format. */
import { closeSync, existsSync, mkdtempSync, openSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import {
  databaseFile,
  type GatewayStore,
  type LoadedConfig,
  lockDataDir,
  MIGRATIONS,
  PostgresStore,
  recordBackup,
  SqliteStore,
  StoreError,
} from "@forkline/gateway";
import { reasonOf } from "@forkline/sdk";
import Database from "better-sqlite3";

type Use<T> = (store: SqliteStore) => Promise<T> | T;

export const CURRENT_FORMAT = MIGRATIONS.length;

export function readDatabase<T>(file: string, read: (db: Database.Database) => T): T {
  const db = new Database(file, { readonly: true });
  try {
    return read(db);
  } finally {
    db.close();
  }
}

export const formatOf = (db: Database.Database): number =>
  Number(db.pragma("user_version", { simple: true }));

function hasOlderFormat(file: string): boolean {
  try {
    return readDatabase(file, formatOf) < CURRENT_FORMAT;
  } catch {
    // `SqliteStore` fails in the same way, and its error names the fix.
    return false;
  }
}

/** Writes a consistent copy in the source's own format, to a new file that only its owner reads. */
function copyDatabase(source: string, target: string): void {
  let isOurs = false;
  try {
    closeSync(openSync(target, "wx", 0o600));
    isOurs = true;
    readDatabase(source, (db) => db.prepare("VACUUM INTO ?").run(target));
  } catch (error) {
    if (isOurs) rmSync(target);
    throw new StoreError(`Cannot copy ${source} to ${target}: ${reasonOf(error)}`);
  }
}

class WriteNeeded extends Error {}

/** Runs `use` on an upgraded copy. A write throws `WriteNeeded`, and a backup is of the original. */
async function useCopy<T>(file: string, use: Use<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "forkline-read-"));
  try {
    copyDatabase(file, databaseFile(folder));
    const store = new SqliteStore(folder);
    store.commit = () => Promise.reject(new WriteNeeded());
    store.backup = (target) => {
      copyDatabase(file, target);
      recordBackup(dirname(file), target);
    };
    return await useAndClose(store, use);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function useAndClose<T>(store: SqliteStore, use: Use<T>): Promise<T> {
  try {
    return await use(store);
  } finally {
    store.close();
  }
}

/**
 * Returns undefined if no gateway has run yet, because looking must not create a database. `write`
 * upgrades an older format before `use` runs, where otherwise its first write does.
 */
export async function withStore<T>(
  { dataDir, database }: LoadedConfig,
  use: (store: GatewayStore) => Promise<T> | T,
  intent?: "write",
): Promise<T | undefined> {
  if (!database) return withSqlite(dataDir, use, intent);
  const store = await PostgresStore.forCommand(database);
  try {
    return store && (await use(store));
  } finally {
    await store?.close();
  }
}

/** Like `withStore`, for the SQLite database in a folder, whatever the config says. */
export async function withSqlite<T>(
  dataDir: string,
  use: Use<T>,
  intent?: "write",
): Promise<T | undefined> {
  const file = databaseFile(dataDir);
  if (!existsSync(file)) return undefined;
  if (!hasOlderFormat(file)) return useAndClose(new SqliteStore(dataDir), use);
  try {
    if (!intent) return await useCopy(file, use);
  } catch (error) {
    if (!(error instanceof WriteNeeded)) throw error;
  }
  const unlock = lockDataDir(dataDir);
  if (!unlock) {
    throw new StoreError(
      `An older Forkline is running on ${dataDir}. Restart it, so that it upgrades the database, and try again.`,
    );
  }
  let upgraded: SqliteStore;
  try {
    upgraded = new SqliteStore(dataDir);
  } finally {
    unlock();
  }
  return useAndClose(upgraded, use);
}

/** For a command that has something to keep, also before the first start. */
export async function withWritableStore(
  config: LoadedConfig,
  use: (store: GatewayStore) => Promise<void>,
): Promise<void> {
  if (await withStore(config, (store) => use(store).then(() => true), "write")) return;
  if (config.database) throw new StoreError("The database is empty. Start a gateway on it first.");
  await useAndClose(new SqliteStore(config.dataDir), use);
}
