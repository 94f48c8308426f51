import { describe, expect, test } from "vitest";
import { gate } from "../support/setup.ts";
import { APPS } from "../support/world.ts";
import { CARD, call, finishedJob, scene, seenFor, sql, turns } from "./support.ts";

describe.each(APPS)("on %s", (app) => {
  test("a branch has its parent's history, and neither sees what the other says later", async () => {
    const { world, chat } = await scene({ apps: [app] });
    await chat.ask("shared");
    await chat.ask("!branch Trip", "Branched to “Trip (Branch)”");
    expect(await seenFor(world, chat, "in-branch")).toContain("shared");
    await chat.ask("!back", "Back in");
    expect(await seenFor(world, chat, "in-parent")).not.toContain("in-branch");
    await chat.ask("!switch trip", "Now in “Trip (Branch)”");
    const seen = await seenFor(world, chat, "again");
    expect(seen).toContain("in-branch");
    expect(seen).not.toContain("in-parent");
  });

  test("a branch starts at the message that the command replies to, whoever wrote it", async () => {
    const { world, chat, model } = await scene({ apps: [app] });
    model.script("answer-one");
    const question = await chat.say("question-one");
    const answer = await chat.next("answer-one");
    await chat.ask("question-two");

    await chat.ask("!branch", "Branched", { replyTo: answer.id });
    const words = /(question|answer)-\w+/g;
    expect((await seenFor(world, chat, "x")).match(words)).toEqual(["question-one", "answer-one"]);
    await chat.ask("!branch", "Branched", { replyTo: question });
    expect((await seenFor(world, chat, "y")).match(words)).toEqual(["question-one"]);
  });

  test("in a group a branch gets a thread, and the old place is left as it was", async () => {
    const { world } = await scene({ apps: [app] });
    const old = await world.thread(app);
    await old.ask("shared");
    const { place } = await old.ask("!branch Trip", "Branched");
    expect([undefined, old.place.threadId]).not.toContain(place.threadId);

    const thread = old.at(place);
    expect(await seenFor(world, thread, "in-branch", { mention: false })).toContain("shared");
    expect(await seenFor(world, old, "in-parent")).not.toContain("in-branch");
    await thread.ask("!back", "Back in");
    expect(await seenFor(world, thread, "returned")).toContain("in-parent");
  });
});

test("in a Slack thread that has gone on, a branch starts at the last turn and not at the root", async () => {
  const { world, chat } = await scene({ apps: ["slack"] });
  const root = await chat.ask("first");
  await chat.ask("second", "second", { replyTo: root.id });
  await chat.ask("!branch", "Branched", { replyTo: root.id });
  expect(await seenFor(world, chat, "third")).toContain("second");
});

test("a group that can have no threads moves to the branch itself", async () => {
  const { world } = await scene();
  const group = world.chat("telegram", world.apps.telegram.group("supergroup"));
  await group.ask("shared");
  expect((await group.ask("!branch", "/back returns")).place.threadId).toBeUndefined();
  await group.ask("in-branch");
  await group.ask("!back", "Back in");
  expect(await seenFor(world, group, "in-parent")).not.toContain("in-branch");
});

test("titles count on and never stack, and /branches draws the tree", async () => {
  const { chat } = await scene();
  await chat.ask("!rename Trip", "Renamed");
  await chat.ask("!branch", "“Trip (Branch)”");
  await chat.ask("!branch", "“Trip (Branch 2)”");
  await chat.ask("!switch 1", "Now in “Trip”");
  await chat.ask("!branch trip (Branch 7)", "“trip (Branch 3)”");
  await chat.ask("!new", "Started");
  await chat.ask("!back", "Back in “trip (Branch 3)”");
  expect((await chat.ask("!branches", "← here")).text.split("\n")).toEqual([
    "1. Trip",
    "├─ 2. Trip (Branch)",
    "│  └─ 3. Trip (Branch 2)",
    "└─ 4. trip (Branch 3)  ← here",
    "5. Untitled",
  ]);
});

test("an unknown or ambiguous name lists the near ones, and moves nothing", async () => {
  const { chat } = await scene();
  await chat.ask("!back", "nothing to go back to");
  for (const name of ["Rome", "Romania", "Taxes"]) await chat.ask(`!branch ${name}`, "Branched");
  await chat.ask("!switch Roem", /^No conversation has that name.*\n2\. Rome \(Branch\)/);
  await chat.ask("!switch rom", /^Several.*(\n\d\. Rom.*){2}$/);
  await chat.ask("!switch 99", "No conversation");
  await chat.ask("!switch", "Give a name");
  await chat.ask("!status", "Conversation: Taxes (Branch)");
});

test("nobody lists or switches to the conversations of another person or chat", async () => {
  const { world, chat, store } = await scene();
  await chat.ask("!branch Secret", "Branched");
  const { id } = (await store.find("conversations", {})).at(-1);
  for (const other of [world.direct("telegram", 2), world.group("telegram")]) {
    expect((await other.ask("!branches", "← here")).text).toBe("1. Untitled  ← here");
    for (const name of ["Secret", "2", id]) {
      expect((await other.ask(`!switch ${name}`, "No conversation")).text).not.toContain("Secret");
    }
  }
});

test("a branch made during a turn starts at the last finished one, and the answer stays in the parent", async () => {
  const { world, chat, model } = await scene();
  await chat.ask("finished");
  const { hold, release } = gate();
  model.script(call("schedule", { action: "list" }), { text: "slow answer", hold });
  await chat.say("slow question");
  await model.until(() => turns(world).length === 3);
  await chat.ask("!branch", "Branched");
  const seen = await seenFor(world, chat, "in-branch");
  expect(seen).toContain("finished");
  expect(seen).not.toContain("slow");

  release();
  await chat.next("slow answer");
  await chat.ask("!back", "Back in");
  expect(await seenFor(world, chat, "in-parent")).toContain("slow answer");
});

test("a branch from a ping has the job's history up to its result, and /back leads to the job's home", async () => {
  const { world, model, engine } = await scene();
  const group = world.group("telegram");
  await group.ask("!rename Team", "Renamed");
  model.script(call("ping_user", { message: "A ping" }), "later words");
  const ping = await group.ask("!bg watch", "A ping");
  await engine.idle();

  const thread = group.at(
    (await group.ask("!branch", "“watch (Branch)”", { replyTo: ping.id })).place,
  );
  const seen = await seenFor(world, thread, "go on");
  expect(seen).toMatch(/watch\nSent\.\n\[From here on you are in a main conversation/);
  expect(seen).not.toContain("later words");
  await thread.ask("!back", "Back in “Team”");
});

test("the home cannot be moved under an open fork", async () => {
  const { world, chat } = await scene();
  const { id } = await finishedJob(world, chat, "Job done");
  await chat.ask("Why?", CARD, { replyTo: id });
  for (const command of ["!new", "!branch", "!switch 1", "!back"]) {
    await chat.ask(command, "Leave it first");
  }
});

test("a store that fails in the middle of /branch changes nothing", async () => {
  const { world, chat, store, engine } = await scene();
  await chat.ask("before");
  await engine.idle();
  const rows = () => Promise.all([store.find("conversations", {}), store.find("bindings", {})]);
  const before = await rows();
  // The branch's row is written first, so the commit fails when it is half done.
  sql(
    world,
    "CREATE TRIGGER fault BEFORE UPDATE ON bindings BEGIN SELECT RAISE(ABORT, 'I/O'); END",
  );
  await chat.ask("!branch Trip", "nothing was changed");
  expect(await rows()).toEqual(before);

  sql(world, "DROP TRIGGER fault");
  await chat.ask("!branch Trip", "“Trip (Branch)”");
});
