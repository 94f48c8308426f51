/** Opens the store that the config names. */
import type { Logger, Store } from "@forkline/core";
import {
  lockDataDir,
  PostgresStore,
  SqliteStore,
  StoreError,
  type StoreProblem,
} from "@forkline/store";
import type { LoadedConfig } from "./config/types.ts";

/** A store as a gateway sees it. */
export interface GatewayStore extends Store {
  /** Why the store is failing now, if it is. */
  readonly problem: StoreProblem | undefined;
  testLock?(): void;
  /** Where several gateways run: a value that all must agree on. The first to offer one decides it. */
  agreeOn?(name: string, offer: string): Promise<string>;
}

/** Another process runs a gateway on the same data. */
export class DataDirInUse extends StoreError {
  readonly code = "DATA_DIR_IN_USE";
  constructor(dataDir: string) {
    super(`Another Forkline is running on ${dataDir}. Stop it, or give this one its own dataDir.`);
  }
}

/** `onOpened` is given a function that closes each thing that has been opened. */
export async function openStore(
  { database, dataDir }: LoadedConfig,
  log: Logger,
  onOpened: (close: () => unknown) => void,
): Promise<GatewayStore> {
  if (database) {
    const shared = await PostgresStore.forGateway(database, log);
    onOpened(() => shared.close());
    return shared;
  }
  const unlock = lockDataDir(dataDir);
  if (!unlock) throw new DataDirInUse(dataDir);
  onOpened(unlock);
  const store = new SqliteStore(dataDir, log);
  onOpened(() => store.close());
  store.scan().catch((error: unknown) => log.warn({ error }, "Could not check the database"));
  return store;
}
