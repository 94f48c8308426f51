import { setTimeout as delay } from "node:timers/promises";
import type { Json, RunOptions, ToolSpec } from "@forkline/core";
import { isRecord, reasonWithCode } from "@forkline/sdk";
import {
  type Client,
  ProtocolError,
  SdkHttpError,
  type Tool,
  type Transport,
} from "@modelcontextprotocol/client";
import * as z from "zod/mini";
import { connectClient } from "./handshake.ts";
import type { SignInAccess } from "./oauth/signed-fetch.ts";
import { filesOfResult, textOfResult } from "./results.ts";
import { createTransport } from "./transport.ts";
import {
  type Connection,
  type ConnectionEvents,
  type McpServerConfig,
  SessionExpiredError,
} from "./types.ts";

/** Long enough for `npx` to fetch a server on its first run. */
const OPEN_TIMEOUT_MS = 60_000;
const PING_TIMEOUT_MS = 5_000;
/** Core bounds a call through its signal, so the SDK's own limit is set out of reach. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;
const RESUBSCRIBE_MS = { first: 1_000, longest: 60_000 };
const MAX_PAGES = 100;

/** The SDK's own schema for a page rejects all of its tools if one is faulty. */
const TOOLS_PAGE = z.object({ tools: z.array(z.unknown()), nextCursor: z.nullish(z.string()) });

export class McpConnection implements Connection {
  readonly #config: McpServerConfig;
  readonly #signIn: SignInAccess;
  readonly #events: ConnectionEvents;
  readonly #calls = new Set<Promise<unknown>>();
  /** Set once the handshake is done. */
  #client: Client | undefined;
  #transport: Transport | undefined;
  #listing: Promise<unknown> = Promise.resolve();
  #checking: Promise<void> | undefined;
  #isExpired = false;
  #isClosed = false;

  constructor(config: McpServerConfig, signIn: SignInAccess, events: ConnectionEvents) {
    this.#signIn = signIn;
    this.#config = config;
    this.#events = events;
  }

  async open(): Promise<void> {
    const timer = setTimeout(this.#events.lost, OPEN_TIMEOUT_MS, "it did not answer in time");
    const onChanged = (): void => void this.#listTools().catch(() => this.#checkAlive());
    try {
      const client = await connectClient(
        () => this.#newTransport(),
        { logger: {}, listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged } } },
        (error) => this.#onError(error),
      );
      this.#client = client;
      // The SDK follows changes only for a server that declared them, and not all servers do.
      client.setNotificationHandler("notifications/tools/list_changed", onChanged);
      await this.#listTools();
      client.onclose = () => this.#events.lost("the connection closed");
      this.#keepSubscribed(client).catch(() => this.#checkAlive());
    } finally {
      clearTimeout(timer);
    }
  }

  async call(
    { name, inputSchema }: ToolSpec,
    input: Json,
    { signal, attach }: RunOptions,
  ): Promise<string> {
    if (!this.#client) throw new Error("The connection is not open.");
    if (this.#isExpired) throw new SessionExpiredError("the session expired");
    // The definition names the arguments to repeat in headers. Without an output schema in it, the
    // SDK does not discard the result of a call that has already run.
    const toolDefinition = { name, inputSchema } as Tool;
    const call = this.#client.callTool(
      { name, arguments: isRecord(input) ? input : {} },
      { signal, timeout: NO_TIMEOUT_MS, toolDefinition },
    );
    this.#calls.add(call);
    const result = await call
      .finally(() => this.#calls.delete(call))
      .catch(async (error: unknown) => {
        const expired = this.#noteExpiry(error);
        if (expired) throw expired;
        if (signal.aborted) void this.#checkAlive();
        else if (!(error instanceof ProtocolError)) await this.#checkAlive();
        throw error;
      });
    const text = textOfResult(result);
    if (result.isError) throw new Error(text || "The tool failed, and gave no reason.");
    for (const file of filesOfResult(result)) attach(file);
    return text;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    // Calls in flight may be repeated only after the server has said that it did not run them.
    if (this.#isExpired) {
      const answered = Promise.allSettled(this.#calls);
      await Promise.race([answered, delay(PING_TIMEOUT_MS, undefined, { ref: false })]);
    }
    await this.#transport?.close();
  }

  async #newTransport(): Promise<Transport> {
    await this.#transport?.close();
    if (this.#isClosed) throw new Error("the connection closed");
    this.#transport = createTransport(this.#config, this.#signIn, (line) =>
      this.#events.debug(line, "An MCP server wrote to stderr"),
    );
    return this.#transport;
  }

  #onError(error: Error): void {
    this.#events.debug(reasonWithCode(error), "An MCP connection had an error");
    // Over HTTP nothing closes when the server goes away, and its open calls would hang.
    if ("url" in this.#config && !this.#noteExpiry(error)) void this.#checkAlive();
  }

  /** Lists run one after another, so that an older one never replaces a newer one. */
  async #listTools(): Promise<void> {
    const client = this.#client;
    if (!client) return;
    const listed = this.#listing
      .then(() => fetchTools(client))
      .then((tools) => this.#events.listed(tools, client.getInstructions()));
    this.#listing = listed.catch(() => undefined);
    await listed;
  }

  /** Since revision 2026-07-28 changes come on a subscription, which the SDK does not renew. */
  async #keepSubscribed(client: Client): Promise<void> {
    let subscription = client.autoOpenedSubscription;
    for (let waitMs = RESUBSCRIBE_MS.first; subscription; waitMs *= 2) {
      await subscription.closed;
      await delay(Math.min(waitMs, RESUBSCRIBE_MS.longest), undefined, { ref: false });
      if (this.#isClosed) return;
      subscription = await client.listen({ toolsListChanged: true });
      await this.#listTools();
    }
  }

  /** Tells one failed or slow request from a server that is gone or stuck. */
  async #checkAlive(): Promise<void> {
    const client = this.#client;
    if (!client || this.#isClosed) return;
    const options = { timeout: PING_TIMEOUT_MS };
    this.#checking ??= (
      client.getProtocolEra() === "modern" ? client.discover(options) : client.ping(options)
    )
      .catch((error: unknown) => {
        // An error that the server itself sent shows that it is alive.
        if (!(error instanceof ProtocolError || this.#noteExpiry(error))) this.#events.lost(error);
      })
      .then(() => {
        this.#checking = undefined;
      });
    await this.#checking;
  }

  /** Ends the session if the error says that it has expired, and then returns the error to throw. */
  #noteExpiry(error: unknown): SessionExpiredError | undefined {
    if (!this.#transport?.sessionId || !this.#client || !isUnknownSession(error)) return undefined;
    const expired = new SessionExpiredError(reasonWithCode(error));
    this.#isExpired = true;
    this.#events.lost(expired);
    return expired;
  }
}

/** The specification asks for a 404. Many servers answer with a 400 that names the session. */
function isUnknownSession(error: unknown): boolean {
  if (!(error instanceof SdkHttpError)) return false;
  return (
    error.status === 404 ||
    (error.status === 400 &&
      /session.?id|session (not found|expired)|(invalid|unknown) session|not initialized/i.test(
        error.message,
      ))
  );
}

async function fetchTools(client: Client): Promise<unknown[]> {
  if (!client.getServerCapabilities()?.tools) return [];
  const tools: unknown[] = [];
  let cursor: string | undefined;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const page = await client.request({ method: "tools/list", params: { cursor } }, TOOLS_PAGE);
    tools.push(...page.tools);
    if (!page.nextCursor) break;
    cursor = page.nextCursor;
  }
  return tools;
}
