/** Puts a recorded database, and the chats that go with it, into a new world. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Place } from "@forkline/sdk";
import { Chat } from "../../support/chat.ts";
import { World } from "../../support/world.ts";
import { HOUSEHOLD, type Recording, restoreClock, setClock, TOKEN, USERS } from "./household.ts";
import { replayTelegram } from "./telegram-log.ts";

const unpack = (file: string): Buffer =>
  gunzipSync(readFileSync(new URL(`../../recovery/fixture/${file}.gz`, import.meta.url)));

export type Restored = Awaited<ReturnType<typeof restore>>;

/** The clock is set to `time` until `close`. The gateway does not run yet. */
export async function restore(name: string, time: string) {
  const recording: Recording = JSON.parse(unpack(`${name}-in-flight.json`).toString());
  const world = await World.open(HOUSEHOLD);
  const { start, cli } = setClock(world, time);
  const { telegram, slack } = world.apps;
  mkdirSync(world.dataDir, { mode: 0o700 });
  writeFileSync(join(world.dataDir, "forkline.db"), unpack(`${name}-in-flight.db`));
  await replayTelegram(telegram, recording.telegram);
  // A Slack chat exists once it is opened, and the gateway looks there for what it missed.
  for (const user of Object.values(USERS)) slack.direct(slack.user(user));

  const recorded = structuredClone(telegram.messages());
  const seen = new Set(recorded.map(({ id }) => id));
  /** A Telegram chat whose `next` passes over the recorded messages. */
  const chatAt = (place: Place, user = USERS.sam): Chat =>
    new Chat("telegram", telegram, place, telegram.user(user), seen);
  let url = "";

  return {
    world,
    recording,
    cli,
    chatAt,
    direct: (user: number): Chat => chatAt(telegram.direct(telegram.user(user)), user),
    /** The last message of a chat that had this text when the recorded gateway was killed. */
    oldMessage(chat: Chat, text: string) {
      const found = recorded.findLast(
        (message) => message.place.chatId === chat.place.chatId && message.text.includes(text),
      );
      if (!found) throw new Error(`The recording has no message with "${text}"`);
      return found;
    },
    async start(): Promise<string> {
      url = await start();
      return url;
    },
    /** Requests a path with the token. */
    request: (path: string, init: RequestInit = {}): Promise<Response> =>
      fetch(url + path, { headers: { authorization: `Bearer ${TOKEN}` }, ...init }),
    async close(): Promise<void> {
      restoreClock();
      await world.close();
    },
  };
}
