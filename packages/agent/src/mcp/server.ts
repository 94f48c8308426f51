import { join } from "node:path";
import type { Json, Logger, ToolSpec, UserTool } from "@forkline/core";
import { reasonWithCode } from "../values.ts";
import { readCache, writeCache } from "./cache.ts";
import { prefixOf, publicName } from "./names.ts";
import { withoutSecrets } from "./secrets.ts";
import type { Connection, McpServerConfig } from "./types.ts";

const FIRST_DELAY_MS = 1_000;
const LONGEST_DELAY_MS = 5 * 60_000;
/** Only a session that lasted this long resets the back-off, so a crash loop slows down. */
const STABLE_MS = 60_000;

/** One MCP server through all its sessions. Its tools stay listed while it is down. */
export class McpServer {
  readonly name: string;
  tools: UserTool[] = [];

  readonly #config: McpServerConfig;
  readonly #log: Logger;
  readonly #cacheFile: string;
  /** The session that is open or opening. */
  #connection: Connection | undefined;
  #ready: Promise<Connection> | undefined;
  #retry: NodeJS.Timeout | undefined;
  #delayMs = FIRST_DELAY_MS;
  #closed = false;
  /** Cache writes and ending sessions, in order. `close` waits for them. */
  #chores: Promise<unknown> = Promise.resolve();

  constructor(name: string, config: McpServerConfig, options: { cacheDir: string; log: Logger }) {
    this.name = name;
    this.#config = config;
    this.#log = options.log;
    this.#cacheFile = join(options.cacheDir, `${prefixOf(name)}tools.json`);
  }

  async recall(): Promise<void> {
    this.#list(await readCache(this.#cacheFile));
  }

  /** Says whether this attempt connected. After one that fails, more follow by themselves. */
  start(): Promise<boolean> {
    return this.#connect().then(Boolean, () => false);
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#retry);
    this.#endSession();
    await this.#chores;
  }

  #list(specs: ToolSpec[]): void {
    const byName = new Map(specs.map((spec) => [spec.name, spec]));
    const names = [...byName.keys()];
    const tools = [...byName].map(
      ([name, spec]): UserTool => ({
        ...spec,
        name: publicName(this.name, name, names),
        approval: "ask",
        run: (input, { signal }) => this.#call(name, input, signal),
      }),
    );
    this.tools = tools.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** A call does not wait out the back-off: someone needs the server now. */
  async #call(tool: string, input: Json, signal: AbortSignal): Promise<string> {
    const connection = await unlessAborted(this.#connect(), signal).catch((error: unknown) => {
      signal.throwIfAborted();
      throw new Error(`The MCP server "${this.name}" is down: ${this.#explain(error)}`);
    });
    return connection.call(tool, input, signal).catch((error: unknown) => {
      signal.throwIfAborted();
      throw new Error(this.#explain(error));
    });
  }

  #connect(): Promise<Connection> {
    clearTimeout(this.#retry);
    this.#ready ??= this.#openSession();
    return this.#ready;
  }

  async #openSession(): Promise<Connection> {
    const { createConnection } = await import("./connection.ts");
    if (this.#closed) throw new Error("the gateway is stopping");
    const startedAt = Date.now();
    const lost = (reason: unknown): void => {
      if (this.#connection === connection) this.#retryLater(reason, Date.now() - startedAt);
    };
    const connection = createConnection(this.#config, {
      lost,
      tools: (specs) => this.#connection === connection && this.#learn(specs),
      debug: (fields, message) => this.#log.debug({ server: this.name, ...fields }, message),
    });
    this.#connection = connection;
    await connection.open().catch((error: unknown) => {
      lost(error);
      throw error;
    });
    return connection;
  }

  #learn(specs: ToolSpec[]): void {
    const server = this.name;
    this.#list(specs);
    this.#log.info({ server, tools: this.tools.length }, "An MCP server listed its tools");
    this.#chores = this.#chores
      .then(() => writeCache(this.#cacheFile, specs))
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
    this.#delayMs = Math.min(retryInMs * 2, LONGEST_DELAY_MS);
    this.#retry = setTimeout(() => this.start(), retryInMs).unref();
    const fields = { server: this.name, reason: this.#explain(reason), retryInMs };
    this.#log.warn(fields, "An MCP server is down");
  }

  #endSession(): void {
    const connection = this.#connection;
    this.#connection = undefined;
    this.#ready = undefined;
    this.#chores = Promise.allSettled([this.#chores, connection?.close()]).then(() => undefined);
  }

  #explain(error: unknown): string {
    return withoutSecrets(reasonWithCode(error), this.#config);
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
