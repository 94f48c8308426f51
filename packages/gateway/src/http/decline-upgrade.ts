import type { IncomingMessage, Server } from "node:http";
import type { Duplex } from "node:stream";

/**
 * Some clients offer HTTP/2 with every request, and Node hands all offers to the upgrade listener.
 * This gives the server the request again, without the offer.
 */
export function declineUpgrade(
  server: Server,
  request: IncomingMessage,
  socket: Duplex,
  head: Buffer,
): void {
  const { method, url, httpVersion, headersDistinct } = request;
  const headers = Object.entries(headersDistinct)
    .filter(([name]) => name !== "upgrade")
    .flatMap(([name, values = []]) => values.map((value) => `${name}: ${value}`));
  const lines = [`${method} ${url} HTTP/${httpVersion}`, ...headers, "", ""];
  socket.unshift(Buffer.concat([Buffer.from(lines.join("\r\n"), "latin1"), head]));
  server.emit("connection", socket);
}
