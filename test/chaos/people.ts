/** The chats of a run, and what people write in them. */
import type { MessageId, Place, ReplyToMode } from "@forkline/sdk";
import { APPS, type App, type World } from "../support/world.ts";
import type { Dice } from "./dice.ts";
import { question } from "./wording.ts";

export interface Seat {
  app: App;
  place: Place;
  mode: ReplyToMode;
  from: string;
}

export interface Asked extends Seat {
  number: number;
  id: MessageId;
  /** The person's question before it in that place, if the two came close enough to be one burst. */
  follows?: Asked;
}

/** The gateway's two seconds, and some time for the emulator to stamp each message. */
const BURST_MS = 2500;

const MODES = ["off", "first", "all"] as const;

export class People {
  readonly seats: Seat[] = [];
  readonly asked: Asked[] = [];
  readonly #world: World;
  readonly #latest = new Map<string, { asked: Asked; at: number }>();

  private constructor(world: World) {
    this.#world = world;
  }

  /** For each app and mode: a direct chat, and a group and a thread with two people in them. */
  static async gather(world: World): Promise<People> {
    const people = new People(world);
    for (const app of APPS) {
      const driver = world.apps[app];
      const chats: Record<string, object> = {};
      for (const [index, mode] of MODES.entries()) {
        const from = driver.user(index + 1);
        const [direct, group] = [driver.direct(from), driver.group()];
        chats[direct.chatId] = chats[group.chatId] = { replyToMode: mode };
        people.seats.push({ app, mode, from, place: direct });
        for (const place of [group, await driver.thread(group)]) {
          for (const user of [1, 2])
            people.seats.push({ app, mode, place, from: driver.user(user) });
        }
      }
      world.configure({ channels: { [app]: { chats, allowFrom: [driver.user(3)] } } });
    }
    return people;
  }

  async ask(seat: Seat): Promise<void> {
    const { app, place, from } = seat;
    const number = this.asked.length + 1;
    const text = question(app, number);
    const mention = place.chatType !== "direct";
    const startedAt = Date.now();
    const id = await this.#world.apps[app].say({ place, from, text, mention });
    const key = JSON.stringify([app, place.chatId, place.threadId, from]);
    const before = this.#latest.get(key);
    const follows = before && startedAt - before.at <= BURST_MS ? before.asked : undefined;
    const asked = { ...seat, number, id, follows };
    this.#latest.set(key, { asked, at: Date.now() });
    this.asked.push(asked);
  }

  /** Often the last writer goes on; on Slack, at times in a new thread under their message. */
  nextSeat(dice: Dice): Seat {
    const [last, other] = [this.asked.at(-1), dice.pick(this.seats)];
    const [goesOn, inThread] = [dice.percent(30), dice.percent(50)];
    if (!last || !goesOn) return other;
    if (last.app !== "slack" || last.place.threadId || !inThread) return last;
    return { ...last, place: { ...last.place, threadId: String(last.id) } };
  }
}
