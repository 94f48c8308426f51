import { on } from "node:events";
import type { Connection } from "@forkline/sdk";
import type { WebSocket } from "ws";

const PING_EVERY_MS = 30_000;
/** A client that has stopped reading is dropped here. It reads what it missed when it is back. */
const MOST_BUFFERED = 16 * 1024 * 1024;

async function* texts(messages: AsyncIterable<unknown[]>): AsyncGenerator<string> {
  for await (const [data] of messages) yield String(data);
}

/** A socket in the plugin contract's terms. Neither a slow nor a vanished client holds memory. */
export function connectionOf(socket: WebSocket): Connection {
  let answered = true;
  const pings = setInterval(() => {
    if (!answered && !socket.isPaused) return socket.terminate();
    answered = false;
    socket.ping();
  }, PING_EVERY_MS).unref();
  socket.on("pong", () => {
    answered = true;
  });
  socket.on("close", () => clearInterval(pings));
  // After an error the socket closes by itself.
  socket.on("error", () => {});
  return {
    frames: texts(on(socket, "message", { close: ["close"], highWaterMark: 8 })),
    send: (frame) =>
      socket.bufferedAmount > MOST_BUFFERED ? socket.terminate() : socket.send(frame),
    close: () => socket.close(),
  };
}
