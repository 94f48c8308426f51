// A toy chat service on 127.0.0.1. Replace it with a stand-in for your platform.
import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** @typedef {{ id: string, chat: string, from: string, text: string, replyTo?: string }} Message */

export const BOT = "bot";

export async function startServer(port = 0) {
  /** @type {Map<string, Message>} */
  const messages = new Map();
  /** @type {Message[]} What the bot has not acknowledged. */
  let unread = [];
  /** @type {number[]} The statuses that the next sends and edits get. 0 cuts the connection. */
  const faults = [];
  const events = new EventEmitter();

  /** @param {Omit<Message, "id">} fields */
  function post({ chat, from, text, replyTo }) {
    const message = { id: randomUUID(), chat, from, text, replyTo };
    messages.set(message.id, message);
    if (from !== BOT) unread.push(message);
    events.emit("message", message);
    return message;
  }

  /** @type {Record<string, (body: Message) => unknown>} No result means 404. */
  const routes = {
    "/hello": () => events.emit("hello"),
    async "/next"() {
      const signal = AbortSignal.timeout(25_000);
      if (!unread[0]) await once(events, "message", { signal }).catch(() => {});
      return unread[0] ?? null;
    },
    "/ack"({ id }) {
      unread = unread.filter((message) => message.id !== id);
      return {};
    },
    "/send": (body) => post({ ...body, from: BOT }),
    "/edit"({ id, text }) {
      const message = messages.get(id);
      if (message && message.text !== text)
        events.emit("message", Object.assign(message, { text }));
      return message;
    },
  };

  const server = createServer(async (request, response) => {
    const { url = "", headers } = request;
    const body = /** @type {Message} */ (await json(request).catch(() => undefined));
    // A web page could otherwise write here.
    if (!body || headers.origin) return response.writeHead(400).end();
    const fault = url === "/send" || url === "/edit" ? faults.shift() : undefined;
    if (fault === 0) return response.destroy();
    if (fault) return response.writeHead(fault, { "retry-after": "1" }).end();
    const result = await routes[url]?.(body);
    return response.writeHead(result === undefined ? 404 : 200).end(JSON.stringify(result));
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${address.port}`, messages, faults, events, post, close };
}
