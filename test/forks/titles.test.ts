import { expect, test } from "vitest";
import { renameInWords } from "../../packages/core/src/features/titles/in-words.ts";
import { gate } from "../support/setup.ts";
import { call, scene } from "./support.ts";

const titleCalls = (model) => model.requests.filter(({ purpose }) => purpose === "title");

test("the small model names a conversation once, in five words at most, after the answer", async () => {
  const { chat, model, engine } = await scene();
  const { hold, release } = gate();
  const text = "“One two three four five six.”";
  model.respondWith(({ purpose }) => (purpose === "title" ? { text, hold } : undefined));
  await chat.ask("first");
  await chat.ask("second");
  release();
  await engine.idle();
  await chat.ask("!status", "Conversation: One two three four five\n");
  expect(titleCalls(model).map(({ body }) => body.model)).toEqual(["claude-haiku-5-5"]);
});

test("a name that the person gives while the model thinks of one stands", async () => {
  const { chat, model, engine } = await scene();
  const { hold, release } = gate();
  model.respondWith(({ purpose }) => (purpose === "title" ? { hold } : undefined));
  await chat.ask("first");
  await model.until(() => titleCalls(model).length > 0);
  await chat.ask("!rename Mine", "Renamed");
  release();
  await engine.idle();
  await chat.ask("!status", "Conversation: Mine");
});

test("renaming in words needs no model, and “call it” is left to the model's tool", async () => {
  const { chat, model, engine } = await scene();
  model.script(call("rename_conversation", { title: "Rex" }), "Done");
  await chat.ask("Call it Rex", "Done");
  await chat.ask("!status", "Conversation: Rex");
  await chat.ask("Call this thread Trip to Rome.", "Renamed to “Trip to Rome”.");
  await chat.ask("!rename", "Give the new name");
  await engine.idle();
  expect(model.requests).toHaveLength(2);
});

test("a topic that was opened for a branch is renamed with it, and a person's own topic is not", async () => {
  const { world, engine } = await scene();
  const own = await world.thread("telegram");
  const opened = own.at((await own.ask("!branch Trip", "Branched")).place);
  for (const topic of [own, opened]) await topic.ask("!rename Rome", "Renamed");
  await engine.idle();
  expect([own, opened].map(({ place }) => world.apps.telegram.topicName(place))).toEqual([
    "Topic",
    "Rome",
  ]);
});

test.each([
  ["call this thread Taxes", "Taxes"],
  ['Please rename this conversation to "Tax return 2027", please.', "Tax return 2027"],
  ["Rename the chat: Steuererklärung", "Steuererklärung"],
  ["call this thread one two three four five six", undefined],
  ["Name this thread pool class", undefined],
  ["Name This Thread Pool Class", undefined],
  ["call this chat bot Alfred", undefined],
  ["Rename the thread pool to workers", undefined],
  ["Rename the thread to worker-1", undefined],
  ["call this thread as a daemon", undefined],
  ['Name this thread "pool class"', "pool class"],
  ["name this chat: taxes", "taxes"],
  ["Call this chat API with curl", undefined],
  ["Call this thread 3 times", undefined],
  ["Rename this chat as you like", undefined],
  ["Rename this conversation to match the topic", undefined],
  ["Rename this chat to Taxes 2027", "Taxes 2027"],
  ["call it Taxes", undefined],
  ["rename this conversation to", undefined],
  ["name this conversation for me", undefined],
  ["call this thread something short", undefined],
  ["call this thread Taxes or Money?", undefined],
  ["Name the topic of this book", undefined],
  ["call the chat support", undefined],
  ["Rename the branch to main", undefined],
  ["Name this topic in French", undefined],
  ["Name this conversation in French", undefined],
  ["Call this thread In Progress", "In Progress"],
])("%j gives the name %j", (text, name) => {
  expect(renameInWords(text)).toBe(name);
});
