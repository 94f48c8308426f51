/** One gateway in this process for all the tests of a file, and a new person for each test. */
import { inboxItem, insert } from "@forkline/core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { lastTurn, turns } from "../forks/support.ts";
import type { Chat } from "../support/chat.ts";
import { startInProcess } from "../support/in-process.ts";
import { gate } from "../support/setup.ts";
import { type App, World } from "../support/world.ts";

export function shareGateway(apps: App[], config = {}) {
  let nextUser = 10;
  const open = { dmPolicy: "open", groupPolicy: "open" };
  const shared = {
    world: undefined as World,
    engine: undefined as Awaited<ReturnType<typeof startInProcess>>["engine"],
    direct: (app = apps[0]) => shared.world.direct(app, nextUser++),

    /** Says something, waits for all that follows, and gives the message's id and its answer. */
    async exchange(chat: Chat, text: string, wanted = `You said: ${text}`, options = {}) {
      const id = await chat.say(text, options);
      const answer = await chat.next(wanted);
      await shared.engine.idle();
      return { id, answer };
    },

    /** Starts a turn whose model call does not end until it is released. */
    async held(chat: Chat, text: string, reply = {}) {
      const { hold, release } = gate();
      shared.world.model.script({ ...reply, hold });
      const id = await chat.say(text);
      await shared.world.model.until(() => lastTurn(shared.world)?.lastText.includes(text));
      return { id, release };
    },

    /** Resolves once the gateway has handled what was done in the chat so far. */
    handled: (chat: Chat) => chat.ask("!status", "\nNow: "),

    /** The texts that the chat shows, once it is quiet. */
    async shown(chat: Chat) {
      await shared.handled(chat);
      await shared.engine.idle();
      return (await chat.settle()).map((message) => chat.read(message));
    },

    /** How many turns the model is asked for because of `action`. */
    async callsFor(chat: Chat, action: () => unknown) {
      const before = turns(shared.world).length;
      await action();
      await shared.shown(chat);
      return turns(shared.world).length - before;
    },

    /** All that the model is sent with the next message. */
    async nextRequest(chat: Chat) {
      await shared.exchange(chat, "go on");
      return lastTurn(shared.world).text;
    },

    /** Stores events in an order that no emulator sends them in. The next message has them handled. */
    store: (chat: Chat, ...events) =>
      shared.engine.context.store.commit(
        events.map((event) =>
          insert(
            "inbox",
            inboxItem({ channel: chat.app, accountId: "default" }, event, Date.now()),
          ),
        ),
      ),
  };
  beforeAll(async () => {
    const channels = Object.fromEntries(apps.map((app) => [app, open]));
    shared.world = await World.open({ apps, config: { channels } });
    shared.world.configure(config);
    shared.engine = (await startInProcess(shared.world)).engine;
  });
  afterEach(() => expect(shared.world.refused()).toEqual([]));
  afterAll(() => shared.world.close());
  return shared;
}

export const edit = (chat: Chat, id, text: string, mention = chat.place.chatType !== "direct") =>
  chat.driver.edit(chat.place, id, text, { mention });

export const messageFrom = (chat: Chat, id, text: string, sentAt = Date.now()) => ({
  id,
  place: chat.place,
  sender: { id: chat.from, name: "Pat" },
  text,
  sentAt,
});
