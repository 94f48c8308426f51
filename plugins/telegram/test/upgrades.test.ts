import { expect, test } from "vitest";
import { part, start } from "./harness.ts";

test.each([[["old", "new"]], [["new", "old"]], [["old"]], [["new"]]] as const)(
  "an upgrade announced in %j is reported once, ahead of the next message",
  async (announceIn) => {
    const { telegram, listen, from } = await start();
    const old = telegram.group("basic");
    const place = telegram.migrate(old, [...announceIn]);
    const id = await telegram.say({ place, from, text: "hello" });
    const events: object[] = [];
    listen({
      moved: async (move) => void events.push(move),
      message: async ({ text }) => void events.push({ text }),
    });
    await telegram.until(() => telegram.confirmed(id));
    expect(events).toEqual([{ from: old, to: place }, { text: "hello" }]);
  },
);

test("an upgrade that only a failed call reveals is reported", async () => {
  const { telegram, channel, listen } = await start();
  const [early, late] = [telegram.group("basic"), telegram.group("basic")];
  const moves = [early, late].map((from) => ({ from, to: telegram.migrate(from, []) }));
  await channel.send(part(early, "Sent before the first poll"));
  const bot = listen();
  await bot.until(() => bot.seen.connected);
  await expect(channel.typing?.(late)).rejects.toThrow("upgraded");
  await bot.until(() => bot.seen.moves.length === 2);
  expect(bot.seen.moves).toEqual(moves);
});

test("an upgrade that the host could not store is not confirmed, and is reported again", async () => {
  const { telegram, listen } = await start();
  const from = telegram.group("basic");
  const to = telegram.migrate(from);
  const full = listen({ moved: () => Promise.reject(new Error("disk full")) });
  expect(await full.ended).toMatchObject({ message: "disk full" });
  expect(telegram.pending()).toBe(2);
  const bot = listen();
  await telegram.until(() => telegram.pending() === 0);
  expect(bot.seen.moves).toEqual([{ from, to }]);
});

test("a host without `moved` gets both ids in its log", async () => {
  const { telegram, listen, warnings } = await start();
  const from = telegram.group("basic");
  const to = telegram.migrate(from);
  listen({ moved: undefined });
  await telegram.until(() => telegram.pending() === 0);
  expect(warnings).toMatchObject([{ from: from.chatId, to: to.chatId }]);
});
