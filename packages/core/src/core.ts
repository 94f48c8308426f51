/** The parts of a running engine, as its functions are handed them. */
import type { Channel, ChannelPlugin, Logger } from "@forkline/sdk";
import type { Feature } from "./feature.ts";
import type { Clock } from "./ports/clock.ts";
import type { Config } from "./ports/config.ts";
import type { Model } from "./ports/model.ts";
import type { StoreReader } from "./ports/store.ts";
import type { Toolbox } from "./ports/toolbox.ts";
import { type AccountRef, type Address, accountKey } from "./records/route.ts";
import type { Activity } from "./support/activity.ts";
import type { FairLimiter } from "./support/fair-limiter.ts";
import type { Journal } from "./support/journal.ts";
import type { PluginRegistry } from "./threading/mode.ts";

export interface Account extends AccountRef {
  plugin: ChannelPlugin;
  /** Left out for an account that is not to run now. What is meant for it waits in the outbox. */
  open?(): Promise<Channel>;
}

export interface Health {
  state: "starting" | "up" | "degraded" | "stopped";
  detail?: string;
  since: number;
}

export interface LiveAccount extends Account {
  /** Set once it has opened. */
  api?: Channel;
  health: Health;
}

export interface Redaction {
  /** For content, which must stay true: what merely looks like a password in an address is kept. */
  knownOnly?: boolean;
}

export interface Core {
  /** The config in force now. */
  config(): Config;
  store: StoreReader;
  journal: Journal;
  clock: Clock;
  log: Logger;
  /** Takes secrets out of text from tools and providers before it is stored. */
  redact(text: string, how?: Redaction): string;
  model: Model;
  modelCalls: FairLimiter;
  toolbox: Toolbox;
  plugins: PluginRegistry;
  accounts: ReadonlyMap<string, LiveAccount>;
  features: readonly Feature[];
  activity: Activity;
  /** Aborts when the engine stops. */
  signal: AbortSignal;
  /** Stops what a conversation is doing, and says whether it was doing anything. */
  stopTurn(conversationId: string): boolean;
  /** Resolves once the outbox has nothing left to do for a place. */
  delivered(address: Address): Promise<void>;
}

/** Undefined for an account that has left the config. */
export const accountOf = (core: Core, ref: AccountRef): LiveAccount | undefined =>
  core.accounts.get(accountKey(ref));

/** Whether a reply on this account's channel is a thread. */
export const repliesInThreads = (core: Core, ref: AccountRef): boolean =>
  core.plugins.get(ref.channel)?.threading.style === "thread";
