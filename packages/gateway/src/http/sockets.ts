/** WebSocket upgrades: `/api/events`, `/api/chat/socket`, and `/channels/<channel>/<account>` for a plugin's clients. */
import { type IncomingMessage, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import type { Connection } from "@forkline/sdk";
import { WebSocketServer } from "ws";
import type { Running } from "../running.ts";
import { serveChat } from "./chat-socket.ts";
import { connectionOf } from "./connection.ts";
import { serveEvents } from "./events.ts";
import { type Guard, type Refusal, tokenOfUpgrade } from "./guard.ts";

type Service = (connection: Connection) => Promise<void>;

export interface Sockets {
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  close(): void;
}

/** Room in a frame for file names and the like. */
const FRAME_SLACK = 64 * 1024;

function serviceAt(gateway: Running, path: string): Service | Refusal {
  const { engine } = gateway;
  if (path === "/api/events") return (connection) => serveEvents(gateway, connection);
  if (path === "/api/chat/socket") return (connection) => serveChat(engine, connection);
  const key = /^\/channels\/(.+)$/.exec(path)?.[1] ?? "";
  const channel = engine.channelOf(key);
  if (engine.context.accounts.has(key) && !channel)
    return { status: 503, error: "That channel has not opened yet." };
  return channel?.serve?.bind(channel) ?? { status: 404, error: "No socket has that path." };
}

function refuse(socket: Duplex, { status, error }: Refusal): void {
  const body = JSON.stringify({ error });
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    "Connection: close",
    "Content-Type: application/json",
    `Content-Length: ${Buffer.byteLength(body)}`,
  ];
  socket.end(`${head.join("\r\n")}\r\n\r\n${body}`, () => socket.destroy());
}

export function openSockets(gateway: Running, guard: Guard): Sockets {
  const open = new Set<Duplex>();

  function accept(service: Service, ...upgrade: Parameters<Sockets["upgrade"]>): void {
    const { attachmentBytes, messageCharacters } = gateway.config().core.limits;
    // Made for each socket, since the limits can change while the gateway runs.
    const server = new WebSocketServer({
      noServer: true,
      // Files come as base64, and JSON writes a character in six bytes at most.
      maxPayload: Math.ceil((attachmentBytes * 4) / 3) + messageCharacters * 6 + FRAME_SLACK,
      // Never the one that holds the token.
      handleProtocols: (offered) => offered.has("forkline") && "forkline",
    });
    server.handleUpgrade(...upgrade, async (client) => {
      try {
        await service(connectionOf(client));
      } catch (error) {
        gateway.log.warn({ error }, "A WebSocket was closed after an error");
      }
      client.close();
    });
  }

  return {
    upgrade(request, socket, head) {
      open.add(socket);
      socket.on("error", () => socket.destroy()).on("close", () => open.delete(socket));
      const { headers, url = "" } = request;
      const found =
        guard.site(headers) ??
        guard.token(tokenOfUpgrade(headers)) ??
        serviceAt(gateway, url.replace(/\?.*/, ""));
      if (typeof found === "function") accept(found, request, socket, head);
      else refuse(socket, found);
    },
    close() {
      for (const socket of open) socket.destroy();
    },
  };
}
