import { expect, test } from "vitest";
import { gate } from "../support/setup.ts";
import { APPS } from "../support/world.ts";
import {
  CARD,
  current,
  finishedJob,
  HOUR,
  MINUTE,
  scene,
  seenFor,
  times,
  turns,
} from "./support.ts";

/** Each summary names the `word-…`s that it was given. */
const summariseWords = (model) =>
  model.respondWith(({ purpose, text }) =>
    purpose === "summary" ? `Summary of ${[...new Set(text.match(/word-\w+/g))]}.` : undefined,
  );

test.each(APPS)(
  "%s: an idle fork reports, only its card changes, and a reply opens it again",
  async (app) => {
    const { world, chat, model, pass } = await scene({ apps: [app] });
    summariseWords(model);
    const card = await chat.ask("!fork", CARD);
    await pass(9 * MINUTE);
    const answer = await chat.ask("word-one");
    await pass(9 * MINUTE);
    expect(current(chat, card).text).toContain(CARD);
    await pass(2 * MINUTE);
    expect(current(chat, card).text).toContain("closed after 10 minutes");
    expect(chat.messages()).toHaveLength(2);

    model.script("Here again");
    await chat.ask("word-two", "Here again", { replyTo: answer.id });
    const seen = turns(world).at(-1).text;
    expect(seen).toContain("You said: word-one");
    expect(seen).not.toContain("Summary of");
    await chat.press(await chat.next(CARD), "Report");
    await chat.next("Reported");
    const home = await seenFor(world, chat, "home");
    expect(home.match(/Summary of [^.]*/g)).toEqual(["Summary of word-one", "Summary of word-two"]);
  },
);

test.each(APPS)("%s: writing in an idle fork's own thread opens it again", async (app) => {
  const { world, pass } = await scene({ apps: [app] });
  const group = world.group(app);
  const thread = group.at((await group.ask("!fork", CARD)).place);
  await thread.ask("word-one");
  await pass(11 * MINUTE);
  expect(await seenFor(world, thread, "word-two", { mention: false })).toContain("word-one");
  expect((await thread.next(CARD)).place).toEqual(thread.place);
});

test.each([
  ["!save", "Saved", 2],
  ["!discard", "Discarded", 0],
])("%s takes back the idle report that is still pending", async (command, told, mentions) => {
  const { world, chat, model, pass } = await scene();
  summariseWords(model);
  await chat.ask("!fork", CARD);
  const answer = await chat.ask("word-one");
  await pass(11 * MINUTE);
  await chat.ask("Back again", "Back again", { replyTo: answer.id });
  await chat.ask(command, told);
  const home = (await seenFor(world, chat, "home")).replaceAll(/.*> You said: word-one/g, "");
  expect(home).not.toContain("Summary of");
  expect(times(home, "word-one")).toBe(mentions);
});

test("a fork that is opened again reports in full to the home that its place has now", async () => {
  const { world, chat, model, pass } = await scene();
  summariseWords(model);
  await chat.ask("!fork", CARD);
  const answer = await chat.ask("word-one");
  await pass(11 * MINUTE);
  await chat.ask("!new", "Started");
  await chat.ask("word-two", "word-two", { replyTo: answer.id });
  await chat.ask("!report", "Reported");
  expect(await seenFor(world, chat, "home")).toContain("Summary of word-one,word-two.");
});

test("a fork stays open through a long turn, and for a message that comes during its summary", async () => {
  const { world, chat, model, clock, pass } = await scene();
  const card = await chat.ask("!fork", CARD);
  const [turn, summary] = [gate(), gate()];
  model.script({ text: "slow answer", hold: turn.hold });
  await chat.say("slow question");
  await model.until(() => turns(world).length === 1);
  clock.advance(11 * MINUTE);
  await chat.ask("!status", "Fork:");
  turn.release();
  await chat.next("slow answer");
  await pass(MINUTE);

  model.respondWith(({ purpose }) => (purpose === "summary" ? { hold: summary.hold } : undefined));
  clock.advance(10 * MINUTE);
  await model.until(() => model.requests.at(-1).purpose === "summary");
  await chat.say("just in time");
  await chat.ask("!status", "2 waiting");
  summary.release();
  await chat.next("just in time");
  expect(turns(world).at(-1).text).toContain("slow answer");
  expect(current(chat, card).text).toContain(CARD);
});

test("in a Slack DM that answers in threads, a reply in an answer's thread opens its idle fork again", async () => {
  const channels = { slack: { replyToMode: "all" } };
  const { world, chat, pass } = await scene({ apps: ["slack"], config: { channels } });
  await chat.ask("!fork", CARD);
  const answer = await chat.ask("word-one");
  await pass(11 * MINUTE);
  expect(await seenFor(world, chat.at(answer.place), "word-two")).toContain("You said: word-one");
  await chat.next(CARD);
});

test.each(["slack", "discord"])(
  "%s: the thread under a job's message goes on with its idle fork, not with a new one",
  async (app) => {
    const channels = { [app]: { replyToMode: "off" } };
    const { world, pass } = await scene({ apps: [app], config: { channels } });
    const group = world.group(app);
    const { id } = await finishedJob(world, group, "Job done");
    const place =
      app === "slack"
        ? { ...group.place, threadId: id }
        : await world.apps.discord.thread(group.place, id);
    const thread = group.at(place);
    expect(await seenFor(world, thread, "word-one", { mention: false })).toMatch(
      /a task\nJob done/,
    );
    await pass(11 * MINUTE);
    expect(await seenFor(world, thread, "word-two", { mention: false })).toContain(
      "You said: word-one",
    );
    await thread.ask("!report", "Reported");
    expect(await seenFor(world, group, "home")).toContain("A short summary");
  },
);

test("in a person's own topic, only a reply opens an idle fork again", async () => {
  const { world, pass } = await scene();
  const topic = await world.thread("telegram");
  const { id } = await finishedJob(world, topic, "Job done");
  await topic.ask("word-one", "word-one", { replyTo: id });
  await pass(11 * MINUTE);
  expect(await seenFor(world, topic, "word-two")).not.toContain("word-one");
});

test("past the reply window an idle fork stays closed", async () => {
  const { world, chat, pass } = await scene({ config: { forks: { replyWindow: "1h" } } });
  await chat.ask("!fork", CARD);
  const answer = await chat.ask("word-one");
  await pass(2 * HOUR);
  await seenFor(world, chat, "too late", { replyTo: answer.id });
  await chat.next("over 1 hour old");
  await chat.ask("!status", "Conversation:");
});
