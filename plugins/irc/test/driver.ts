/** Two people on a real ngircd. IRC has no message ids, so this driver gives none. */
import type { BasicDriver, ShownMessage } from "@forkline/testkit";
import { startNgircd } from "./ngircd.ts";
import { connectPerson } from "./person.ts";

const BOT = "forkline";
const ROOM = { chatId: "#room", chatType: "channel" } as const;
const NICKS = ["sam", "kim"];

const idOf = (nick: string) => `~${nick}@127.0.0.1`;
const nickOf = (id: string) => id.slice(1, id.indexOf("@"));
const direct = (id: string) => ({ chatId: `${nickOf(id)}!${id}`, chatType: "direct" }) as const;

export async function createIrcDriver(): Promise<BasicDriver> {
  const server = await startNgircd();
  const people = await Promise.all(NICKS.map((nick) => connectPerson(server.port, nick)));
  for (const person of people) await person.command(`JOIN ${ROOM.chatId}`);

  let last = { line: "", say: async (_line: string): Promise<unknown> => undefined };

  function shown(target: string, line: string): ShownMessage {
    const [, asker, text = line] = /^(sam|kim): (.*)$/.exec(line) ?? [];
    const place = target === ROOM.chatId ? ROOM : direct(idOf(target));
    return { place, text, addressee: asker && idOf(asker) };
  }

  return {
    settings: { host: "127.0.0.1", port: server.port, tls: false, join: [ROOM.chatId] },
    user: (n) => idOf(NICKS[n - 1]),
    direct,
    group: () => ROOM,
    async say({ place, from, text, mention, replyTo }) {
      const line = `${mention ? `${BOT}: ` : ""}${replyTo ? "^ " : ""}${text}`;
      const target = place.chatType === "direct" ? BOT : place.chatId;
      last = { line, say: (words) => people[NICKS.indexOf(nickOf(from))].say(target, words) };
      await last.say(line);
      return undefined;
    },
    // Only the last line can be corrected.
    async edit(_place, _id, text, { mention = false } = {}) {
      await last.say(`s/${last.line}/${mention ? `${BOT}: ` : ""}${text}/`);
    },
    // Both hear the channel, so only the first is asked about it.
    messages: () =>
      people.flatMap(({ heard }, index) =>
        heard
          .filter(({ from, target }) => from === BOT && (index === 0 || target !== ROOM.chatId))
          .map(({ target, text }) => shown(target, text)),
      ),
    async close() {
      for (const person of people) person.close();
      await server.close();
    },
  };
}
