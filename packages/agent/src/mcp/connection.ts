import type { ToolSpec } from "@forkline/core";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  CallToolResultSchema,
  ErrorCode,
  ListToolsResultSchema,
  McpError,
  ToolListChangedNotificationSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { isRecord, reasonWithCode } from "../values.ts";
import { textOfResult } from "./results.ts";
import { withoutSecrets } from "./secrets.ts";
import { createTransport } from "./transport.ts";
import type { Connection, ConnectionEvents, McpServerConfig } from "./types.ts";

/** Long enough for `npx` to fetch a server on its first run. */
const OPEN_TIMEOUT_MS = 60_000;
const PING_TIMEOUT_MS = 5_000;
/** Core bounds a call through its signal, so the SDK's own limit is set out of reach. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;
const MOST_PAGES = 100;

export function createConnection(config: McpServerConfig, events: ConnectionEvents): Connection {
  const client = new Client({ name: "forkline", version: process.env.FORKLINE_VERSION ?? "0" });
  let transport: Transport | undefined;
  let listing: Promise<unknown> = Promise.resolve();
  let probing: Promise<void> | undefined;
  let isOpen = false;

  const debug = (text: string, message: string): void =>
    events.debug({ text: withoutSecrets(text, config) }, message);

  /** Lists run one after another, so that an older one never replaces a newer one. */
  function refresh(): Promise<void> {
    const listed = listing.then(() => listTools(client)).then(events.tools);
    listing = listed.catch(() => undefined);
    return listed;
  }

  /** Tells one failed or slow request from a server that is gone or stuck. */
  function probe(): Promise<void> {
    probing ??= client
      .ping({ timeout: PING_TIMEOUT_MS })
      .catch((error: unknown) => isAnswer(error) || events.lost(reasonWithCode(error)))
      .then(() => {
        probing = undefined;
      });
    return probing;
  }

  client.setNotificationHandler(ToolListChangedNotificationSchema, () => refresh().catch(probe));
  client.onclose = () => isOpen && events.lost("the connection closed");
  client.onerror = (error) => {
    debug(reasonWithCode(error), "An MCP connection had an error");
    // Over HTTP nothing closes when the server goes away, and its open calls would hang.
    if (isOpen && "url" in config) void probe();
  };

  return {
    async open(): Promise<void> {
      const timer = setTimeout(events.lost, OPEN_TIMEOUT_MS, "it did not answer in time");
      try {
        transport = createTransport(config, (line) => debug(line, "An MCP server wrote to stderr"));
        await client.connect(transport);
        await refresh();
        isOpen = true;
      } finally {
        clearTimeout(timer);
      }
    },

    async call(name, input, signal): Promise<string> {
      const params = { name, arguments: isRecord(input) ? input : {} };
      const options = { signal, timeout: NO_TIMEOUT_MS };
      const result = await client
        .request({ method: "tools/call", params }, CallToolResultSchema, options)
        .catch(async (error: unknown) => {
          if (signal.aborted) void probe();
          else if (!isAnswer(error)) await probe();
          throw error;
        });
      const text = textOfResult(result);
      if (result.isError) throw new Error(text || "The tool failed, and gave no reason.");
      return text;
    },

    close: async () => transport?.close(),
  };
}

/** The server itself sent this error, so it is alive. */
function isAnswer(error: unknown): boolean {
  const silence: number[] = [ErrorCode.RequestTimeout, ErrorCode.ConnectionClosed];
  return error instanceof McpError && !silence.includes(error.code);
}

/** `client.listTools` compiles every output schema, and one bad schema would cost all the tools. */
async function listTools(client: Client): Promise<ToolSpec[]> {
  if (!client.getServerCapabilities()?.tools) return [];
  const specs: ToolSpec[] = [];
  let cursor: string | undefined;
  for (let pages = 0; pages < MOST_PAGES; pages++) {
    const request = { method: "tools/list", params: { cursor } };
    const page = await client.request(request, ListToolsResultSchema);
    for (const { name, title, description, inputSchema } of page.tools) {
      specs.push({ name, description: description || title || name, inputSchema });
    }
    cursor = page.nextCursor;
    if (!cursor) break;
  }
  return specs;
}
