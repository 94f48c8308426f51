import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import {
  type Json,
  type Logger,
  Redactor,
  type RunOptions,
  type Store,
  type ToolSpec,
  type UserTool,
} from "@forkline/core";
import { reasonWithCode } from "@forkline/sdk";
import { readCatalog, usableTools, writeCatalog } from "./catalog.ts";
import { prefixOf, publicName } from "./names.ts";
import { SavedSignIn } from "./oauth/saved-sign-in.ts";
import { secretsOf } from "./secrets.ts";
import {
  type Catalog,
  type Connection,
  type McpServerConfig,
  maySignIn,
  SessionExpiredError,
  SignInNeeded,
} from "./types.ts";

const FIRST_DELAY_MS = 1_000;
const MAX_DELAY_MS = 5 * 60_000;
/** Only a session that lasted this long resets the back-off, so a crash loop slows down. */
const STABLE_MS = 60_000;
/** In characters. Instructions are sent with every request. */
const MAX_INSTRUCTIONS = 8_000;

/** How often a server that needs a sign-in looks for a new one in the database. */
const SIGN_IN_POLL_MS = 1_000;

export interface ServerOptions {
  /** The folder for each MCP server's last known tools. */
  cacheDir: string;
  /** Holds the sign-ins. */
  store?: Store;
  /** Gets the tokens of a sign-in, so that they are taken out of the log and of results. */
  onSecrets?(values: string[]): void;
  log: Logger;
}

/** One MCP server through all its sessions. Its tools stay listed while it is down. */
export class McpServer {
  readonly name: string;
  tools: UserTool[] = [];
  /** What the server says about using its tools, under a heading. Empty if it says nothing. */
  instructions = "";

  readonly #config: McpServerConfig;
  readonly #log: Logger;
  readonly #redactor: Redactor;
  readonly #cacheFile: string;
  readonly #savedSignIn: SavedSignIn | undefined;
  readonly #onSecrets: ServerOptions["onSecrets"];
  #lastSecrets = "";
  /** The session that is open or opening. */
  #connection: Connection | undefined;
  #ready: Promise<Connection> | undefined;
  #retry: NodeJS.Timeout | undefined;
  #delayMs = FIRST_DELAY_MS;
  #closed = false;
  /** Cache writes and ending sessions, in order. `close` waits for them. */
  #pendingWork: Promise<unknown> = Promise.resolve();

  constructor(name: string, config: McpServerConfig, options: ServerOptions) {
    this.name = name;
    this.#config = config;
    this.#log = options.log;
    this.#redactor = new Redactor(secretsOf(config));
    this.#cacheFile = join(options.cacheDir, `${prefixOf(name)}tools.json`);
    this.#onSecrets = options.onSecrets;
    if (options.store && maySignIn(config)) {
      this.#savedSignIn = new SavedSignIn(options.store, name, config.url);
    }
  }

  /** Offers the tools that the server had when it last answered. */
  async loadCache(): Promise<void> {
    this.#offer(await readCatalog(this.#cacheFile));
  }

  /** Resolves with whether this attempt connected. A failed attempt schedules the next one. */
  start(): Promise<boolean> {
    return this.#connect().then(Boolean, () => false);
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#retry);
    this.#endSession();
    await this.#pendingWork;
  }

  #offer({ tools, instructions }: Catalog): void {
    const byName = new Map(tools.map((spec) => [spec.name, spec]));
    const names = [...byName.keys()];
    this.tools = [...byName.values()]
      .map(
        (spec): UserTool => ({
          ...spec,
          name: publicName(this.name, spec.name, names),
          approval: "ask",
          run: (input, options) => this.#call(spec, input, options),
        }),
      )
      .sort((a, b) => (a.name < b.name ? -1 : 1));

    const text = instructions?.trim() ?? "";
    const heading = `The MCP server "${this.name}" says of its tools (${prefixOf(this.name)}*):`;
    const ellipsis = text.length > MAX_INSTRUCTIONS ? "…" : "";
    this.instructions = text && `${heading}\n${text.slice(0, MAX_INSTRUCTIONS)}${ellipsis}`;
  }

  /** A call connects at once, without waiting out the back-off. */
  async #call(tool: ToolSpec, input: Json, options: RunOptions, mayRepeat = true): Promise<string> {
    const { signal } = options;
    const connection = await unlessAborted(this.#connect(), signal).catch((error: unknown) => {
      signal.throwIfAborted();
      if (error instanceof SignInNeeded) throw this.#signInError(error);
      throw new Error(`The MCP server "${this.name}" is down: ${this.#explain(error)}`);
    });
    return connection.call(tool, input, options).catch((error: unknown) => {
      signal.throwIfAborted();
      if (mayRepeat && error instanceof SessionExpiredError) {
        return this.#call(tool, input, options, false);
      }
      throw error instanceof SignInNeeded
        ? this.#signInError(error)
        : new Error(this.#explain(error));
    });
  }

  #connect(): Promise<Connection> {
    clearTimeout(this.#retry);
    this.#ready ??= this.#openSession();
    return this.#ready;
  }

  async #openSession(): Promise<Connection> {
    const { McpConnection } = await import("./connection.ts");
    if (this.#closed) throw new Error("the gateway is stopping");
    const startedAt = Date.now();
    const lost = (reason: unknown): void => {
      if (this.#connection === connection) this.#retryLater(reason, Date.now() - startedAt);
    };
    const signIn = { saved: this.#savedSignIn, onSecrets: this.#addSecrets.bind(this) };
    const connection = new McpConnection(this.#config, signIn, {
      lost,
      listed: (tools, instructions) => {
        if (this.#connection === connection) this.#onListed(tools, instructions);
      },
      debug: (text, message) =>
        this.#log.debug({ server: this.name, text: this.#redactor.redact(text) }, message),
    });
    this.#connection = connection;
    await connection.open().catch((error: unknown) => {
      lost(error);
      throw error;
    });
    return connection;
  }

  #onListed(listed: unknown[], instructions: string | undefined): void {
    const server = this.name;
    const catalog = {
      tools: usableTools(listed, (fields, message) =>
        this.#log.warn({ server, ...fields }, message),
      ),
      instructions,
    };
    this.#offer(catalog);
    this.#log.info({ server, tools: this.tools.length }, "An MCP server listed its tools");
    this.#pendingWork = this.#pendingWork
      .then(() => writeCatalog(this.#cacheFile, catalog))
      .catch((error: unknown) => {
        this.#log.warn(
          { server, reason: reasonWithCode(error) },
          "Could not keep an MCP server's tools",
        );
      });
  }

  #retryLater(reason: unknown, lastedMs: number): void {
    this.#endSession();
    const retryInMs = lastedMs > STABLE_MS ? FIRST_DELAY_MS : this.#delayMs;
    this.#delayMs = Math.min(retryInMs * 2, MAX_DELAY_MS);
    this.#retry = setTimeout(() => this.start(), retryInMs).unref();
    const fields = { server: this.name, reason: this.#explain(reason), retryInMs };
    if (reason instanceof SessionExpiredError) this.#log.debug(fields, "An MCP session expired");
    else if (reason instanceof SignInNeeded) {
      this.#log.warn({ ...fields, fix: this.#loginCommand }, "An MCP server needs a sign-in");
      this.#connectOnSignIn(this.#retry).catch(() => undefined);
    } else this.#log.warn(fields, "An MCP server is down");
  }

  /** Cuts this wait for a retry short once a person has signed in. */
  async #connectOnSignIn(retry: NodeJS.Timeout): Promise<void> {
    const token = async (): Promise<unknown> =>
      (await this.#savedSignIn?.read())?.tokens.access_token;
    const refused = await token();
    for (;;) {
      await delay(SIGN_IN_POLL_MS, undefined, { ref: false });
      if (this.#closed || this.#ready || this.#retry !== retry) return;
      if ((await token()) !== refused) return void this.start();
    }
  }

  get #loginCommand(): string {
    return `forkline mcp login ${this.name}`;
  }

  #signInError(error: SignInNeeded): Error {
    const fix = `The gateway's owner can run: ${this.#loginCommand}`;
    return new Error(
      `The MCP server "${this.name}" needs a sign-in: ${this.#explain(error)}. ${fix}`,
    );
  }

  #addSecrets(values: string[]): void {
    // Each request reports its secrets, and they change only with a new token.
    if (values.join() === this.#lastSecrets) return;
    this.#lastSecrets = values.join();
    this.#redactor.add(values);
    this.#onSecrets?.(values);
  }

  #endSession(): void {
    const connection = this.#connection;
    this.#connection = undefined;
    this.#ready = undefined;
    this.#pendingWork = Promise.allSettled([this.#pendingWork, connection?.close()]).then(
      () => undefined,
    );
  }

  /** An error can repeat the server's address, headers or environment, and the model reads errors. */
  #explain(error: unknown): string {
    return this.#redactor.redact(reasonWithCode(error));
  }
}

function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
