export { databaseFile, lockDataDir, StoreError } from "./database.ts";
export { MIGRATIONS } from "./migrations/index.ts";
export { SqliteStore } from "./store.ts";
