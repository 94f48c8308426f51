import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { SetupError } from "@forkline/sdk";
import { getRequestListener } from "@hono/node-server";
import type { LoadedConfig } from "../config/types.ts";
import type { Running } from "../running.ts";
import { logChannelAddresses } from "./channel-requests.ts";
import { declineUpgrade } from "./decline-upgrade.ts";
import { createGuard } from "./guard.ts";
import { routes } from "./routes.ts";
import { openSockets } from "./sockets.ts";
import { loadOrCreateToken } from "./token.ts";

export interface HttpServer {
  url: string;
  /** The app's address. It includes a generated token, but never one from the config. */
  link: string;
  close(): Promise<void>;
}

/** The loopback address to show for a server that listens on every address. */
const REACHED_AT = new Map([
  ["0.0.0.0", "127.0.0.1"],
  ["::", "::1"],
]);

export async function serve(
  gateway: Running,
  http: NonNullable<LoadedConfig["http"]>,
): Promise<HttpServer> {
  const { host, port } = http;
  const token = http.token || (await loadOrCreateToken(gateway));
  gateway.log.addSecrets([token]);
  const guard = createGuard(http, token);
  const sockets = openSockets(gateway, guard);

  // The platform libraries must keep Node's own Request and Response.
  const listener = getRequestListener(routes(gateway, guard).fetch, {
    overrideGlobalObjects: false,
  });
  const server = createServer(listener).on("upgrade", (request, socket, head) =>
    request.headers.upgrade?.toLowerCase() === "websocket"
      ? sockets.upgrade(request, socket, head)
      : declineUpgrade(server, request, socket, head),
  );
  await once(server.listen(port, host), "listening").catch((error: Error) => {
    throw new SetupError(
      `Cannot listen on ${host}:${port} (${error.message}). Change http.host or http.port.`,
    );
  });
  const name = REACHED_AT.get(host) ?? host;
  const url = `http://${name.includes(":") ? `[${name}]` : name}:${(server.address() as AddressInfo).port}`;
  logChannelAddresses(gateway, url);
  return {
    url,
    link: http.token ? `${url}/` : `${url}/#token=${encodeURIComponent(token)}`,
    async close() {
      sockets.close();
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
