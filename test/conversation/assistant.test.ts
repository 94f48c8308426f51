import { expect, test } from "vitest";
import { gate, startWorld } from "../support/setup.ts";
import { APPS } from "../support/world.ts";

const turns = (world) => world.model.requests.filter(({ purpose }) => purpose === "turn");

test("a second request starts with the bytes of the first, across a restart, with one call for each", async () => {
  const world = await startWorld();
  const chat = world.direct("telegram");
  await chat.ask("one");
  await chat.settle();
  await world.killAndStart();
  await chat.ask("two");
  const [first, second, ...more] = turns(world);
  expect(second.raw.startsWith(first.raw.slice(0, -"]}".length))).toBe(true);
  expect(second.raw).toContain('"type":"thinking"');
  expect(more).toEqual([]);
});

test("changed instructions apply from the next turn, with earlier thinking left out", async () => {
  const world = await startWorld();
  const chat = world.direct("telegram");
  await chat.ask("one");
  await world.reconfigure({ assistant: { instructions: "Speak like a pirate." } });
  await chat.ask("two");
  expect(turns(world)[1].system).toContain("Speak like a pirate.");
  expect(turns(world)[1].raw).not.toContain('"type":"thinking"');
});

test.each([
  ["a length limit", { text: "So far", stop: "max_tokens" }, "cut off at the length limit"],
  [
    "a full window",
    { text: "So far", stop: "model_context_window_exceeded" },
    "the conversation is full",
  ],
  ["a refusal", { stop: "refusal" }, "declined"],
  [
    "a malformed call",
    { calls: [{ name: "notes", input: {} }], stop: "schema_enforcement_failed" },
    "malformed",
  ],
  ["no text", { stop: "end_turn" }, "empty answer"],
  ["a tag and nothing else", "[[reply_to_current]]", "empty answer"],
  ["nothing that can be seen", "\u200b", "empty answer"],
  ["a refused key", { status: 401 }, "key"],
])("an answer that ends in %s says so, and the next turn works", async (_, reply, notice) => {
  const world = await startWorld();
  const chat = world.direct("telegram");
  world.model.script(reply);
  await chat.ask("one", notice);
  expect(chat.messages()).toHaveLength(reply.text ? 2 : 1);
  await chat.ask("two");
  // A refused message is left out, or the model would refuse every later request.
  expect(turns(world).at(-1).text.includes("one")).toBe(reply.stop !== "refusal");
});

test("/stop keeps what was written, ends the model's stream, and lets the next turn run", async () => {
  const world = await startWorld();
  const chat = world.direct("telegram");
  world.model.script({ deltas: ["Once upon ", "a time"], hold: gate().hold, holdAfter: 1 });
  await chat.ask("A story", "Once upon");
  await chat.ask("/stop", "Stopped.");
  await world.model.until(() => turns(world)[0].abandoned);
  await chat.ask("go on");
  expect(turns(world)[1].text).toContain("Once upon");
  await chat.settle();
  await chat.ask("/stop", "Nothing is running");
});

test("/new starts empty on every app of that person, and a waiting message stays where it arrived", async () => {
  const world = await startWorld({ apps: ["telegram", "slack"] });
  const chat = world.direct("telegram");
  const { hold, release } = gate();
  world.model.script({ deltas: ["Old ", "answer"], hold, holdAfter: 1 });
  await chat.ask("old one", "Old");
  await chat.say("old two");
  await chat.ask("/new", "Started a new conversation");
  await world.direct("slack").ask("fresh");
  release();
  await chat.next("old two");
  const [, fresh, waited] = turns(world);
  expect(fresh.text).not.toContain("old");
  expect(waited.text).toContain("old one");
});

test("a slow answer shows typing, and the commands are put into the native menus", async () => {
  const world = await startWorld({ apps: APPS });
  const { telegram, discord } = world.apps;
  const called = (app, ...words) =>
    app.until(() =>
      app.calls.find((call) => words.every((word) => JSON.stringify(call).includes(word))),
    );
  world.model.respondWith(() => ({ text: "Late", hold: gate().hold }));
  await world.direct("telegram").say("slow");
  await world.direct("discord", 2).say("slow");
  const calls = [
    called(telegram, "sendChatAction"),
    called(telegram, "setMyCommands", "branches"),
    called(discord, "/typing"),
    called(discord, "/commands", "branches"),
  ];
  expect(await Promise.all(calls)).toHaveLength(4);
});

test("/bg takes the message that it replies to, and its file", async () => {
  const world = await startWorld();
  const chat = world.group("telegram");
  const replyTo = await chat.as(2).say("the pelican plan", { mention: false });
  const files = [{ name: "bird.txt", mediaType: "text/plain", bytes: Buffer.from("heron") }];
  await chat.ask("/bg compare these", "You said", { replyTo, files });
  expect(turns(world)[0].text).toMatch(/heron.*> the pelican plan\n\ncompare these$/s);
});
