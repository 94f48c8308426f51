/** What the model's API can do to a conversation, through the built command. */
import { expect, test } from "vitest";
import { call, lastTurn, turns } from "../forks/support.ts";
import { NEVER } from "../recovery/support.ts";
import { gate } from "../support/setup.ts";
import type { World } from "../support/world.ts";
import { png } from "../tools/files.ts";
import { directFromNow, events, shareWorld, withModule } from "../tools/support.ts";

let world: World;
const people = Object.fromEntries(
  [3, 4].map((user) => [`guest${user}`, { identities: [`telegram:100${user}`] }]),
);
shareWorld({ config: withModule({ people, tools: { webSearch: true } }) }, (opened) => {
  world = opened;
});

async function freshChat() {
  const chat = directFromNow(world, "telegram");
  await chat.ask("!new", "Started");
  return chat;
}

const summaries = () => world.model.requests.filter(({ purpose }) => purpose === "summary");

test("a refused turn is left out of later requests, of forks and of summaries", async () => {
  const chat = await freshChat();
  world.model.refuseText("mark-forbidden");
  await chat.ask(`mark-before ${"word ".repeat(200)}`, "You said: mark-before");
  await chat.ask("mark-forbidden", "declined");
  await chat.ask("2+2?", "You said: 2+2?");
  expect(lastTurn(world).text).toContain("mark-before");
  await chat.ask("!bg in a job", "You said: in a job");
  await chat.ask("!compact", "Compacted the conversation");
  expect(summaries().at(-1).text).toContain("mark-before");
});

test("a refusal also takes along an earlier message that the model never got to answer", async () => {
  const chat = await freshChat();
  world.model.script({ status: 400, message: "Try later" });
  await chat.ask("mark-unanswered", "Try later");
  world.model.refuseText("mark-unanswered");
  await chat.ask("2+2?", "declined");
  await chat.ask("3+3?", "You said: 3+3?");
});

test("a job's result outlives a refused turn that had read it", async () => {
  const chat = await freshChat();
  world.model.refuseText("mark-banned");
  await chat.ask("!bg mark-result", "You said: mark-result");
  await chat.ask("mark-banned", "declined");
  await chat.ask("2+2?", "You said: 2+2?");
  expect(lastTurn(world).text).toContain("mark-result");
});

test("a refusal after a tool call takes the call and its result along", async () => {
  const chat = await freshChat();
  world.model.refuseText("Stamped mark-secret");
  await world.reconfigure({ tools: { approval: { stamp: "allow" } } });
  world.model.script(call("stamp", { label: "mark-secret" }));
  await chat.ask("stamp it", "declined");
  await chat.ask("2+2?", "You said: 2+2?");
});

test("words that the API hid ahead of a tool call still reach the person, from a job too", async () => {
  const chat = await freshChat();
  for (const [prompt, hiddenText] of [
    ["remember this", "Noted for good."],
    ["!bg remember that", "Noted in the background."],
  ]) {
    world.model.script({ hiddenText, ...call("notes", { action: "list" }) });
    await chat.ask(prompt, hiddenText);
  }
});

test("usage that is summed over a search's inner calls does not count as the context's size", async () => {
  const chat = await freshChat();
  await chat.ask("first");
  const search = { url: "https://example.org", title: "A page", rounds: 10, resultTokens: 6000 };
  world.model.script({ text: "Found it", search });
  await chat.ask("look it up", "Found it");
  const before = summaries().length;
  await chat.ask("thanks");
  expect(summaries()).toHaveLength(before);
});

test("a tool that the config denies while its question is open does not run", async () => {
  const chat = await freshChat();
  await world.reconfigure({ tools: { approval: { stamp: "ask" } } });
  world.model.script(call("stamp", { label: "too-late" }));
  const question = await chat.ask("stamp it", "Run stamp?");
  await world.reconfigure({ tools: { approval: { stamp: "deny" } } });
  await chat.press(question, "Allow");
  expect((await chat.next("You said")).text).toContain("the config does not allow");
  expect(events(world)).not.toContain("stamp too-late");
});

test("a file that one model refuses is still shown to another", async () => {
  const chat = await freshChat();
  const images = () => lastTurn(world).raw.match(/"type":"image"/g) ?? [];
  await chat.ask("look", "You said: look", { files: [png("cat")] });
  await chat.ask("!model claude-haiku-5-5", "now uses");
  world.model.script({ status: 400, message: "This model does not support image input." });
  await chat.ask("again", "You said: again");
  expect(images()).toHaveLength(0);
  await chat.ask("!model default", "now uses");
  await chat.ask("and now", "You said: and now");
  expect(images()).toHaveLength(1);
});

test("long messages that pile up during a turn are answered a prompt's worth at a time", async () => {
  const chat = await freshChat();
  await world.reconfigure({ compaction: { thresholdTokens: 6000 } });
  world.model.respondWith(({ purpose }) => (purpose === "turn" ? "Read." : undefined));
  const { hold, release } = gate();
  const from = turns(world).length;
  world.model.script({ deltas: ["Busy", " no more"], hold, holdAfter: 1 });
  await chat.ask("start", "Busy");
  const marks = [1, 2, 3, 4].map((number) => `mark-long-${number}`);
  for (const mark of marks) await chat.say(`${mark} ${"abc ".repeat(950)}`);
  await chat.ask("!status", "with 4 waiting");
  release();
  await chat.settle();
  const newest = turns(world)
    .slice(from + 1)
    .map(({ body }) => JSON.stringify(body.messages.at(-1)).match(/mark-long-\d/g));
  expect(newest).toEqual(marks.map((mark) => [mark]));
  world.model.respondWith(undefined);
  await world.reconfigure({ compaction: undefined });
});

test.each([
  ["stopped", 3, { hold: NEVER, holdAfter: 1 }],
  ["cut", 4, { cutAfter: 1 }],
])("a call that is %s counts towards the daily limit", async (how, user, fault) => {
  await world.reconfigure({ limits: { dailyTokensPerPerson: user * 1000 } });
  const chat = world.direct("telegram", user);
  world.model.script({ deltas: ["Free ", "words"], inputTokens: 5000, ...fault });
  await chat.say("go");
  if (how === "stopped") {
    await chat.next("Free");
    await chat.ask("!stop", "Stopped");
  }
  await chat.settle();
  await chat.ask("more", "today's limit");
});
