import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import { StreamableHTTPClientTransport, type Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { type SignInAccess, signedFetch } from "./oauth/signed-fetch.ts";
import { type HttpServerConfig, type McpServerConfig, maySignIn } from "./types.ts";

const END_SESSION_MS = 1_000;
/** Room for a file of 20 MB as base64, which many servers repeat in `structuredContent`. */
const LARGEST_MESSAGE = 64 * 1024 * 1024;

/** Every caller of the transport's `close`, the SDK included, waits for the same ending. */
export function createTransport(
  config: McpServerConfig,
  signIn: SignInAccess,
  onStderr: (line: string) => void,
): Transport {
  const transport = "url" in config ? overHttp(config, signIn) : overStdio(config, onStderr);
  const close = transport.close.bind(transport);
  let closing: Promise<void> | undefined;
  transport.close = () => {
    closing ??= endSession(transport).then(close);
    return closing;
  };
  return transport;
}

function overHttp(config: HttpServerConfig, signIn: SignInAccess): Transport {
  const { url, headers } = config;
  const fetch = maySignIn(config) ? signedFetch(signIn) : undefined;
  return new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers }, fetch });
}

/** The child gets `env` and a few basics such as PATH, and so none of the gateway's secrets. */
function overStdio(
  { command, args, env, cwd }: Extract<McpServerConfig, { command: string }>,
  onStderr: (line: string) => void,
): Transport {
  const transport = new StdioClientTransport({
    command,
    args,
    env,
    cwd,
    stderr: "pipe",
    maxBufferSize: LARGEST_MESSAGE,
  });
  if (transport.stderr instanceof Readable) createInterface(transport.stderr).on("line", onStderr);
  return transport;
}

/** Lets an HTTP server free the session. A server that is down or slow is not waited for long. */
async function endSession(transport: Transport): Promise<void> {
  if (!(transport instanceof StreamableHTTPClientTransport)) return;
  const ended = transport.terminateSession().catch(() => undefined);
  await Promise.race([ended, delay(END_SESSION_MS, undefined, { ref: false })]);
}
