export { databaseFile, lockDataDir, StoreError } from "./database.ts";
export { SqliteStore } from "./store.ts";
