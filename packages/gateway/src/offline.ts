/** What a command does itself, because no gateway is running that could. */
import { Engine, type ErasedPerson, type ErasureResult, type Store } from "@forkline/core";
import { createModel, createProviders } from "@forkline/models";
import type { LoadedConfig } from "./config/types.ts";
import { createLog } from "./log.ts";
import { useProxy } from "./proxy/index.ts";

/** The engine is never started, so no channel connects and no waiting work begins. */
export async function eraseWhileStopped(
  loaded: LoadedConfig,
  store: Store,
  person: ErasedPerson,
): Promise<ErasureResult> {
  const log = createLog({ ...loaded.log, level: "error", secrets: loaded.secrets });
  await useProxy(loaded.proxy, log);
  const model = await createModel(loaded.model);
  const providers = await createProviders(loaded.providers, log);
  const engine = new Engine({ config: loaded.core, store, model, providers, accounts: [], log });
  try {
    return await engine.erase(person);
  } finally {
    await engine.stop();
  }
}
