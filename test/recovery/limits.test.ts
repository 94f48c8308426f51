import { expect, test } from "vitest";
import { MessageRate } from "../../packages/core/src/access/message-rate.ts";
import { startInProcess } from "../support/in-process.ts";
import { gate, openWorld, QUEUEING } from "../support/setup.ts";
import { textsOf, turnsOf } from "./support.ts";

async function start(limits) {
  const world = await openWorld({ config: { limits, ...QUEUEING } });
  const { engine } = await startInProcess(world);
  return { world, engine, chat: world.direct("telegram") };
}

test("a message of 100,000 characters reaches the model whole, and one more is refused", async () => {
  const { world, chat } = await start({});
  world.model.script("Read it.");
  await chat.ask("x".repeat(100_000), "Read it.");
  await chat.ask("x".repeat(100_001), "over 100,000 characters");
  expect(turnsOf(world).map(({ lastText }) => lastText.length)).toEqual([100_000]);
});

test("a file past the limit is refused by name, and is not downloaded", async () => {
  const { world, chat } = await start({ attachmentBytes: "1MB" });
  const files = [{ name: "big.txt", mediaType: "text/plain", bytes: Buffer.alloc(2 ** 21, "x") }];
  await chat.ask("", /big\.txt.*larger than/, { files });
  expect(world.apps.telegram.calls.map(({ method }) => method)).not.toContain("getFile");
  expect(turnsOf(world)).toEqual([]);
});

test("a full queue refuses the next message, and answers those that wait", async () => {
  const { world, chat } = await start({ queueLength: 2 });
  const { hold, release } = gate();
  world.model.script({ hold });
  await chat.say("running");
  await world.model.until(() => turnsOf(world).length === 1);
  await chat.say("waits one");
  await chat.say("waits two");
  await chat.ask("too many", "2 messages are already waiting");
  release();
  await chat.next("You said: waits two");
  expect(turnsOf(world)[1].text).toContain("waits one");
  expect(turnsOf(world)[1].text).not.toContain("too many");
});

test("a message that a full queue refused gets the overheard talk when it is sent again", async () => {
  const { world, engine } = await start({ queueLength: 1 });
  const group = world.group("telegram");
  const { hold, release } = gate();
  world.model.script({ hold });
  await group.say("running");
  await world.model.until(() => turnsOf(world).length === 1);
  await group.say("waits");
  await group.as(2).say("dinner is at eight", { mention: false });
  await group.as(2).ask("when was it?", "already waiting");
  release();
  await group.next("You said: waits");
  await engine.idle();
  await group.as(2).ask("when was it?");
  expect(turnsOf(world).at(-1).text).toContain("dinner is at eight");
});

test("each press of a job's button counts as a message", async () => {
  const { world, engine, chat } = await start({ messagesPerMinute: 2 });
  const input = { message: "Book it?", buttons: ["Yes"] };
  world.model.script({ calls: [{ name: "ping_user", input }] }, "Asked.");
  const ping = await chat.ask("/bg look", "Book it?");
  await engine.idle();
  await chat.press(ping, "Yes");
  await chat.next("You said: Yes");
  await chat.press(ping, "Yes");
  await chat.next("more than 2 messages in a minute");
});

test("a flood is refused once, and neither /stop nor another person is held up", async () => {
  const { world, engine, chat } = await start({ messagesPerMinute: 2 });
  await chat.ask("one");
  await chat.ask("two");
  for (const text of ["three", "four", "five"]) await chat.say(text);
  await chat.ask("/stop", "Nothing is running");
  await world.direct("telegram", 2).ask("mine");
  await engine.idle();
  expect(textsOf(chat.messages()).slice(2, -1)).toEqual([
    expect.stringContaining("more than 2 messages in a minute"),
  ]);
  expect(turnsOf(world)).toHaveLength(3);
});

test("the rate goes by when messages were written, so a backlog is no flood", () => {
  const rate = new MessageRate();
  const minutes = [600, 1, 3, 3.5, 5];
  const counts = minutes.map((at) => rate.count("sam", { id: String(at), at: at * 60_000 }));
  expect(counts).toEqual([1, 1, 1, 2, 1]);
});

test("past the daily tokens a person is told, and the model is not called", async () => {
  const { world, chat } = await start({ dailyTokensPerPerson: 10 });
  await chat.ask("one");
  await chat.ask("two", "today's limit of 10 tokens");
  expect(turnsOf(world)).toHaveLength(1);
});

test("an answer that nests too deep to parse arrives as plain text", async () => {
  const { world, chat } = await start({});
  const answer = `${"> ".repeat(1000)}bottom`;
  world.model.script(answer);
  expect((await chat.ask("go", "bottom")).text).toBe(answer);
});

test("a webhook body at the limit is taken, and a byte more gets 413", async () => {
  const webhooks = { deploy: { secret: "hook-secret", prompt: "Look.", to: "sam" } };
  const world = await openWorld({
    config: { webhooks, http: { port: 0 }, limits: { webhookBytes: 1000 } },
  });
  const { url } = await world.start();
  const headers = { authorization: "Bearer hook-secret" };
  const post = (bytes) =>
    fetch(new URL("/hooks/deploy", String(url)), {
      method: "POST",
      headers,
      body: "x".repeat(bytes),
    });
  expect((await post(1000)).status).toBe(202);
  const refusal = await post(1001);
  expect([refusal.status, await refusal.text()]).toEqual([
    413,
    expect.stringContaining("limits.webhookBytes"),
  ]);
});
