export { databaseFile, lockDataDir } from "./database.ts";
export { StoreError } from "./errors.ts";
export type { StoreProblem } from "./health.ts";
export { MIGRATIONS } from "./migrations/index.ts";
export { SqliteStore } from "./store.ts";
