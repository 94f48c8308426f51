/** The person's side of an OAuth sign-in. The browser's answer comes to a local port, or is pasted. */
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { shorten, TimedOut, withTimeout } from "@forkline/core";
import {
  createLog,
  type HttpServerConfig,
  type LoadedConfig,
  type Login,
  loadLogin,
  type SignIn,
  useProxy,
} from "@forkline/gateway";
import { withoutControls } from "@forkline/plugin-terminal";
import { reasonWithCode } from "@forkline/sdk";
import { Refusal } from "../../failure.ts";

/** A client that is registered beforehand needs an address that does not change. */
const FIXED_REDIRECT = "http://127.0.0.1:8788/callback";
const ANY_PORT_REDIRECT = "http://127.0.0.1:0/callback";
const WAIT_MINUTES = 10;

/** Listens at a loopback address, and returns it with its port. Any other address is only pasted. */
async function listenAt(listener: Server, redirectUrl: string): Promise<string> {
  const { protocol, hostname, port } = new URL(redirectUrl);
  if (protocol !== "http:" || !["127.0.0.1", "localhost"].includes(hostname)) return redirectUrl;
  await once(listener.listen(Number(port || 80), "127.0.0.1"), "listening").catch((error) => {
    throw new Error(
      `cannot listen at ${redirectUrl} (${error.code}). Free that port, or set oauth.redirectUrl`,
    );
  });
  return redirectUrl.replace(":0/", `:${(listener.address() as AddressInfo).port}/`);
}

function browserAnswer(listener: Server, { state }: Login): Promise<URLSearchParams> {
  return new Promise((resolve) => {
    const queryOf = (address: string): URLSearchParams | undefined => {
      const query = new URLSearchParams(/\?([^#\s"'<>]*)/.exec(address)?.[1]);
      return query.get("state") === state ? query : undefined;
    };
    listener.on("request", ({ url = "" }, response) => {
      const query = queryOf(url);
      const text = query
        ? "You can close this page, and go back to the terminal."
        : "This address is not of the sign-in that is waiting.";
      response.writeHead(query ? 200 : 400, { "content-type": "text/plain" });
      response.end(text, () => query && resolve(query));
    });
    createInterface(process.stdin).on("line", (line) => {
      const query = queryOf(line);
      // The sign-in page's own address has the state too.
      if (query?.has("code") || query?.has("error")) resolve(query);
      else if (line.trim()) {
        console.error(
          "That is not the address that this sign-in led to. Paste all of it, with its code and state.",
        );
      }
    });
  });
}

export async function signInTo(
  config: LoadedConfig,
  name: string,
  server: HttpServerConfig,
): Promise<SignIn> {
  const log = createLog({ ...config.log, secrets: config.secrets });
  await useProxy(config.proxy, log);
  const { clientId, redirectUrl = clientId ? FIXED_REDIRECT : ANY_PORT_REDIRECT } =
    server.oauth ?? {};
  const listener = createServer();
  try {
    const { beginLogin } = await loadLogin();
    const login = await beginLogin(server, await listenAt(listener, redirectUrl));
    const answer = browserAnswer(listener, login);
    console.log(`To sign in to ${name}, open this address in a browser:\n\n${login.url.href}\n`);
    console.log("If that browser is on another machine, it ends on a page that does not load.");
    console.log("Copy that page's address, paste it here, and press Enter.");
    return await login.finish(await withTimeout(WAIT_MINUTES * 60_000, undefined, () => answer));
  } catch (error) {
    const reason =
      error instanceof TimedOut
        ? `no answer came within ${WAIT_MINUTES} minutes. Run the command again`
        : shorten(log.redact(reasonWithCode(error)), 400);
    throw new Refusal(withoutControls(`Cannot sign in to the MCP server ${name}: ${reason}.`));
  } finally {
    listener.close();
  }
}
