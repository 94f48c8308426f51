import { expect, test } from "vitest";
import { CARD, call, finishedJob, HOUR, scene, seenFor, times } from "./support.ts";

const reportNews = call("report_updates", { message: "the-news" });

test("an update goes ahead of the next prompt, with its age, once, in place of what was delivered", async () => {
  const { world, chat, pass } = await scene();
  await finishedJob(world, chat, "Job done", reportNews);
  await pass(2 * HOUR);
  expect(await seenFor(world, chat, "first")).toMatch(
    /"a task", 2 hours ago:\nthe-news[\s\S]*first/,
  );
  const later = await seenFor(world, chat, "second");
  expect(times(later, "the-news")).toBe(1);
  expect(later).not.toContain("Job done");
});

test("an update is not lost when its turn fails", async () => {
  const { world, chat, model } = await scene();
  await finishedJob(world, chat, "Job done", reportNews);
  model.script({ status: 400, message: "No luck" });
  await chat.ask("first", "No luck");
  expect(times(await seenFor(world, chat, "second"), "the-news")).toBe(1);
});

test.each([
  ["!save", "Saved"],
  ["!report", "Reported"],
  ["!discard", "Discarded"],
])(
  "an update that comes while a fork is open reaches the fork once, and after %s the parent once",
  async (exit, told) => {
    const { world, chat, model } = await scene();
    // With no summary, a report repeats the fork's words, and must not repeat the update with them.
    model.respondWith(({ purpose }) => (purpose === "summary" ? { status: 400 } : undefined));
    await chat.ask("!fork", CARD);
    await chat.ask("before");
    await finishedJob(world, chat, "Job done", reportNews);
    await chat.ask("one");
    expect(times(await seenFor(world, chat, "two"), "the-news")).toBe(1);
    await chat.ask(exit, told);
    expect(times(await seenFor(world, chat, "home"), "the-news")).toBe(1);
  },
);

test("an update that a saved fork has not seen is still pending", async () => {
  const { world, chat } = await scene();
  await chat.ask("!fork", CARD);
  await chat.ask("in-fork");
  await finishedJob(world, chat, "Job done", reportNews);
  await chat.ask("!save", "Saved");
  expect(times(await seenFor(world, chat, "home"), "the-news")).toBe(1);
});

test.each([
  ["!save", "Saved", 0],
  ["!report", "Reported", 1],
  ["!discard", "Discarded", 0],
])(
  "what a fork itself has just reported is an update only where %s needs one",
  async (exit, told, count) => {
    const { world, chat, model } = await scene();
    await chat.ask("!fork", CARD);
    model.script(reportNews, "Noted");
    await chat.ask("Tell them", "Noted");
    await chat.ask(exit, told);
    expect(times(await seenFor(world, chat, "home"), "the-news")).toBe(count);
  },
);

test("a fork from an early message of a job gets what the job reported after it", async () => {
  const { world, chat, model, engine } = await scene();
  model.script(call("ping_user", { message: "A ping" }), reportNews, "Done");
  const ping = await chat.ask("!bg watch", "A ping");
  await engine.idle();
  await chat.ask("!fork", CARD, { replyTo: ping.id });
  expect(times(await seenFor(world, chat, "in-fork"), "the-news")).toBe(1);
});

test("an update waits for its own conversation, and a job does not use it up", async () => {
  const { world, chat } = await scene();
  await finishedJob(world, chat, "Job done", reportNews);
  await finishedJob(world, chat, "Another job done");
  await chat.ask("!branch", "Branched");
  expect(await seenFor(world, chat, "in-branch")).not.toContain("the-news");
  await chat.ask("!back", "Back in");
  expect(await seenFor(world, chat, "home")).toMatch(/the-news[\s\S]*Another job done/);
});
