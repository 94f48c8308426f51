import { describe, expect, test } from "vitest";
import { gate } from "../support/setup.ts";
import { APPS } from "../support/world.ts";
import { CARD, call, finishedJob, HOUR, saying, scene, seenFor, times, turns } from "./support.ts";

const lookUp = call("schedule", { action: "list" });
const RESULT = "Nothing is scheduled.";

describe.each(APPS)("on %s", (app) => {
  test("every part of a job's long message leads back to it", async () => {
    const { world, chat, model } = await scene({ apps: [app] });
    model.script(lookUp, `Beginning ${"word ".repeat(900)} THE END`);
    await chat.say("!bg write");
    for (const part of [await chat.next("Beginning"), await chat.next("THE END")]) {
      expect(await seenFor(world, chat, `About ${part.id}`, { replyTo: part.id })).toContain(
        RESULT,
      );
      await chat.press(await chat.next(CARD), "Discard");
      await chat.next("Discarded");
    }
  });

  test("a press of a ping's button resumes the job, with the label for words", async () => {
    const { world, chat, model, engine } = await scene({ apps: [app] });
    const buttons = ["Book it", "Skip", " Skip "];
    model.script(lookUp, call("ping_user", { message: "A table is free", buttons }), "Done");
    const ping = await chat.ask("!bg watch", "A table is free");
    expect(ping.buttons).toEqual(["Book it", "Skip"]);
    await engine.idle();
    await chat.press(ping, "Book it");
    const answer = await chat.next("You said: Book it");
    expect(turns(world).at(-1).text).toContain(RESULT);
    expect(answer.place.threadId).toBe(app === "slack" ? ping.id : undefined);
    expect((await chat.next(CARD)).place).toEqual(answer.place);
  });

  test("past the reply window the person is told, and gets an ordinary turn with the quote", async () => {
    const { world, chat, pass } = await scene({
      apps: [app],
      config: { forks: { replyWindow: "1h" } },
    });
    const { id } = await finishedJob(world, chat, "Job done", lookUp);
    await pass(2 * HOUR);
    const seen = await seenFor(world, chat, "Too late", { replyTo: id });
    expect(seen).toContain("> Job done\n\nToo late");
    expect(seen).not.toContain(RESULT);
    await seenFor(world, chat, "Once more", { replyTo: id });
    expect(saying(chat, "cannot be resumed")).toHaveLength(app === "slack" ? 1 : 2);
    expect(saying(chat, CARD)).toEqual([]);
  });

  test("in a group a reply to a job's message needs no mention", async () => {
    const channels = { [app]: { replyToMode: "off" } };
    const { world } = await scene({ apps: [app], config: { channels } });
    const group = world.group(app);
    const { id } = await finishedJob(world, group, "Job done", lookUp);
    const reply = { replyTo: id, mention: false };
    expect(await seenFor(world, group.as(2), "Why", reply)).toContain(RESULT);
  });

  test("a job that starts in one thread speaks there, wherever the person has written since", async () => {
    const { world, model } = await scene({ apps: [app] });
    const first = await world.thread(app);
    const second = first.at(await first.driver.thread({ ...first.place, threadId: undefined }));
    const { hold, release } = gate();
    model.script({ ...call("ping_user", { message: "A ping" }), hold });
    await first.say("!bg watch");
    await model.until(() => turns(world).length === 1);
    await second.ask("Elsewhere");
    release();
    expect((await first.next("A ping")).place).toEqual(first.place);
  });
});

test("a reply to a job that is still running is answered when it ends", async () => {
  const { world, chat, model, store } = await scene();
  const { hold, release } = gate();
  model.script(call("ping_user", { message: "Half way" }), { text: "last words", hold });
  const ping = await chat.ask("!bg work", "Half way");
  await chat.say("And then?", { replyTo: ping.id });
  await chat.settle();
  expect(await store.find("queue", {})).toMatchObject([{ text: "And then?" }]);
  release();
  await chat.next("You said: And then?");
  expect(turns(world).at(-1).text).toContain("last words");
  await chat.next(CARD);
});

test("typing a ping's label does the same as pressing it", async () => {
  const { world, chat, model, engine } = await scene();
  model.script(lookUp, call("ping_user", { message: "A table", buttons: ["Book it"] }), "Done");
  await chat.ask("!bg watch", "A table");
  await engine.idle();
  await chat.ask("book it!", "You said: Book it");
  expect(turns(world).at(-1).text).toContain(RESULT);
  await chat.next(CARD);
});

test("a reply to a failure notice resumes the job, and the model learns why it failed", async () => {
  const { world, chat, model } = await scene();
  model.script(lookUp, { status: 400, message: "No luck" });
  const notice = await chat.ask("!bg a task", /The job “a task” did not finish.*No luck/);
  const seen = await seenFor(world, chat, "What happened", { replyTo: notice.id });
  expect(seen).toMatch(/Nothing is scheduled[\s\S]*No luck/);
  await chat.next(CARD);
});

test("while a fork is open, a reply to a job goes to that fork with the quote", async () => {
  const { world, chat } = await scene();
  const { id } = await finishedJob(world, chat, "Job done", lookUp);
  await chat.ask("!fork", CARD);
  await chat.ask("in-fork");
  const seen = await seenFor(world, chat, "About that", { replyTo: id });
  expect(seen).toMatch(/in-fork[\s\S]*> Job done\n\nAbout that/);
  expect(seen).not.toContain(RESULT);
  expect(saying(chat, CARD)).toHaveLength(1);
});

test("a reply to an ordinary answer is a quote, and opens no fork", async () => {
  const { world, chat } = await scene();
  const { id } = await chat.ask("Hello");
  expect(await seenFor(world, chat, "Why", { replyTo: id })).toContain("> You said: Hello\n\nWhy");
  expect(saying(chat, CARD)).toEqual([]);
});

test("saving a resumed job makes it the home's history where the home has not moved", async () => {
  const { world, chat } = await scene();
  await chat.ask("shared");
  const { id } = await finishedJob(world, chat, "Job done", lookUp);
  await chat.ask("Why", "Why", { replyTo: id });
  await chat.ask("!save", "Saved");
  const seen = await seenFor(world, chat, "home");
  expect(seen).toMatch(/shared[\s\S]*Nothing is scheduled[\s\S]*Why/);
  expect(times(seen, "Job done")).toBe(1);
});

test("saving a week-old job loses nothing of the home", async () => {
  const { world, chat, clock, pass } = await scene();
  // The job runs in the past, since the emulators stamp messages with the real time.
  clock.advance(-167 * HOUR);
  const { id } = await finishedJob(world, chat, "Job done", lookUp);
  await pass(167 * HOUR);
  await chat.ask("a week of talk");
  await chat.ask("Why", "Why", { replyTo: id });
  await chat.ask("!save", /has moved on.*Reported/);
  expect(await seenFor(world, chat, "home")).toMatch(
    /6 days ago[\s\S]*a week of talk[\s\S]*A short summary/,
  );
});

test("the parent of a resumed job is the place's home now, not the one that started it", async () => {
  const { world, chat } = await scene();
  const { id } = await finishedJob(world, chat, "Job done");
  await chat.ask("!new", "Started a new");
  await chat.ask("Why", "Why", { replyTo: id });
  await chat.ask("!report", "Reported");
  expect(await seenFor(world, chat, "home")).toContain("A short summary");
});

describe("Slack", () => {
  test("the thread under a job's message is its fork's place, and the DM stays as it was", async () => {
    const { world, chat } = await scene({ apps: ["slack"] });
    const message = await finishedJob(world, chat, "Job done", lookUp);
    expect(message.buttons).toEqual([]);
    await chat.ask("in-fork", "in-fork", { replyTo: message.id });
    expect(await seenFor(world, chat, "in-dm")).not.toMatch(/in-fork|Nothing is scheduled/);
    const seen = await seenFor(world, chat, "more", { replyTo: message.id });
    expect(seen).toContain("in-fork");
    expect(seen).not.toContain("in-dm");
    expect(saying(chat, CARD)).toHaveLength(1);
  });

  test("a job's message inside a thread carries Continue, which opens the fork there", async () => {
    const { world, engine } = await scene({ apps: ["slack"] });
    const thread = await world.thread("slack");
    const message = await finishedJob(world, thread, "Job done", lookUp);
    expect(message.buttons).toEqual(["Continue"]);
    await thread.press(message, "Continue");
    expect((await thread.next(CARD)).place).toEqual(thread.place);
    await thread.press(message, "Continue");
    await thread.next("A fork is open here");
    await engine.idle();
    expect(turns(world)).toHaveLength(2);

    await thread.ask("!save", "Saved");
    const seen = await seenFor(world, thread, "Go on");
    expect(seen).toContain(RESULT);
    expect(times(seen, "Job done")).toBe(1);
  });

  test("Continue past the reply window promises no answer", async () => {
    const config = { forks: { replyWindow: "1h" } };
    const { world, pass } = await scene({ apps: ["slack"], config });
    const thread = await world.thread("slack");
    const message = await finishedJob(world, thread, "Job done", lookUp);
    await pass(2 * HOUR);
    await thread.press(message, "Continue");
    await thread.next("cannot be resumed. Write your question here.");
  });
});
