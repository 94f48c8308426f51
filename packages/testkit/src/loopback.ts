import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { buffer } from "node:stream/consumers";

/** An HTTP server on 127.0.0.1. */
export interface Loopback {
  /** Such as `http://127.0.0.1:40123`. */
  url: string;
  /** For attaching a WebSocket server. */
  server: Server;
  /** Ends every connection, upgraded ones too. */
  close(): Promise<void>;
}

/** A request whose body has been read. */
export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  url: URL;
  body: Buffer;
  json(status: number, value: unknown, headers?: Record<string, string>): void;
}

/** Starts a server on a free port. A handler that throws fails the test run. */
export async function serveOnLoopback(handle: (exchange: Exchange) => unknown): Promise<Loopback> {
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    if (!body) return;
    await handle({
      request,
      response,
      body,
      url: new URL(request.url ?? "/", `http://${request.headers.host}`),
      json: (status, value, headers) =>
        response
          .writeHead(status, { "content-type": "application/json", ...headers })
          .end(JSON.stringify(value)),
    });
  });
  server.keepAliveTimeout = 0;
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => {
    sockets.add(socket.once("close", () => sockets.delete(socket)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    server,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      for (const socket of sockets) socket.destroy();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
