/** Opens the database file, and brings its format up to date. */
import { closeSync, existsSync, mkdirSync, openSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";
import { codeOf, isDamage, StoreError } from "./errors.ts";
import { recordBackup, restoreAdvice } from "./last-backup.ts";
import { MIGRATIONS, type Migration } from "./migrations/index.ts";

export const databaseFile = (dataDir: string): string => join(dataDir, "forkline.db");

/** Makes the file readable by its owner only. SQLite gives its side files the same mode. */
export function createPrivately(file: string, flags = "a"): void {
  closeSync(openSync(file, flags, 0o600));
}

/** The first connection loads the native code. A failure there is no fault of the data directory. */
function loadSqlite(): void {
  try {
    new Database(":memory:").close();
  } catch (error) {
    throw new StoreError(
      `Node ${process.versions.node} cannot load SQLite, which is missing or was built for another Node or machine. Run \`npm rebuild better-sqlite3\` where Forkline is installed, with install scripts allowed. In a clone, delete node_modules and run \`npm start\`.`,
      { cause: error },
    );
  }
}

function migrate(db: Database.Database, file: string, migrations: Migration[]): void {
  const version = (): number => Number(db.pragma("user_version", { simple: true }));
  const found = version();
  if (found > migrations.length) {
    throw new StoreError(
      `${file} has format ${found}, and this Forkline knows formats up to ${migrations.length}. It was left untouched. Upgrade Forkline, or restore a backup.`,
    );
  }
  db.pragma("journal_mode = WAL");
  db.pragma("synchronous = FULL");
  // A savepoint keeps its undo log in a temporary file otherwise.
  db.pragma("temp_store = MEMORY");
  if (found === migrations.length) return;
  if (found > 0) {
    const copy = `${file}.format-${found}.bak`;
    rmSync(copy, { force: true });
    createPrivately(copy);
    db.prepare("VACUUM INTO ?").run(copy);
    recordBackup(dirname(file), copy);
  }
  db.transaction(() => {
    // Read again under the write lock: a command may be opening the same file.
    for (const step of migrations.slice(version())) {
      if (typeof step === "string") db.exec(step);
      else step(db);
    }
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}

export function openDatabase(dataDir: string, migrations = MIGRATIONS): Database.Database {
  loadSqlite();
  const file = databaseFile(dataDir);
  let db: Database.Database | undefined;
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    // Closing any descriptor of a file drops all of this process's locks on it.
    if (!existsSync(file)) createPrivately(file);
    db = new Database(file);
    migrate(db, file, migrations);
    // SQLite would wait for a lock on the event loop. The writer waits with timers.
    db.pragma("busy_timeout = 0");
    return db;
  } catch (error) {
    db?.close();
    if (error instanceof StoreError || !(error instanceof Error)) throw error;
    const fix = isDamage(error)
      ? restoreAdvice(dataDir)
      : "Check that dataDir is a folder that this user can write to, on a disk with room.";
    throw new StoreError(`Cannot open ${file}: ${error.message}. ${fix}`, { cause: error });
  }
}

/** Whether a gateway holds the data directory. Looking does not claim it. */
export function isDataDirInUse(dataDir: string): boolean {
  const file = join(dataDir, "gateway.lock");
  if (!existsSync(file)) return false;
  const lock = new Database(file, { readonly: true, timeout: 0 });
  try {
    lock.pragma("user_version");
    return false;
  } catch (error) {
    if (codeOf(error) === "SQLITE_BUSY") return true;
    throw error;
  } finally {
    lock.close();
  }
}

/**
 * Claims the data directory for this process, or gives nothing if another has it. The claim is a
 * file lock, which the operating system drops when the process dies.
 */
export function lockDataDir(dataDir: string): (() => void) | undefined {
  loadSqlite();
  const file = join(dataDir, "gateway.lock");
  let lock: Database.Database | undefined;
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    if (!existsSync(file)) createPrivately(file);
    // The wait outlasts a look by `isDataDirInUse`.
    const held = new Database(file, { timeout: 100 });
    lock = held;
    held.pragma("journal_mode = MEMORY");
    held.exec("BEGIN EXCLUSIVE");
    return () => held.close();
  } catch (error) {
    lock?.close();
    if (codeOf(error) === "SQLITE_BUSY") return undefined;
    const reason = error instanceof Error ? error.message : String(error);
    throw new StoreError(
      `Cannot use ${dataDir}: ${reason}. Set dataDir to a folder that this user can write to.`,
      { cause: error },
    );
  }
}
