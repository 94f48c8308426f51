export { databaseFile, lockDataDir, StoreError } from "./database.ts";
export { MIGRATIONS } from "./migrations.ts";
export { SqliteStore } from "./store.ts";
