export { databaseFile, isDataDirInUse, lockDataDir } from "./database.ts";
export { StoreError } from "./errors.ts";
export { recordBackup } from "./last-backup.ts";
export { MIGRATIONS } from "./migrations/index.ts";
export { SqliteStore } from "./store.ts";
