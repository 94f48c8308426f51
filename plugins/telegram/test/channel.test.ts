import { createRequire } from "node:module";
import { serveOnLoopback } from "@forkline/testkit";
import { expect, onTestFinished, test } from "vitest";
import plugin from "../src/index.ts";
import { host, part, start } from "./harness.ts";

test("opening the plugin calls nothing, and it can send before it listens", async () => {
  const { telegram, dm } = await start();
  const log = { debug() {}, info() {}, warn() {}, error() {} };
  const channel = await plugin.open({ accountId: "default", settings: telegram.settings, log });
  await channel.send(part(dm, "hi"));
  expect(telegram.calls.map(({ method }) => method)).toEqual(["sendMessage"]);
});

test("a topic opens in a forum and in a DM with topics, and takes any title", async () => {
  const { telegram, channel, dm } = await start({ privateTopics: true });
  for (const chat of [telegram.group(), dm]) {
    const threadId = await channel.openThread?.({ place: chat, title: `a${"😀".repeat(100)}` });
    const place = { ...chat, threadId };
    expect(telegram.topicName(place)).toBe(`a${"😀".repeat(63)}`);
    for (const _ of [1, 2]) await channel.renameThread?.(place, " Trip\nplans ");
    expect(telegram.topicName(place)).toBe("Trip plans");
  }
});

test("no topic opens where there are none, or where the bot lacks the right", async () => {
  const { telegram, channel, dm } = await start();
  telegram.answerNext("createForumTopic", ({ json }) =>
    json(400, { ok: false, error_code: 400, description: "Bad Request: not enough rights" }),
  );
  for (const place of [
    telegram.group(),
    dm,
    telegram.group("supergroup"),
    telegram.group("basic"),
  ]) {
    expect(await channel.openThread?.({ place, title: "Trip" })).toBeUndefined();
  }
  expect(telegram.refused).toEqual([]);
});

test("the menu lists the commands that Telegram can take", async () => {
  const { telegram, channel } = await start();
  await channel.registerCommands?.([
    { name: "branch", argument: "[name]", description: "Start a branch" },
    { name: "no-dashes", description: "Left out" },
  ]);
  expect(telegram.calls[0]?.params.commands).toEqual([
    { command: "branch", description: "[name] Start a branch" },
  ]);
});

test("a download stops past its limit, and a file over 20 MB is refused with the reason", async () => {
  const { telegram, channel, listen, dm, from } = await start();
  const bot = listen();
  async function download(size: number) {
    const files = [{ name: "a.txt", mediaType: "text/plain", bytes: new Uint8Array(size) }];
    const message = await bot.heard(await telegram.say({ place: dm, from, text: "", files }));
    const [file] = message.attachments ?? [];
    return file && (await channel.download?.(file, 1000))?.length;
  }
  const read = await download(10_000_000);
  expect(read).toBeGreaterThan(1000);
  expect(read).toBeLessThan(10_000_000);
  await expect(download(21_000_000)).rejects.toThrow("file is too big");
});

test("diagnosis passes a good bot without polling", async () => {
  const { telegram, channel } = await start();
  expect((await channel.diagnose?.())?.map(({ status }) => status)).toEqual([
    "ok",
    "ok",
    "ok",
    "ok",
  ]);
  expect(telegram.calls.map(({ method }) => method)).toEqual(["getMe", "getWebhookInfo"]);
});

test("diagnosis gives the fix for privacy mode, a webhook and a bad token", async () => {
  const { telegram, channel } = await start({ privacyMode: true, webhook: "https://example.org" });
  expect(await channel.diagnose?.()).toMatchObject([
    { status: "ok" },
    { status: "warning", fix: expect.stringContaining("/setprivacy") },
    { status: "problem", fix: expect.stringContaining("deleteWebhook") },
    { status: "ok", message: expect.stringMatching(/Reactions in a group .* admin/) },
  ]);
  expect(await host({ ...telegram.settings, botToken: "1:a" }).channel.diagnose?.()).toMatchObject([
    { status: "problem", fix: expect.stringContaining("/token") },
  ]);
});

test("in privacy mode a group's commands arrive, and its mentions do not", async () => {
  const { telegram, listen, from } = await start({ privacyMode: true });
  const place = telegram.group();
  const bot = listen();
  await telegram.say({ place, from, text: "hello", mention: true });
  await bot.heard(await telegram.say({ place, from, text: "/help@forkline_bot" }));
  expect(bot.seen.messages.map(({ text }) => text)).toEqual(["/help"]);
});

test("it hears, answers, edits, takes a press and deletes on telegram-test-api", async () => {
  const TelegramServer = createRequire(import.meta.url)("telegram-test-api");
  const server = new TelegramServer();
  // It cannot pick a free port itself, so its app is mounted on a server that can.
  const loopback = await serveOnLoopback(() => {});
  loopback.server.removeAllListeners("request").on("request", server.webServer);
  server.config.apiURL = loopback.url;
  onTestFinished(() => loopback.close());

  const botToken = "1:smoke";
  const person = server.getClient(botToken);
  const { channel, listen } = host({ botToken, apiRoot: loopback.url });
  const bot = listen();
  await person.sendMessage(person.makeMessage("hello"));
  const { text, place } = await bot.until(() => bot.seen.messages[0]);
  expect(text).toBe("hello");

  const id = await channel.send(part(place, "Hi"));
  await channel.edit?.(id, part(place, "Hi **there**"));
  expect(server.storage.botMessages).toMatchObject([
    { message: { text: "Hi there", entities: [{ type: "bold", offset: 3, length: 5 }] } },
  ]);
  await person.sendCallback(person.makeCallbackQuery("yes"));
  expect(await bot.until(() => bot.seen.presses[0])).toMatchObject({ value: "yes", place });
  await channel.delete?.(place, id);
  expect(server.storage.botMessages).toEqual([]);
});

test.each([true, false])(
  "diagnose warns of a topic for each message: %s",
  async (usersOpenTopics) => {
    const { channel } = await start({ privateTopics: true, usersOpenTopics });
    const findings = await channel.diagnose();
    expect(findings.some(({ fix }) => fix?.includes("create topics"))).toBe(usersOpenTopics);
  },
);
