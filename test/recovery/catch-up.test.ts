import { expect, test } from "vitest";
import { startTelegram } from "../../plugins/telegram/test/emulator.ts";
import { TestClock } from "../support/clock.ts";
import { startInProcess } from "../support/in-process.ts";
import { openWorld, startWorld } from "../support/setup.ts";
import { APPS } from "../support/world.ts";
import { sql, textsOf, turnsOf } from "./support.ts";

const HOUR = 3_600_000;

test("what is sent while the gateway is down is answered after the start, once and in order", async () => {
  const world = await startWorld({ apps: APPS });
  const chats = [];
  for (const app of APPS) chats.push(world.direct(app), await world.thread(app));
  for (const chat of chats) await chat.ask("hello");
  await world.stop();

  const pings = (index) => [1, 2, 3, 4].map((n) => `ping${index}x${n}`);
  for (const [index, chat] of chats.entries()) {
    for (const text of pings(index).slice(0, 3)) await chat.say(text);
  }
  world.model.respondWith(({ body }) =>
    JSON.stringify(body.messages.at(-1))
      .match(/ping\dx\d/g)
      ?.join(" "),
  );
  await world.start();
  for (const [index, chat] of chats.entries()) await chat.say(pings(index)[3]);
  for (const [index, chat] of chats.entries()) {
    const answers = textsOf(await chat.settle()).slice(1);
    expect(answers.join(" ").split(" ")).toEqual(pings(index));
  }
});

test.each([
  [23, ["You said: hello", "You said: ping"]],
  [25, ["You said: hello"]],
])("after %i hours of downtime, each app shows %j", async (hours, shown) => {
  const world = await openWorld({ apps: APPS });
  const first = await startInProcess(world);
  const chats = APPS.map((app) => world.direct(app));
  for (const chat of chats) await chat.ask("hello");
  await first.stop();
  for (const chat of chats) await chat.say("ping");

  const clock = new TestClock();
  clock.advance(hours * HOUR);
  const { engine, store } = await startInProcess(world, clock);
  await expect
    .poll(() => store.find("inbox", { state: "done" }), { timeout: 15_000 })
    .toHaveLength(6);
  await engine.idle();
  for (const chat of chats) expect(textsOf(chat.messages())).toEqual(shown);
});

test("on Slack, replies in threads that the gateway has never seen are found too", async () => {
  const world = await startWorld({ apps: ["slack"] });
  const [direct, channel] = [world.direct("slack"), world.group("slack")];
  const old = await direct.ask("hello");
  await direct.ask("later");
  await channel.ask("hello");
  await world.stop();

  await direct.say("under an old answer", { replyTo: old.id });
  const root = await channel.say("a new question");
  await channel.say("and why?", { replyTo: root, mention: false });
  await world.start();
  expect((await direct.next("under an old answer")).place.threadId).toBe(old.id);
  expect((await channel.next("and why?")).place.threadId).toBe(root);
});

test("a history that is rate-limited again and again is waited for", async () => {
  const world = await startWorld({ apps: ["slack"] });
  const chat = world.direct("slack");
  await chat.ask("hello");
  await world.stop();
  await chat.say("missed");
  const limited = { kind: "rate-limit", retryAfterMs: 0 } as const;
  world.apps.slack.failMethod("conversations.history", ...Array(6).fill(limited));
  await world.start();
  await chat.ask("live");
  expect(turnsOf(world).at(-1).text).toMatch(/missed.*live/s);
});

test("a chat whose first message was stored, but not yet handled, is caught up on", async () => {
  const world = await startWorld({ apps: ["discord"] });
  const chat = world.direct("discord");
  sql(world, "CREATE TRIGGER stuck BEFORE UPDATE ON inbox BEGIN SELECT RAISE(ABORT, 'no'); END");
  await chat.say("first");
  await world.logged(({ msg }) => msg.startsWith("A step failed"));
  await world.stop("SIGKILL");
  sql(world, "DROP TRIGGER stuck");
  await chat.say("second");
  await world.start();
  await chat.next("second");
  expect(turnsOf(world).at(-1).text).toMatch(/first.*second/s);
});

test("a Slack channel with more threads than its ration of calls is read to the end", async () => {
  const world = await startWorld({ apps: ["slack"] });
  const { slack } = world.apps;
  const group = world.group("slack");
  await group.ask("hello");
  await world.stop();
  const [stranger, threads] = [group.as(3), 20];
  for (let index = 0; index < threads; index++) {
    const threadId = await stranger.say("topic", { mention: false });
    await stranger.at({ ...group.place, threadId }).say("reply", { mention: false });
  }
  await group.say("missed");
  // Five calls pass, and the sixth is refused.
  const ration = [...Array(5).fill(undefined), { kind: "rate-limit", retryAfterMs: 0 }];
  slack.failMethod("conversations.replies", ...Array(threads).fill(ration).flat());
  slack.dropConnections();
  await world.start();
  await group.next("You said: missed");
  const reads = slack.calls.filter(({ method }) => method === "conversations.replies");
  expect(reads.length).toBeLessThan(2 * threads);
});

test("a new Telegram bot is heard, though its message ids are those of the old one", async () => {
  const world = await startWorld();
  await world.direct("telegram").ask("to the old bot");
  await world.direct("telegram").settle();
  await world.stop();
  sql(world, `UPDATE inbox SET data = json_set(data, '$.at', at - ${HOUR}) RETURNING id`);

  const old = world.apps.telegram;
  world.apps.telegram = await startTelegram();
  await old.close();
  world.configure({ channels: { telegram: world.apps.telegram.settings } });
  await world.start();
  await world.direct("telegram").ask("to the new bot");
  expect(turnsOf(world).at(-1).text).toContain("to the old bot");
});
