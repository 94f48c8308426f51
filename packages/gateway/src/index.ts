/** For the CLI and the tests. What users import is in public.ts. */
export { diagnoseSpeech } from "@forkline/media";
export { diagnoseModel } from "@forkline/models";
export { Redactor } from "@forkline/sdk";
export {
  copyToPostgres,
  databaseFile,
  describeUrl,
  isDataDirInUse,
  lockDataDir,
  MIGRATIONS,
  PostgresStore,
  recordBackup,
  SqliteStore,
  StoreError,
} from "@forkline/store";
export {
  type HttpServerConfig,
  type Login,
  loadLogin,
  maySignIn,
  SavedSignIn,
  type SignIn,
  ToolboxError,
} from "@forkline/tools";
export * from "./accounts.ts";
export { flawOfDatabaseUrl } from "./config/database.ts";
export { readText } from "./config/files.ts";
export * from "./config/load.ts";
export { formatProblem } from "./config/problems.ts";
export { modelsIn } from "./config/providers.ts";
export { readProxy } from "./config/proxy.ts";
export { configSchema } from "./config/schema.ts";
export { Variables } from "./config/variables.ts";
export * from "./config/watch.ts";
export { pairingViews } from "./console/index.ts";
export * from "./gateway.ts";
export { keptToken, TOKEN_NAME } from "./http/token.ts";
export * from "./log.ts";
export type { ModelState } from "./model-health.ts";
export { eraseWhileStopped } from "./offline.ts";
export * from "./outgoing.ts";
export * from "./plugins/bundled.ts";
export { checkChannel } from "./plugins/check.ts";
export { hostIn } from "./plugins/host.ts";
export { importFrom } from "./plugins/importer.ts";
export * from "./plugins/load.ts";
export { useProxy } from "./proxy/index.ts";
export * from "./requests.ts";
export type { Gateway } from "./running.ts";
export * from "./status.ts";
export { DataDirInUse, type GatewayStore } from "./store.ts";
export { checkTools, openTools } from "./tools.ts";
