/** Puts the store, the model, the tools, the channels and HTTP around one engine. */

import { type Account, type Clock, Engine, FEATURES, type Feature } from "@forkline/core";
import { createMedia, createSpeech } from "@forkline/media";
import { createModel, createProviders } from "@forkline/models";
import { accountsOf } from "./accounts.ts";
import { formatProblem } from "./config/problems.ts";
import type { LoadedConfig } from "./config/types.ts";
import { type ConfigStatus, statusAtStart, watchConfig } from "./config/watch.ts";
import { Health } from "./health.ts";
import { serveOnDemand } from "./http/on-demand.ts";
import { createLog, type Log } from "./log.ts";
import { takeRequests } from "./requests.ts";
import type { Gateway } from "./running.ts";
import { statusFeature } from "./status.ts";
import { openStore } from "./store.ts";
import { checkAgainstToolbox, openTools } from "./tools.ts";

export interface GatewayOptions {
  log?: Log;
  clock?: Clock;
  /** Runs these accounts in place of the config's, and no HTTP. Messages for the others wait. */
  only?: Account[];
  /** Default: all of them. */
  features?: readonly Feature[];
  /** Tools from code, written as a module exports them. */
  tools?: unknown;
}

/** Starts a gateway. If any part cannot start, those before it are closed again. */
export async function createGateway(
  loaded: LoadedConfig,
  options: GatewayOptions = {},
): Promise<Gateway> {
  const { log = createLog({ ...loaded.log, secrets: loaded.secrets }), clock, only } = options;
  const closers: (() => unknown)[] = [];
  const stop = async (): Promise<void> => {
    for (const close of closers.splice(0).reverse()) await close();
  };

  try {
    const store = await openStore(loaded, log, (close) => closers.push(close));
    const signIns = { store, onSecrets: (values: string[]) => log.addSecrets(values) };
    const toolbox = await openTools(loaded, log, signIns, () => current, options.tools);
    closers.push(() => toolbox.close());
    const check = (config: LoadedConfig): void => checkAgainstToolbox(config, loaded, toolbox);
    check(loaded);
    for (const warning of loaded.warnings) {
      log.warn({ problem: formatProblem(warning) }, "An entry of the config has no effect");
    }

    const configured = accountsOf(loaded, log);
    const accounts = only
      ? [...configured.map((account) => ({ ...account, open: undefined })), ...only]
      : configured;
    const model = await createModel(loaded.model);
    const providers = await createProviders(loaded.providers, log);
    const engine = new Engine({
      config: loaded.core,
      store,
      model,
      providers,
      toolbox,
      media: createMedia(),
      speech: createSpeech(() => current.speech ?? {}),
      accounts,
      log,
      clock,
      features: [...(options.features ?? FEATURES), statusFeature(() => gateway)],
      redact: log.redact,
    });
    const health = new Health({ engine, store, model, providers, log });
    closers.push(() => health.stop());
    let current = loaded;
    let status = statusAtStart(loaded);
    const gateway: Gateway = {
      engine,
      store,
      health,
      toolbox,
      log,
      config: () => current,
      configStatus: () => status,
      stop,
    };

    closers.push(() => engine.stop());
    if (loaded.http && !only) {
      const { serve } = await import("./http/server.ts");
      const server = await serve(gateway, loaded.http);
      gateway.url = server.url;
      gateway.link = server.link;
      closers.push(server.close);
    }
    await engine.start().catch((error: unknown) => {
      // Damage that the start runs into is reported like any other, if `/healthz` is there to do so.
      if (store.problem?.kind !== "damaged" || !gateway.url) throw error;
    });
    if (!loaded.http && !only) closers.push(await serveOnDemand(gateway));

    closers.push(takeRequests(engine));

    const onChange = (next: LoadedConfig): void => {
      current = next;
      log.addSecrets(next.secrets);
      void engine.configure(next.core);
    };
    const onRead = (next: ConfigStatus): void => {
      status = next;
      engine.events.emit("configRead", {});
    };
    closers.push(watchConfig(loaded, { log, check, onChange, onRead }));
    return gateway;
  } catch (error) {
    await stop();
    throw error;
  }
}
