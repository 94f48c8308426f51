/** The home moves, or a fork ends, while something else is under way. */
import { put } from "@forkline/core";
import { expect, test } from "vitest";
import { gate } from "../support/setup.ts";
import {
  CARD,
  call,
  finishedJob,
  OFFER,
  scene,
  seenFor,
  summariseByMarks,
  turns,
} from "./support.ts";

test.each(["save", "report"])(
  "/%s names the parent that another app has left, and reaches it",
  async (exit) => {
    const { world, chat, model } = await scene({ apps: ["telegram", "slack"] });
    summariseByMarks(model);
    await chat.ask("!rename Trip", "Renamed");
    await chat.ask("!fork", CARD);
    await chat.ask("mark-fork");
    await world.direct("slack").ask("!new", "Started");
    await chat.ask(`!${exit}`, "“Trip”, which you have left since");
    await chat.ask("!back", "Trip");
    expect(await seenFor(world, chat, "home")).toContain("mark-fork");
  },
);

test("a fork that a reply opened reports to the home as it is by then", async () => {
  const { world, chat, model } = await scene({ apps: ["slack"] });
  summariseByMarks(model);
  const job = await finishedJob(world, chat, "Job done");
  const thread = chat.at({ ...chat.place, threadId: job.id });
  await thread.ask("mark-fork");
  await chat.ask("!new", "Started");
  await thread.ask("!report", "the main conversation gets a summary");
  expect(await seenFor(world, chat, "home")).toContain("Summary of mark-fork");
});

test.each([
  ["!fork", CARD],
  ["!new", "Started"],
])("a split that would come unasked asks, after %s during its turn", async (command, told) => {
  const { world, chat, model, store, engine } = await scene();
  await chat.ask("old");
  await engine.idle();
  const splitAnswers = Array(8).fill({ at: Date.now(), yes: true });
  await store.commit([put("profiles", { id: "sam", splitAnswers })]);
  const { hold, release } = gate();
  model.script({ ...call("offer_split"), hold });
  await chat.say("pivot");
  await model.until(() => turns(world).length === 2);
  await chat.ask(command, told);
  release();
  expect((await chat.next(OFFER)).buttons).toEqual(["New thread", "Stay here"]);
});

test("a /compact that waits behind /save compacts the home", async () => {
  const { world, chat, model } = await scene();
  await chat.ask("!fork", CARD);
  await chat.ask(`first ${"lorem ".repeat(300)}`, "first");
  const { hold, release } = gate();
  model.script({ text: "slow", hold });
  await chat.say("second");
  await model.until(() => turns(world).length === 2);
  await chat.say("!save");
  await chat.say("!compact");
  await chat.ask("!status", "2 waiting");
  release();
  await chat.next("Compacted the");
  expect(await seenFor(world, chat, "home")).not.toContain("lorem");
});
