export { databaseFile, isDataDirInUse, lockDataDir } from "./database.ts";
export { StoreError } from "./errors.ts";
export type { StoreProblem } from "./health.ts";
export { recordBackup } from "./last-backup.ts";
export { MIGRATIONS } from "./migrations/index.ts";
export { copyToPostgres } from "./postgres/copy.ts";
export { describeUrl } from "./postgres/driver.ts";
export { type PostgresOptions, PostgresStore } from "./postgres/store.ts";
export { SqliteStore } from "./store.ts";
