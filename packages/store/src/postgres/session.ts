/**
 * One unbroken stay on the server. Leases are advisory locks of the main connection, and commits go
 * through that same connection. So a gateway that has lost its leases cannot commit: that is the fence.
 * When any connection breaks, the whole session ends.
 */
import { setMaxListeners } from "node:events";
import { LeaseLost } from "@forkline/core";
import type pg from "pg";
import { codeOf } from "../errors.ts";
import { DEFINE_FUNCTIONS, EVENT_CHANNEL } from "./commit-function.ts";
import { checkServer, clientOptions, type Driver, explain } from "./driver.ts";

export interface SessionOptions {
  url: string;
  /** The server ends a session that has been silent for this long. */
  takeoverMs: number;
  /** What `pg_stat_activity` calls the main connection. */
  applicationName: string;
  onMessage(text: string): void;
}

const READ_CONNECTIONS = 4;
const HEARTBEATS_IN_A_TAKEOVER = 8;
/** A session gives itself up well before the server may, so that a late send has time to arrive. */
const TRUSTED_SHARE = 0.75;

/** True for an error that the query itself has caused, and that leaves the connection usable. */
const isQueryError = (error: unknown): boolean =>
  Object(error).severity !== undefined && !/^(08|25006|28|3D|53300|57P)/.test(codeOf(error));

export class Session {
  readonly #options: SessionOptions;
  readonly #main: pg.Client;
  /** Apart from the main one, because a server that waits to write a notification ignores timeouts. */
  readonly #listening: pg.Client;
  readonly #readers: pg.Pool;
  readonly #ending = new AbortController();
  readonly #statementNames = new Map<string, string>();
  /** For each of the two fixed connections, when its latest answered query was made. */
  readonly #heardAt = new Map<pg.Client, number>();
  /** The main connection's latest query. Each waits for the one before. */
  #latest: Promise<unknown> = Promise.resolve();
  #heartbeat: NodeJS.Timeout | undefined;
  #isConnected = false;

  private constructor({ Client, Pool }: Driver, options: SessionOptions) {
    const config = clientOptions(options.url);
    this.#options = options;
    this.#main = new Client(config).on("error", (error) => this.end(error));
    this.#listening = new Client(config).on("error", (error) => this.end(error));
    // The pool replaces an idle connection that breaks.
    this.#readers = new Pool({ ...config, max: READ_CONNECTIONS }).on("error", () => {});
    setMaxListeners(0, this.ended);
  }

  static async open(driver: Driver, options: SessionOptions): Promise<Session> {
    const session = new Session(driver, options);
    await session.#whileAlive(session.#connect()).catch((error: unknown) => {
      session.end(error);
      throw session.ended.reason.cause;
    });
    return session;
  }

  /** Aborts with a `LeaseLost`, whose cause is a `StoreError` that explains it. */
  get ended(): AbortSignal {
    return this.#ending.signal;
  }

  /** False once the server may have ended the session. After a freeze, only the clock can tell. */
  get isAlive(): boolean {
    const silentMs = performance.now() - Math.min(...this.#heardAt.values());
    if (silentMs > this.#options.takeoverMs * TRUSTED_SHARE) {
      this.end(new Error(`no word from it for ${Math.round(silentMs / 1000)} s`));
    }
    return !this.ended.aborted;
  }

  /** Runs a query on the main connection, after those that were asked for before. */
  query<Row>(sql: string, values: unknown[] = []): Promise<Row[]> {
    const rows = this.#latest.then(() => this.#run<Row>(this.#main, sql, values));
    this.#latest = rows.catch(() => {});
    return rows;
  }

  read<Row>(sql: string, values: unknown[]): Promise<Row[]> {
    return this.#run(this.#readers, sql, values);
  }

  /** Closes the connections, which frees the leases. */
  end(cause: unknown): void {
    if (this.ended.aborted) return;
    const explained = explain(this.#options.url, cause);
    this.#ending.abort(new LeaseLost(explained.message, { cause: explained }));
    clearInterval(this.#heartbeat);
    for (const one of [this.#main, this.#listening, this.#readers]) one.end().catch(() => {});
  }

  async #connect(): Promise<void> {
    const { url, takeoverMs, applicationName, onMessage } = this.#options;
    const [main, listening] = [this.#main, this.#listening];
    const timeouts = `SET idle_session_timeout = ${takeoverMs}; SET tcp_user_timeout = ${takeoverMs}`;
    for (const client of [main, listening]) this.#heardAt.set(client, performance.now());
    this.#heartbeat = setInterval(() => this.#beat(), takeoverMs / HEARTBEATS_IN_A_TAKEOVER);
    await Promise.all([main.connect(), listening.connect()]);
    await checkServer(main, url);
    await listening.query(`${timeouts}; LISTEN ${EVENT_CHANNEL}`);
    await main.query(`${timeouts}; SET default_transaction_isolation = 'read committed';
      SET application_name = ${main.escapeLiteral(applicationName)}; ${DEFINE_FUNCTIONS}`);
    const { rows } = await main.query("SELECT pg_backend_pid() AS pid");
    listening.on("notification", ({ processId, payload = "" }) => {
      if (processId !== rows[0].pid) onMessage(payload);
    });
    this.#isConnected = true;
  }

  #beat(): void {
    if (!this.isAlive || !this.#isConnected) return;
    this.query("SELECT").catch(() => {});
    this.#run(this.#listening, "SELECT", []).catch(() => {});
  }

  async #run<Row>(on: pg.Client | pg.Pool, text: string, values: unknown[]): Promise<Row[]> {
    if (!this.isAlive) throw this.ended.reason.cause;
    const name = this.#statementNames.get(text) ?? `forkline_${this.#statementNames.size}`;
    this.#statementNames.set(text, name);
    const askedAt = performance.now();
    try {
      const { rows } = await this.#whileAlive(on.query({ name, text, values }));
      if (on !== this.#readers) this.#heardAt.set(on as pg.Client, askedAt);
      return rows;
    } catch (error) {
      if (isQueryError(error)) throw error;
      this.end(error);
      throw this.ended.reason.cause;
    }
  }

  /** A connection that a network has dropped silently would keep its query waiting for good. */
  #whileAlive<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.ended.addEventListener("abort", reject);
      work.then(resolve, reject).finally(() => this.ended.removeEventListener("abort", reject));
    });
  }
}
