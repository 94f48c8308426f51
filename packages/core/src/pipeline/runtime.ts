/** Builds what decisions and loops work with, from the adapters that the gateway hands to core. */
import type { Logger } from "@forkline/sdk";
import { createLimiters } from "../agent/model/call.ts";
import { Outages } from "../agent/model/outages.ts";
import { type Account, capabilitiesOf, type LiveAccount } from "../channels/accounts.ts";
import { withStorage } from "../channels/storage.ts";
import { Activity } from "../kernel/activity.ts";
import { createCommit } from "../kernel/commit.ts";
import type { ChannelRuntime, Context, ModelRuntime, Runtime } from "../kernel/context.ts";
import { type Clock, systemClock } from "../ports/clock.ts";
import type { Media, Speech } from "../ports/media.ts";
import type { Providers } from "../ports/model.ts";
import type { Store } from "../ports/store.ts";
import type { Toolbox } from "../ports/toolbox.ts";
import { accountKey } from "../records/route.ts";

export interface Adapters extends Providers {
  store: Store;
  accounts: Account[];
  log: Logger;
  toolbox?: Toolbox;
  /** Default: only text files are read. */
  media?: Media;
  speech?: Speech;
  clock?: Clock;
  redact?: Context["redact"];
}

function startingAccount(store: Store, account: Account, since: number): LiveAccount {
  return {
    ...account,
    open: withStorage(store, account),
    health: { state: "starting", since },
    isOpening: true,
    can: capabilitiesOf(account.plugin),
  };
}

/** `context` is the part of `runtime` that can only read. */
export function createRuntime(
  adapters: Adapters,
  { config, features, events, signal }: Pick<Runtime, "config" | "features" | "events" | "signal">,
): {
  accounts: Map<string, LiveAccount>;
  context: Context;
  runtime: ChannelRuntime & ModelRuntime;
} {
  const { store, log, clock = systemClock } = adapters;
  const now = (): number => clock.now();
  const accounts = new Map(
    adapters.accounts.map((account) => [
      accountKey(account),
      startingAccount(store, account, now()),
    ]),
  );
  const context: Context = {
    store,
    config,
    now,
    accounts,
    plugins: new Map(adapters.accounts.map(({ channel, plugin }) => [channel, plugin])),
    features,
    log,
    redact: adapters.redact ?? ((text) => text),
  };
  const runtime: ChannelRuntime & ModelRuntime = {
    ...context,
    commit: createCommit(store, events, signal),
    withoutLease: () => runtime,
    peers: store.peers,
    acquire: (resource, until) => store.acquire(resource, until),
    purge: (until) => store.purge(until),
    events,
    clock,
    activity: new Activity(),
    signal,
    channelOf: (account) => accounts.get(accountKey(account))?.api,
    model: adapters.model,
    providers: adapters.providers,
    outages: new Outages(now),
    limiters: createLimiters(config),
    toolbox: adapters.toolbox ?? { tools: () => [], workers: [] },
    media: adapters.media ?? { read: async () => ({ kind: "other" }) },
    speech: adapters.speech ?? {},
  };
  return { accounts, context, runtime };
}
