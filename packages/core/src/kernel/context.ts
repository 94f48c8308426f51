/**
 * What functions are handed. The type of a function's first parameter says what it can do: with a
 * `Context` it only reads, and only with a `Runtime` can it commit, call a platform or call a model.
 */
import type { Channel, ChannelPlugin, Logger, Redaction } from "@forkline/sdk";
import type { Clock } from "../ports/clock.ts";
import type { Config } from "../ports/config.ts";
import type { Media, Speech } from "../ports/media.ts";
import type { OutageMemory, Providers } from "../ports/model.ts";
import type { CommitOptions, Lease, Store, StoreReader } from "../ports/store.ts";
import type { Toolbox } from "../ports/toolbox.ts";
import type { AccountRef } from "../records/route.ts";
import type { EffectInput, EffectKind, EffectResult } from "../records/waiting.ts";
import type { PluginRegistry } from "../reply-mode/mode.ts";
import type { Limiter } from "../support/fair-limiter.ts";
import type { Activity } from "./activity.ts";
import type { Change, Events } from "./events.ts";
import type { Feature } from "./feature.ts";

/** What a channel can do. Core asks this, and never which platform it is. */
export interface Capabilities {
  /** A message can point at another. */
  quotes: boolean;
  /** The only way to reply to a message is in a thread under it. */
  threadReplies: boolean;
  /** A message can have a thread under it, and the thread's id is that message's id. */
  threadsUnderMessages: boolean;
  buttons: boolean;
  edit: boolean;
  delete: boolean;
  react: boolean;
  download: boolean;
  sendFile: boolean;
  openThread: boolean;
  renameThread: boolean;
  resolveReference: boolean;
  directChat: boolean;
  rolesOf: boolean;
  /** No platform holds the chat, so the gateway keeps each message in full. */
  selfHosted: boolean;
  /** What hints write before a command's name. */
  commandPrefix: string;
}

export interface AccountHealth {
  state: "starting" | "up" | "degraded" | "stopped";
  detail?: string;
  since: number;
}

export interface AccountInfo extends AccountRef {
  plugin: ChannelPlugin;
  /** The capabilities that need a method of the channel are false until it has opened. */
  can: Capabilities;
  /** True until the first attempt at opening the channel is over, one way or the other. */
  isOpening: boolean;
  health: AccountHealth;
}

/** Reads, the config and the time. */
export interface Context {
  store: StoreReader;
  /** The config in force now. */
  config(): Config;
  now(): number;
  /** The configured accounts, by `accountKey`. */
  accounts: ReadonlyMap<string, Readonly<AccountInfo>>;
  plugins: PluginRegistry;
  features: readonly Feature[];
  log: Logger;
  /** Takes secrets out of text from tools and providers before it is stored. */
  redact(text: string, how?: Redaction): string;
}

export interface EffectRequest<Kind extends EffectKind> {
  kind: Kind;
  input: EffectInput<Kind>;
  /** The account that has to be open for the call. */
  account?: AccountRef;
  /** Tells one decision's effects of a kind apart. Default: the input. */
  key?: string;
}

/** The context of a decision that may have to wait for a slow call. */
export interface DecisionContext extends Context {
  /**
   * Gives the stored result of an effect. If there is none yet, the decision ends here: the effect
   * is stored and carried out, and the decision then runs again from its start.
   */
  need<Kind extends EffectKind>(request: EffectRequest<Kind>): Promise<EffectResult<Kind>>;
}

export type Commit = (changes: Change[], options?: CommitOptions) => Promise<void>;

/** What a loop has. */
export interface Runtime extends Context, Pick<Store, "acquire" | "peers" | "purge"> {
  /** Inside `withLease`, this fails once the lease has ended. */
  commit: Commit;
  /** The runtime outside any lease, for work that outlives the one that is held. */
  withoutLease(): ModelRuntime;
  /** Set inside `withLease`. */
  lease?: Lease;
  events: Events;
  clock: Clock;
  activity: Activity;
  /** Aborts when the engine stops, and inside `withLease` also when the lease is lost. */
  signal: AbortSignal;
}

/** What a loop that calls platforms has. */
export interface ChannelRuntime extends Runtime {
  /** Undefined until the account has opened. */
  channelOf(account: AccountRef): Channel | undefined;
}

/** What a loop that calls the model has. */
export interface ModelRuntime extends Runtime, Providers {
  outages: OutageMemory;
  limiters: Record<"calls" | "backgroundCalls" | "fileBytes" | "backgroundFileBytes", Limiter>;
  toolbox: Toolbox;
  media: Media;
  speech: Speech;
}
