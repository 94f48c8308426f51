// Plays the people in the chat, for `forkline plugin test`.
import { BOT, startServer } from "./server.js";

/** @type {Record<string, number>} */
const STATUS = { "rate-limit": 429, "server-error": 500, forbidden: 403 };

/** @type {import("forkline/testkit").DriverFactory} */
export default async function createDriver() {
  const server = await startServer();
  return {
    settings: { url: server.url },
    say: ({ place, from, text, replyTo }) =>
      server.post({ chat: place.chatId, from, text, replyTo }).id,
    messages: () =>
      [...server.messages.values()]
        .filter(({ from }) => from === BOT)
        .map(({ id, chat, text, replyTo }) => ({
          id,
          place: { chatId: chat, chatType: "direct" },
          text,
          replyToId: replyTo,
        })),
    close: server.close,

    // Each of these lets more checks run.
    redelivers: true,
    remove: (_place, id) => server.messages.delete(id),
    failNext: ({ kind }) => server.faults.push(STATUS[kind] ?? 0),
  };
}
