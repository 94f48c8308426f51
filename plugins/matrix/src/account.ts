import type { Logger, PluginStorage } from "@forkline/sdk";
import type { Api } from "./api.ts";
import type { Settings } from "./config.ts";
import type { Directory } from "./directory.ts";
import type { Keys } from "./encryption/keys.ts";

/** What the parts of one account's channel share. */
export interface Account {
  settings: Settings;
  log: Logger;
  storage: PluginStorage;
  api: Api;
  directory: Directory;
  keys: Keys;
}
