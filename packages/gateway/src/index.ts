/** For the CLI and the tests. What users import is in public.ts. */
export { diagnoseModel } from "@forkline/models";
export { Redactor } from "@forkline/sdk";
export { databaseFile, lockDataDir, MIGRATIONS, SqliteStore, StoreError } from "@forkline/store";
export { ToolboxError } from "@forkline/tools";
export * from "./accounts.ts";
export { readText } from "./config/files.ts";
export * from "./config/load.ts";
export { Variables } from "./config/variables.ts";
export * from "./config/watch.ts";
export * from "./gateway.ts";
export * from "./log.ts";
export * from "./plugins/bundled.ts";
export { checkChannel } from "./plugins/check.ts";
export { importFrom } from "./plugins/importer.ts";
export * from "./plugins/load.ts";
export { startGateway } from "./plugins/serving.ts";
export { checkTools, openTools } from "./tools.ts";
