/** Keeps a session open: when one ends, it opens the next as soon as the server allows. */
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "@forkline/core";
import { StoreError } from "../errors.ts";
import { type Driver, explain, loadDriver } from "./driver.ts";
import { Session, type SessionOptions } from "./session.ts";

const RECONNECT_MS = 500;

export class Connection {
  /** Emits `up` for each session after the first. */
  readonly events = new EventEmitter<{ up: [] }>().setMaxListeners(0);
  readonly #driver: Driver;
  readonly #options: SessionOptions;
  readonly #log: Logger | undefined;
  #session: Session;
  #failure: StoreError | undefined;
  #isClosed = false;

  private constructor(driver: Driver, options: SessionOptions, session: Session, log?: Logger) {
    this.#driver = driver;
    this.#options = options;
    this.#log = log;
    this.#session = this.#watched(session);
  }

  static async open(options: SessionOptions, log?: Logger): Promise<Connection> {
    const driver = await loadDriver();
    return new Connection(driver, options, await Session.open(driver, options), log);
  }

  /** The latest session. Once that has ended, its queries fail. */
  get session(): Session {
    return this.#session;
  }

  /** Why there is no session now, if there is none. */
  get failure(): StoreError | undefined {
    return this.#session.isAlive ? undefined : this.#failure;
  }

  async untilUp(signal: AbortSignal): Promise<Session> {
    while (!this.#session.isAlive) {
      await once(this.events, "up", { signal }).catch(() => signal.throwIfAborted());
    }
    return this.#session;
  }

  close(): void {
    this.#isClosed = true;
    this.#session.end(new StoreError("The database was closed."));
  }

  #watched(session: Session): Session {
    session.ended.addEventListener("abort", () => {
      this.#failure = session.ended.reason.cause;
      if (!this.#isClosed) void this.#reconnect();
    });
    return session;
  }

  async #reconnect(): Promise<void> {
    this.#log?.error({ problem: "unreachable" }, `${this.#failure?.message} Work waits meanwhile.`);
    for (await sleep(0); !this.#isClosed; await sleep(RECONNECT_MS)) {
      try {
        this.#session = this.#watched(await Session.open(this.#driver, this.#options));
      } catch (error) {
        this.#failure = explain(this.#options.url, error);
        continue;
      }
      if (this.#isClosed) return this.close();
      this.#log?.info({}, "The database can be reached again");
      return void this.events.emit("up");
    }
  }
}
