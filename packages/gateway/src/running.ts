import type { Engine } from "@forkline/core";
import type { SqliteStore } from "@forkline/store";
import type { OpenToolbox } from "@forkline/tools";
import type { LoadedConfig } from "./config/types.ts";
import type { Log } from "./log.ts";

/** The parts of a gateway that runs. */
export interface Running {
  engine: Engine;
  store: SqliteStore;
  toolbox: OpenToolbox;
  log: Log;
  /** The config in force now. */
  config(): LoadedConfig;
}
