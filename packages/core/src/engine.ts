/**
 * Wires the loops together. A message flows one way through them:
 * plugin → inbox → access → route → queue → turn → parts → reply filter → plugin.
 */
import { setMaxListeners } from "node:events";
import type { Logger } from "@forkline/sdk";
import { supervise } from "./accounts/supervisor.ts";
import type { Account, Core, LiveAccount } from "./core.ts";
import { Outbox } from "./delivery/outbox.ts";
import { gather } from "./feature.ts";
import { FEATURES } from "./features.ts";
import { Inbox } from "./intake/inbox.ts";
import { startConfiguredJob } from "./jobs/routines.ts";
import { type Clock, systemClock } from "./ports/clock.ts";
import type { Config, JobConfig } from "./ports/config.ts";
import type { Model } from "./ports/model.ts";
import { Conflict, type Store, update } from "./ports/store.ts";
import type { Toolbox } from "./ports/toolbox.ts";
import { accountKey } from "./records/route.ts";
import { Activity } from "./support/activity.ts";
import { FairLimiter } from "./support/fair-limiter.ts";
import { Journal } from "./support/journal.ts";
import type { Loops } from "./support/loops.ts";
import { within } from "./support/wait.ts";
import { startScheduler } from "./timers/scheduler.ts";
import { PROBLEM_SLOT } from "./turns/run.ts";
import { Runner } from "./turns/runner.ts";

export interface EngineOptions {
  config: Config;
  store: Store;
  model: Model;
  accounts: Account[];
  log: Logger;
  toolbox?: Toolbox;
  clock?: Clock;
  redact?(text: string): string;
}

/** Unfinished turns wait this long for the accounts to open, so that they can stream. */
const OPENING_TIME = 5000;
const STOPPING_TIME = 3000;

export class Engine {
  readonly core: Core;
  readonly #stopping = new AbortController();
  /** Connections close last, since some platforms send through them. */
  readonly #connections = new AbortController();
  readonly #inbox: Inbox;
  readonly #runner: Runner;
  readonly #outbox: Outbox;
  #config: Config;
  #supervisors: Promise<void>[] = [];
  #scheduler: Loops | undefined;

  constructor(options: EngineOptions) {
    const { store, model, log, clock = systemClock, redact = (text) => text } = options;
    const health = { state: "starting", since: clock.now() } as const;
    setMaxListeners(0, this.#stopping.signal, this.#connections.signal);
    this.#config = options.config;
    this.core = {
      config: () => this.#config,
      store,
      journal: new Journal(store),
      clock,
      log,
      redact,
      model,
      modelCalls: new FairLimiter(() => this.#config.limits.modelCallsInFlight),
      toolbox: options.toolbox ?? { tools: () => [], workers: [] },
      plugins: new Map(options.accounts.map(({ channel, plugin }) => [channel, plugin])),
      accounts: new Map(
        options.accounts.map((account) => [accountKey(account), { ...account, health }]),
      ),
      features: FEATURES,
      activity: new Activity(),
      signal: this.#stopping.signal,
      stopTurn: (conversationId) => this.#runner.stop(conversationId),
      delivered: (address) => this.#outbox.delivered(address),
    };
    this.#outbox = new Outbox(this.core);
    this.#inbox = new Inbox(this.core, (chat) => this.#outbox.receipts(chat));
    this.#runner = new Runner(this.core);
  }

  /** Takes up what an earlier run left, and connects the accounts. None that fails stops another. */
  async start(): Promise<void> {
    await this.#outbox.recover();
    await this.configure(this.#config);
    const opened = [...this.core.accounts.values()].map((account) => this.#supervise(account));
    await within(OPENING_TIME, undefined, () => Promise.all(opened)).catch(() => {});
    await this.#runner.recover();
    this.#scheduler = startScheduler(this.core);
  }

  /** Applies a changed config from the next message on. */
  async configure(config: Config): Promise<void> {
    this.#config = config;
    await this.core.journal.commit(
      await gather(this.core, (feature) => feature.configure?.(this.core)),
    );
  }

  /** Starts a background fork, and says whether its `to` led to a chat. It is stored by then. */
  async runJob(name: string, job: JobConfig): Promise<boolean> {
    const changes = await startConfiguredJob(this.core, name, job);
    try {
      await this.core.journal.commit(changes ?? []);
      return changes !== undefined;
    } catch (error) {
      // Something else has just made the place's home.
      if (error instanceof Conflict) return this.runJob(name, job);
      throw error;
    }
  }

  /** Calls back whenever a person is told that their turn has failed. */
  onProblem(listener: () => void): void {
    this.core.journal.on("parts", ({ slot }) => slot === PROBLEM_SLOT && listener());
  }

  /** Tries a failed delivery again, and says whether there was one. */
  async retryDelivery(partId: string): Promise<boolean> {
    const part = await this.core.store.get("parts", partId);
    if (part?.state !== "failed") return false;
    await this.core.journal.commit([
      update("parts", partId, { state: "due", failure: undefined, placeKey: part.placeKey }),
    ]);
    return true;
  }

  /** Resolves when nothing is being handled, answered or delivered. A wait for a person is no work. */
  idle(): Promise<void> {
    return this.core.activity.idle();
  }

  /** Resolves when no account is left that could connect: each has met a fatal cause, or we stop. */
  async accountsEnded(): Promise<void> {
    await Promise.all(this.#supervisors);
  }

  /** Lets sends finish, for a few seconds at most. Unfinished turns go on at the next start. */
  async stop(): Promise<void> {
    const deadline = performance.now() + STOPPING_TIME;
    const left = (): number => Math.max(0, deadline - performance.now());
    this.#stopping.abort(new Error("The gateway is stopping"));
    const loops = [this.#inbox.ended(), this.#runner.ended(), this.#scheduler?.ended()];
    await within(left(), undefined, () => Promise.all(loops)).catch(() => {});
    await this.#outbox.stop(left());
    this.#connections.abort();
    await this.accountsEnded();
  }

  /** Resolves once the account has had its first try at opening. */
  #supervise(account: LiveAccount): Promise<void> {
    const { activity, log } = this.core;
    const inBackground = (work: Promise<void>): void => {
      activity
        .track(work)
        .catch((error: unknown) => log.error({ error }, "Could not read the store"));
    };
    return new Promise((tried) => {
      const supervisor = supervise(this.core, account, this.#connections.signal, {
        tried,
        opened: () => inBackground(this.#outbox.wake()),
        connected: () => inBackground(this.#inbox.connected(account)),
        message: (message) => activity.track(this.#inbox.message(account, message)),
        press: (press) => activity.track(this.#inbox.press(account, press)),
      });
      this.#supervisors.push(supervisor.finally(tried));
    });
  }
}
