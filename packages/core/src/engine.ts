/**
 * Wires the loops together. A message flows one way through them:
 * plugin → inbox → access → route → queue → turn → parts → reply filter → plugin.
 */

import { once, setMaxListeners } from "node:events";
import type { RequestOutcome } from "@forkline/sdk";
import { sharedRate } from "./access/message-rate.ts";
import { type LiveAccount, untilOpened } from "./channels/accounts.ts";
import { routeFor } from "./channels/places.ts";
import { changesOf } from "./delivery/compose.ts";
import { untilDelivered } from "./delivery/status.ts";
import type { ErasureResult } from "./erasing/erase.ts";
import type { ErasedPerson } from "./erasing/person.ts";
import { FEATURES } from "./features/index.ts";
import { announce, receiveEvents } from "./kernel/commit.ts";
import type {
  ChannelRuntime,
  Context,
  DecisionContext,
  EffectRequest,
  ModelRuntime,
} from "./kernel/context.ts";
import type { OperatorResult } from "./kernel/decision.ts";
import { Events, emit } from "./kernel/events.ts";
import { commandNamed, type Feature, findHandler } from "./kernel/feature.ts";
import { Loops } from "./kernel/loops.ts";
import { watchClock } from "./pipeline/clock-watch.ts";
import { EffectLoop } from "./pipeline/effect-loop.ts";
import { handleRequest } from "./pipeline/http-requests.ts";
import { inboxItem } from "./pipeline/intake/event.ts";
import { storeAndWake } from "./pipeline/intake/store-event.ts";
import { LiveConfig } from "./pipeline/live-config.ts";
import { decideAndCommit } from "./pipeline/outside-decision.ts";
import { runAccount } from "./pipeline/run-account.ts";
import { Runner } from "./pipeline/runner.ts";
import { type Adapters, createRuntime } from "./pipeline/runtime.ts";
import { startScheduler } from "./pipeline/scheduler.ts";
import type { Config, JobConfig } from "./ports/config.ts";
import type { InboundEvent } from "./records/inputs.ts";
import type { AccountRef, Address, PersonAt } from "./records/route.ts";
import type { EffectKind, EffectResult } from "./records/waiting.ts";
import { newId } from "./support/ids.ts";
import { waitAtMost } from "./support/wait.ts";

export interface EngineOptions extends Adapters {
  config: Config;
  /** Default: all of them. */
  features?: readonly Feature[];
}

/** The start waits this long for the accounts to open. A turn then still waits for its own. */
const OPENING_TIME = 5000;
const STOPPING_TIME = 3000;

export class Engine {
  /** Reads, the config and the time, for views of what the engine is doing. */
  readonly context: Context;
  readonly events = new Events();
  readonly #runtime: ChannelRuntime & ModelRuntime;
  readonly #accounts: Map<string, LiveAccount>;
  readonly #stopping = new AbortController();
  readonly #runner: Runner;
  readonly #effects: EffectLoop;
  readonly #configuring: Loops;
  #scheduler: Loops | undefined;
  readonly #config: LiveConfig;
  #accountRuns: Promise<void>[] = [];
  #accountEnds: Promise<void>[] = [];

  constructor(options: EngineOptions) {
    const { store, features = FEATURES } = options;
    const { signal } = this.#stopping;
    setMaxListeners(0, signal);
    this.#config = new LiveConfig(options.config);
    const config = (): Config => this.#config.current;
    const made = createRuntime(options, { config, features, events: this.events, signal });
    this.#accounts = made.accounts;
    this.context = made.context;
    this.#runtime = made.runtime;
    this.#runner = new Runner(this.#runtime);
    this.#effects = new EffectLoop(this.#runtime);
    this.#configuring = new Loops(this.#runtime, () =>
      this.#config.sync(this.#runtime).then(() => false),
    );
    this.events.on("chatMoved", (move) => this.#config.addMoves([move]));
    if (store.peers) receiveEvents(store.peers, this.events);
  }

  /** Connects the accounts, and takes up what an earlier run left. No account can stop another. */
  async start(): Promise<void> {
    await this.#config.sync(this.#runtime);
    watchClock(this.#runtime, () => this.#configuring.wake("config"));
    this.#startAccounts();
    const accounts = [...this.#accounts.values()];
    await waitAtMost(OPENING_TIME, (signal) => untilOpened(this.#runtime, accounts, signal));
    const recover = async (): Promise<boolean> => {
      this.#effects.recover();
      return this.#runner.recover().then(() => false);
    };
    const recovering = new Loops(this.#runtime, recover);
    this.events.on("storeReconnected", () => {
      for (const loop of [this.#configuring, recovering]) loop.retryNow();
      this.#configuring.wake("config");
      recovering.wake("all");
    });
    this.events.on("gatewayLeft", () => this.#configuring.wake("config"));
    await recover();
    this.#scheduler = startScheduler(this.#runtime);
  }

  /** Applies a changed config from the next message on. Resolves once the store has followed. */
  configure(config: Config): Promise<void> {
    this.#config.set(config);
    this.#configuring.wake("config");
    return this.#configuring.ended();
  }

  /**
   * Starts a job, and resolves once it is stored. Returns false if its `to` leads to no chat. `id` is
   * for the job's conversation: if that exists, nothing more is started.
   */
  async runJob(name: string, job: JobConfig, id = newId()): Promise<boolean> {
    const startJob = findHandler(this.context, (feature) => feature.startJob);
    let exists = false;
    const isStarted = await decideAndCommit(this.#runtime, async (ctx) => {
      exists = (await ctx.store.get("conversations", id)) !== undefined;
      return exists ? [] : ((await startJob?.(ctx, name, { ...job, id })) ?? []);
    });
    return exists || isStarted;
  }

  /** Runs a chat command on an entry, as if a person had given it. Returns false if there is none. */
  runCommand(name: string, asked: PersonAt, entryId: string): Promise<boolean> {
    const id = newId();
    return decideAndCommit(this.#runtime, async (ctx) => {
      const action = { id, asked, route: await routeFor(ctx, asked), entryId };
      const outcome = await commandNamed(ctx, name)?.run(ctx, action, "");
      return changesOf(ctx, action, outcome ?? {});
    });
  }

  /** Has the effect loop carry out an effect, and gives its result. Works without `start`, too. */
  async runEffect<Kind extends EffectKind>(
    request: EffectRequest<Kind>,
  ): Promise<EffectResult<Kind>> {
    const results: EffectResult<Kind>[] = [];
    await decideAndCommit(this.#runtime, async ({ need }) => {
      results.unshift(await need(request));
      return [];
    });
    return results[0] as EffectResult<Kind>;
  }

  /** Erases a person whom `findPerson` has found. Resolves once no file holds a trace of them. */
  erase(person: ErasedPerson): Promise<ErasureResult> {
    return this.runEffect({ kind: "erase", input: { person } });
  }

  /** Takes an event for an account, on any gateway. Resolves once the event is stored. */
  async receive(account: AccountRef, event: InboundEvent): Promise<void> {
    await storeAndWake(this.#runtime, inboxItem(account, event, this.context.now()));
  }

  /** Decides on an operator's request, such as `retryDelivery`, and commits what it comes to. */
  async perform(
    decide: (ctx: DecisionContext) => Promise<OperatorResult>,
  ): Promise<OperatorResult> {
    let result: OperatorResult = { kind: "done", changes: [] };
    await decideAndCommit(this.#runtime, async (ctx) => {
      result = await decide(ctx);
      return result.kind === "done" ? result.changes : [];
    });
    return result;
  }

  /** Resolves once a place has no part left to deliver, or the signal has aborted. */
  delivered(at: Address, signal: AbortSignal): Promise<void> {
    return untilDelivered(this.#runtime, at, signal);
  }

  /** An account's channel, once it has opened, for the requests that the plugin serves itself. */
  channelOf(key: string): LiveAccount["api"] {
    return this.#accounts.get(key)?.api;
  }

  /** Passes an HTTP request to a configured account's plugin, and stores the events that it reports. */
  async handleRequest(key: string, request: Request): Promise<RequestOutcome> {
    const account = this.#accounts.get(key);
    if (!account) throw new Error(`There is no account ${key}`);
    return handleRequest(this.#runtime, account, request);
  }

  /** Resolves when nothing is being handled, answered or delivered. A wait for a person is no work. */
  idle(): Promise<void> {
    return this.#runtime.activity.idle();
  }

  /** Resolves when no account is left that could connect, or the engine has stopped. */
  async accountsEnded(): Promise<void> {
    const { signal } = this.#stopping;
    const haveStarted = this.#accountEnds.length === this.#accounts.size;
    await (haveStarted || signal.aborted ? Promise.all(this.#accountEnds) : once(signal, "abort"));
  }

  /** Lets sends finish, for a few seconds at most. Unfinished turns go on at the next start. */
  async stop(): Promise<void> {
    this.#stopping.abort(new Error("The gateway is stopping"));
    await Promise.all([this.#loopsEnded(), ...this.#accountRuns]);
    announce(this.#runtime, emit("gatewayLeft", {}));
  }

  /** Waits for the loops that make parts, and returns what is left of the time for stopping. */
  async #loopsEnded(): Promise<number> {
    const deadline = performance.now() + STOPPING_TIME;
    const loops = [this.#runner, this.#effects, this.#scheduler, this.#configuring];
    await waitAtMost(STOPPING_TIME, () => Promise.all(loops.map((loop) => loop?.ended())));
    return Math.max(0, deadline - performance.now());
  }

  #startAccounts(): void {
    const shared = { rate: sharedRate(this.#runtime), graceForSends: () => this.#loopsEnded() };
    for (const account of this.#accounts.values()) {
      const ends = new Promise<void>((ended) => {
        this.#accountRuns.push(runAccount(this.#runtime, account, { ...shared, ended }));
      });
      this.#accountEnds.push(ends);
    }
  }
}
