import { describe, expect, test } from "vitest";
import { gate, QUEUEING } from "../support/setup.ts";
import { APPS } from "../support/world.ts";
import { CARD, call, current, results, saying, scene, seenFor, times, turns } from "./support.ts";

const summaries = (model) => model.requests.filter(({ purpose }) => purpose === "summary");

describe.each(APPS)("on %s", (app) => {
  test("Save keeps a fork's words, Report a summary, and Discard nothing", async () => {
    const { world, chat } = await scene({ apps: [app] });
    await chat.ask("shared");
    for (const label of ["Save", "Report", "Discard"]) {
      const card = await chat.ask(`!fork ${label} topic`, CARD);
      expect(await seenFor(world, chat, `words-${label}`)).toContain("shared");
      await chat.press(card, label);
      await chat.next(/^(Saved|Reported|Discarded) the fork/);
      expect(current(chat, card).text).toMatch(/was (saved|reported|discarded)/);
      expect(current(chat, card).buttons ?? []).toEqual([]);
    }
    const seen = await seenFor(world, chat, "home");
    expect(new Set(seen.match(/words-\w+/g))).toEqual(new Set(["words-Save"]));
    expect(seen).toMatch(/Update from the fork "Report topic", \d+ seconds? ago:\nA short summary/);
    expect(seen).toContain("From here on you are in a main conversation");
  });

  test.each(["/fork", "enter_fork"])(
    "in a group %s opens a thread, and the old place goes on",
    async (way) => {
      const { world, model } = await scene({ apps: [app] });
      const old = await world.thread(app);
      await old.ask("shared");
      if (way === "enter_fork") model.script(call("enter_fork", { topic: "Aside" }), "Opening it");
      const card = await old.ask(way === "/fork" ? "!fork Aside" : "A detour, please", CARD);
      expect([undefined, old.place.threadId]).not.toContain(card.place.threadId);

      const thread = old.at(card.place);
      expect(await seenFor(world, thread.as(2), "in-fork", { mention: false })).toContain("shared");
      expect(await seenFor(world, old, "in-parent")).not.toContain("in-fork");
      await thread.ask("!back", "Leave it first");
      await thread.ask("!save", /has moved on.*Reported the fork/);
      expect(await seenFor(world, old, "later")).toMatch(/in-parent[\s\S]*A short summary/);
    },
  );
});

test("a fork on Telegram does not capture the Slack DM, and Save then loses neither side", async () => {
  const { world, chat } = await scene({ apps: ["telegram", "slack"] });
  await chat.ask("!fork", CARD);
  await chat.ask("in-fork");
  expect(await seenFor(world, world.direct("slack"), "on-slack")).not.toContain("in-fork");
  await chat.ask("!save", "has moved on");
  expect(await seenFor(world, chat, "home")).toMatch(/on-slack[\s\S]*A short summary/);
});

test("forks do not nest, and the ways out say so when none is open", async () => {
  const { world, chat, model } = await scene();
  for (const exit of ["!save", "!report", "!discard"]) await chat.ask(exit, "No fork is open");
  const misplaced = [
    { name: "exit_fork", input: { action: "save" } },
    { name: "report_updates", input: { message: "x" } },
    { name: "ping_user", input: { message: "x" } },
    { name: "enter_fork", input: {} },
    { name: "enter_fork", input: {} },
  ];
  model.script({ calls: misplaced }, "Opening");
  await chat.ask("Try them", CARD);
  expect(results(world).map(({ isError }) => isError)).toEqual([true, true, true, false, true]);

  await chat.ask("!fork", "do not nest");
  model.script(call("enter_fork"));
  await chat.ask("Deeper", /You said: .*do not nest/);
  await chat.ask("!report", "Reported");
  await chat.ask("!fork", CARD);
  await chat.ask("!report", "nothing to report");
});

test.each([
  ["save", "Saved", /in-fork/],
  ["report", "Reported", /^(?![\s\S]*in-fork)[\s\S]*Rome it is/],
  ["discard", "Discarded", /^(?![\s\S]*(in-fork|Rome))/],
])("exit_fork with %s closes the fork after its answer", async (action, told, home) => {
  const { world, chat, model } = await scene();
  await chat.ask("!fork", CARD);
  model.script(call("exit_fork", { action, summary: "Rome it is" }), "Goodbye");
  await chat.ask("in-fork", told);
  expect(chat.messages().at(-2).text).toBe("Goodbye");
  expect(await seenFor(world, chat, "home")).toMatch(home);
  expect(summaries(model)).toEqual([]);
});

test("/save waits for the running turn and what came before it, and what came after is answered at home", async () => {
  const { world, chat, model } = await scene({ config: QUEUEING });
  await chat.ask("!fork", CARD);
  const { hold, release } = gate();
  model.script({ text: "slow answer", hold });
  await chat.say("first");
  await model.until(() => turns(world).length === 1);
  for (const text of ["second", "!save", "third"]) await chat.say(text);
  await chat.ask("!status", "3 waiting");
  release();
  await chat.next("You said: third");
  expect(
    chat
      .messages()
      .slice(-4)
      .map(({ text }) => text.slice(0, 16)),
  ).toEqual(["slow answer", "You said: second", "Saved the fork. ", "You said: third"]);
  expect(await seenFor(world, chat, "home")).toMatch(/first[\s\S]*second[\s\S]*third/);
  await chat.ask("!status", "Conversation:");
});

test("/discard stops the running turn at once", async () => {
  const { world, chat, model } = await scene();
  await chat.ask("!fork", CARD);
  model.script({ hold: gate().hold });
  await chat.say("in-fork");
  await model.until(() => turns(world).length === 1);
  await chat.ask("!discard", "Discarded");
  await model.until(() => turns(world)[0].abandoned);
  expect(await seenFor(world, chat, "home")).not.toContain("in-fork");
});

test("stopping a report keeps the fork open, and discarding during one leaves nothing", async () => {
  const { world, chat, model, engine } = await scene();
  await chat.ask("!fork", CARD);
  await chat.ask("in-fork");
  model.respondWith(({ purpose }) => (purpose === "summary" ? { hold: gate().hold } : undefined));
  for (const [round, [command, told]] of [
    ["!stop", "Stopped"],
    ["!discard", "Discarded"],
  ].entries()) {
    await chat.say("!report");
    await model.until(() => summaries(model).length > round);
    await chat.ask(command, told);
    await engine.idle();
  }
  expect(await seenFor(world, chat, "home")).not.toMatch(/in-fork|Update/);
});

test("where no summary can be had, the report holds the words themselves", async () => {
  const { world, chat, model } = await scene();
  await chat.ask("!fork", CARD);
  await chat.ask("in-fork");
  model.respondWith(({ purpose }) => (purpose === "summary" ? { status: 400 } : undefined));
  await chat.ask("!report", "Reported");
  expect(await seenFor(world, chat, "home")).toMatch(/No summary[\s\S]*Person: in-fork/);
});

test("a label counts as a reply to the card or while that is newest, and else is an ordinary word", async () => {
  const { chat } = await scene();
  await chat.ask("!fork", CARD);
  await chat.ask("discard.", "Discarded");
  const card = await chat.ask("!fork", CARD);
  await chat.ask("1", "You said: 1");
  await chat.ask("Save", "You said: Save");
  await chat.ask("Save", "Saved the fork", { replyTo: card.id });
});

test("a stale, foreign or made-up button does nothing, and says so", async () => {
  const { world, chat } = await scene();
  const { telegram } = world.apps;
  const discardOnLatestCard = () =>
    telegram.calls
      .map(({ params }) => params.reply_markup?.inline_keyboard?.flat().at(-1))
      .findLast(Boolean).callback_data;
  let presses = 0;
  const press = async ({ from }, message, data) => {
    const user = { id: Number(from), is_bot: false, first_name: "Someone" };
    const where = { message_id: Number(message.id), date: 1, chat: { ...user, type: "private" } };
    const id = `own-${++presses}`;
    telegram.answerNext("answerCallbackQuery", ({ json }) => json(200, { ok: true, result: true }));
    telegram.inject({
      callback_query: { id, from: user, message: where, chat_instance: "1", data },
    });
  };
  const old = await chat.ask("!fork Old", CARD);
  const stale = discardOnLatestCard();
  await chat.ask("!save", "Saved");
  const card = await chat.ask("!fork New", CARD);
  const kim = world.direct("telegram", 2);

  for (const [who, message, data] of [
    [chat, old, stale],
    [kim, card, discardOnLatestCard()],
    [chat, card, "nonsense:9"],
  ]) {
    await press(who, message, data);
    await who.next("no longer active");
  }
  await chat.ask("!status", "Fork: New");
  expect(saying(chat, "Discarded")).toEqual([]);
});

test("a fork is told once that it is one", async () => {
  const { world, chat } = await scene();
  await chat.ask("!fork", CARD);
  await chat.ask("one");
  expect(times(await seenFor(world, chat, "two"), "you are in an interactive fork")).toBe(1);
});
