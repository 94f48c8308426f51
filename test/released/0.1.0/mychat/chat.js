// Runs the toy chat service, and lets you write in it: node chat.js [port]
import { createInterface } from "node:readline";
import { startServer } from "./test/server.js";

const server = await startServer(Number(process.argv[2] ?? 8790)).catch((error) => {
  console.error(`${error.message}. Run node chat.js <port>, and change url in forkline.yaml.`);
  process.exit(1);
});
const ids = () => [...server.messages.keys()];
/** @param {string} id */
const numberOf = (id) => ids().indexOf(id) + 1 || "earlier";

server.events.on("hello", () => console.log("The gateway has connected."));
server.events.on("message", ({ id, from, text, replyTo }) => {
  const label = `[${numberOf(id)}${replyTo ? ` ↩ ${numberOf(replyTo)}` : ""}] ${from}`;
  console.log(`${label}: ${text.replace(/[^\P{Cc}\n\t]/gu, "")}`);
});

console.log(`The chat is at ${server.url}. ">3 text" replies to message 3. Ctrl-D ends.`);
for await (const line of createInterface({ input: process.stdin })) {
  const [, number, text = line] = /^>(\d+)\s+(.*)/.exec(line) ?? [];
  const replyTo = ids()[Number(number) - 1];
  if (text.trim()) server.post({ chat: "me", from: "me", text, replyTo });
}
server.close();
