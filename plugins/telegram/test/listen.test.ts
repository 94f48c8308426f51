import { SetupError } from "@forkline/sdk";
import { expect, test } from "vitest";
import { host, part, start } from "./harness.ts";

test("it connects on a first poll that does not wait, and stops cleanly", async () => {
  const { telegram, listen } = await start();
  const bot = listen();
  await telegram.until(() => telegram.polling());
  const polls = telegram.calls.filter(({ method }) => method === "getUpdates");
  expect(polls.map(({ params }) => params.timeout)).toEqual([0, 10]);
  expect(bot.seen.connected).toBe(1);
  expect(await bot.stop()).toBeUndefined();
});

test("250 messages sent while the gateway is down arrive in order after the start", async () => {
  const { telegram, listen, dm, from } = await start();
  const ids = [];
  for (let n = 0; n < 250; n++) ids.push(await telegram.say({ place: dm, from, text: "ping" }));
  const bot = listen();
  await telegram.until(() => telegram.pending() === 0);
  expect(bot.seen.messages.map(({ id }) => id)).toEqual(ids);
});

test("a message that could not be stored is not confirmed, and comes again", async () => {
  const { telegram, listen, dm, from } = await start();
  const id = await telegram.say({ place: dm, from, text: "ping" });
  const full = listen({ message: () => Promise.reject(new Error("disk full")) });
  expect(await full.ended).toMatchObject({ message: "disk full" });
  expect(telegram.confirmed(id)).toBe(false);
  expect(await listen().heard(id)).toMatchObject({ text: "ping" });
  await telegram.until(() => telegram.confirmed(id));
});

test("a stop in the middle of a batch confirms nothing that was not stored", async () => {
  const { telegram, listen, dm, from } = await start();
  await telegram.say({ place: dm, from, text: "one" });
  const second = await telegram.say({ place: dm, from, text: "two" });
  const bot = listen({ message: async () => void bot.stop() });
  expect(await bot.ended).toBeUndefined();
  expect(telegram.confirmed(second)).toBe(false);
});

test("a message repeated under a new update id keeps its id", async () => {
  const { telegram, listen, dm, from } = await start();
  telegram.duplicateNext();
  const id = await telegram.say({ place: dm, from, text: "once" });
  const bot = listen();
  await telegram.until(() => telegram.confirmed(id));
  expect(bot.seen.messages.map((message) => message.id)).toEqual([id, id]);
});

test("an unreadable update is logged and holds up nothing", async () => {
  const { telegram, listen, warnings, dm, from } = await start();
  const updateId = telegram.inject({ message: { text: "no chat", from: { id: 1 } } });
  telegram.inject({ something_new: {} });
  const id = await telegram.say({ place: dm, from, text: "hello" });
  const bot = listen();
  await telegram.until(() => telegram.confirmed(id));
  expect(bot.seen.messages).toHaveLength(1);
  expect(warnings).toMatchObject([{ updateId }]);
});

test("ten 409s end it ten times without connecting, and then it recovers", async () => {
  const { telegram, listen } = await start({ probationSeconds: 1 });
  telegram.conflictNext(10);
  for (let n = 0; n < 10; n++) {
    const bot = listen();
    expect(String(await bot.ended)).toMatch(/^Error: Another program/);
    expect(bot.seen.connected).toBe(0);
  }
  const bot = listen();
  await bot.until(() => bot.seen.connected === 1);
});

test("while a rival polls, messages that get through do not make it connected", async () => {
  const { telegram, listen, dm, from } = await start({ probationSeconds: 15 });
  const first = listen();
  await telegram.until(() => telegram.polling());
  const rival = host(telegram.settings).listen();
  expect(String(await first.ended)).toContain("Another program is polling");

  const second = listen();
  await rival.ended;
  const id = await telegram.say({ place: dm, from, text: "hello" });
  await telegram.until(() => telegram.confirmed(id));
  host(telegram.settings).listen();
  expect(String(await second.ended)).toContain("409");
  expect(second.seen).toMatchObject({ connected: 0, messages: [{ id }] });
});

test("a webhook is left in place, and the error says how to remove it", async () => {
  const { listen } = await start({ webhook: "https://example.org/hook" });
  const error = await listen().ended;
  expect(SetupError.is(error)).toBe(false);
  expect(String(error)).toContain("deleteWebhook");
});

test("a poll that hangs ends it with an ordinary error", async () => {
  const { telegram, listen } = await start({ callSeconds: 1 });
  telegram.hangNextPoll();
  const error = await listen().ended;
  expect(SetupError.is(error)).toBe(false);
  expect(String(error)).toContain("timed out");
});

test("a dropped connection ends it, and the next start loses nothing", async () => {
  const { telegram, listen, dm, from } = await start();
  const bot = listen();
  await telegram.until(() => telegram.polling());
  telegram.dropConnections();
  const id = await telegram.say({ place: dm, from, text: "still there?" });
  expect(String(await bot.ended)).toContain("No answer from Telegram");
  expect(await listen().heard(id)).toMatchObject({ text: "still there?" });
});

test.each(["123:revoked", "not a token", ""])(
  "the token %j is a set-up error",
  async (botToken) => {
    const { telegram } = await start();
    const error = await host({ ...telegram.settings, botToken }).listen().ended;
    expect(SetupError.is(error)).toBe(true);
    expect(String(error)).toMatch(/refused the bot token.*BotFather/);
  },
);

test("a press arrives with its topic and value, and is answered", async () => {
  const { telegram, channel, listen, from } = await start();
  const place = await telegram.thread(telegram.group());
  const buttons = [{ label: "Allow", value: "q1:allow" }];
  const messageId = await channel.send(part(place, "Run it?", { buttons }));
  const bot = listen();
  await telegram.press(await telegram.until(() => telegram.messages()[0]), "Allow", from);
  await telegram.until(() => telegram.calls.some(({ method }) => method === "answerCallbackQuery"));
  expect(bot.seen.presses).toMatchObject([
    { place, messageId, value: "q1:allow", sender: { id: from } },
  ]);
});
