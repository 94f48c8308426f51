import type { Engine } from "@forkline/core";
import type { OpenToolbox } from "@forkline/tools";
import type { LoadedConfig } from "./config/types.ts";
import type { ConfigStatus } from "./config/watch.ts";
import type { Health } from "./health.ts";
import type { Log } from "./log.ts";
import type { GatewayStore } from "./store.ts";

/** The parts of a gateway that runs. */
export interface Running {
  engine: Engine;
  store: GatewayStore;
  health: Health;
  toolbox: OpenToolbox;
  log: Log;
  /** The config in force now. */
  config(): LoadedConfig;
  configStatus(): ConfigStatus;
}

export interface Gateway extends Running {
  /** Where HTTP listens, if it does. */
  url?: string;
  /** The browser app's address. It holds the token where that was generated, so never log it. */
  link?: string;
  stop(): Promise<void>;
}
