/** What `forkline status` shows: the gateway's own view, and what the store holds. */
import type { AccountHealth, Feature, Store, StoreReader } from "@forkline/core";
import { isDataDirInUse } from "@forkline/store";
import type { LoadedConfig } from "./config/types.ts";
import type { Failure } from "./health.ts";
import type { ModelState } from "./model-health.ts";
import type { Gateway } from "./running.ts";

/** What only a running gateway knows. */
export interface LiveStatus {
  pid: number;
  version: string;
  startedAt: number;
  url?: string;
  accounts: ({ account: string } & AccountHealth)[];
  models: ModelState[];
  failing: Failure[];
}

declare module "@forkline/core" {
  interface EffectKinds {
    status: { input: Record<string, never>; result: LiveStatus };
  }
}

export interface Backlog {
  /** Events that are stored and not yet handled. */
  inbox: number;
  /** Messages that wait for their turn. */
  queued: number;
  turns: number;
  /** Messages that are still to be sent or edited. */
  outbox: number;
}

/** Answers the request of `forkline status`. */
export function statusFeature(running: () => Gateway): Feature {
  const startedAt = Date.now();
  const run = async (): Promise<LiveStatus> => {
    const { engine, health, url, config } = running();
    const isEcho = config().model.provider === "echo" && !config().core.model.id.includes("/");
    const accounts = [...engine.context.accounts];
    return {
      pid: process.pid,
      version: process.env.FORKLINE_VERSION ?? "0.0.0",
      startedAt,
      url,
      accounts: accounts.map(([account, info]) => ({ account, ...info.health })),
      models: health
        .models()
        .map((model) => (isEcho && model.role === "default" ? { ...model, name: "echo" } : model)),
      failing: health.failing(),
    };
  };
  return { name: "status", effects: { status: { run } } };
}

export async function backlogOf(store: StoreReader): Promise<Backlog> {
  const effects = await store.find("effects", { state: "due" });
  const unsent = effects.filter(({ kind }) => kind === "send");
  return {
    inbox: await store.count("inbox", { state: "new" }),
    queued: await store.count("queue", {}),
    turns: await store.count("turns", {}),
    outbox: unsent.length + (await store.count("parts", { state: "due" })),
  };
}

/** Whether a gateway is running on the store that a command has opened. */
export const isGatewayRunning = async (
  { dataDir }: LoadedConfig,
  store: Store,
): Promise<boolean> =>
  store.peers ? (await store.peers.list()).length > 0 : isDataDirInUse(dataDir);
