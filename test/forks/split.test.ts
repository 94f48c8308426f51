import { describe, expect, test } from "vitest";
import { APPS } from "../support/world.ts";
import {
  CARD,
  call,
  current,
  HOUR,
  lastTurn,
  OFFER,
  results,
  saying,
  scene,
  seenFor,
  sql,
  times,
} from "./support.ts";

const PIVOT = "How do  *lifts* work?\nIn detail.";
const offerSplit = call("offer_split");

/** A conversation with a subject, and an offer to split for the next message. */
async function offered({ chat, model }, options?) {
  await chat.ask("old subject");
  model.script(offerSplit);
  return chat.ask(PIVOT, OFFER, options);
}

/** Answers an offer for each label. */
async function teach({ chat, model, engine }, labels) {
  await chat.ask("old subject");
  for (const label of labels) {
    model.script(offerSplit, "Answered");
    await chat.press(await chat.ask("Another matter", OFFER), label);
    await chat.next("Answered");
  }
  await engine.idle();
}

describe.each(APPS)("on %s", (app) => {
  test("New thread answers the pivot alone in a new conversation, and /back returns", async () => {
    const stage = await scene({ apps: [app] });
    const { world, chat, store } = stage;
    const offer = await offered(stage);
    expect(offer.buttons).toEqual(["New thread", "Stay here"]);
    await chat.press(offer, "New thread");
    await chat.next("Continuing in a new thread");
    await chat.next("You said: How");
    expect(lastTurn(world).body.messages).toHaveLength(1);
    expect(lastTurn(world).lastText).toBe(PIVOT);
    expect(current(chat, offer).buttons ?? []).toEqual([]);
    expect(await seenFor(world, chat, "more")).not.toContain("old subject");

    const [old, made] = await store.find("conversations", {});
    expect(await store.get("entries", old.head)).toMatchObject({
      kind: "marker",
      continuesIn: made.id,
    });
    await chat.ask("!back", "Back in");
    const seen = await seenFor(world, chat, "returned");
    expect(seen).toMatch(/old subject[\s\S]*moved that message/);
    expect(seen).not.toContain("You said: How");
  });

  test("Stay here answers the pivot where it is, and a second offer for it is an error", async () => {
    const stage = await scene({ apps: [app] });
    const offer = await offered(stage);
    stage.model.script(offerSplit, "By cables");
    await stage.chat.press(offer, "Stay here");
    await stage.chat.next("By cables");
    expect(lastTurn(stage.world).text).toContain("old subject");
    expect(results(stage.world)).toEqual([
      { text: expect.stringContaining("chose to stay"), isError: false },
      { text: expect.stringContaining("already offered"), isError: true },
    ]);
  });
});

test("any other message means stay, and is answered along with the pivot", async () => {
  const stage = await scene();
  const offer = await offered(stage);
  const seen = await seenFor(stage.world, stage.chat, "And escalators");
  expect(seen).toMatch(/old subject[\s\S]*lifts[\s\S]*chose to stay[\s\S]*escalators/);
  expect(current(stage.chat, offer).buttons ?? []).toEqual([]);
});

test("the pivot takes its attachment and the model choice along, and the new thread gets a title", async () => {
  const stage = await scene();
  const { world, chat, engine } = stage;
  await chat.ask("!model claude-haiku-5-5", "now uses");
  await offered(stage, {
    files: [{ name: "a.txt", mediaType: "text/plain", bytes: Buffer.from("file words") }],
  });
  await chat.ask("new thread", "You said: How");
  expect(lastTurn(world).body.model).toBe("claude-haiku-5-5");
  expect(lastTurn(world).text).toContain("file words");
  await engine.idle();
  await chat.ask("!branches", "└─ 2. A short title  ← here");
});

test("with private topics the new thread is a topic, which gets its title, and where /back returns", async () => {
  const stage = await scene({ telegram: { privateTopics: true } });
  const { world, chat, engine } = stage;
  await chat.press(await offered(stage), "New thread");
  const topic = chat.at((await chat.next("You said: How")).place);
  expect(topic.place.threadId).toBeDefined();
  await engine.idle();
  expect(world.apps.telegram.topicName(topic.place)).toBe("A short title");
  expect(await seenFor(world, topic, "in-topic")).not.toContain("old subject");
  expect(await seenFor(world, chat, "outside")).not.toContain("in-topic");
  await topic.ask("!back", "Back in");
  expect(await seenFor(world, topic, "returned")).toContain("old subject");
});

test("a pivot that was forgotten during the offer does not name the new topic", async () => {
  const { world, chat, model } = await scene({ telegram: { privateTopics: true } });
  await chat.ask("old subject");
  model.script(offerSplit);
  const id = await chat.say(PIVOT);
  const offer = await chat.next(OFFER);
  await chat.ask("/forget", "I have forgotten", { replyTo: id });
  await chat.press(offer, "New thread");
  await chat.next("Continuing in a new thread");
  const made = world.apps.telegram.calls.find(({ method }) => method === "createForumTopic");
  expect(JSON.stringify(made)).toContain('"New thread"');
});

test("a split is refused in a first message, a group, a fork and a job, and when it is turned off", async () => {
  const { world, chat, model } = await scene();
  const refusal = async (where, text, reason) => {
    model.script(offerSplit);
    await where.ask(text, reason);
    expect(results(world).at(-1).isError).toBe(true);
  };
  await refusal(chat, "First", "only just begun");
  await refusal(world.group("telegram"), "In a group", "direct chat");
  await refusal(chat, "!bg in a job", "main conversation");
  await chat.ask("!fork", CARD);
  await refusal(chat, "In a fork", "Only a main conversation");
  await chat.ask("!discard", "Discarded");
  await world.reconfigure({ split: { enabled: false } });
  await refusal(chat, "Turned off", "turned off");
});

test("an offer waits while a fork is open, and lapses when that is saved over it", async () => {
  const stage = await scene();
  const { world, chat } = stage;
  const offer = await offered(stage);
  await chat.ask("!fork", CARD);
  await chat.press(offer, "New thread");
  await chat.next("Leave it first");
  await chat.ask("in-fork");
  await chat.ask("!save", "Saved");
  expect(current(chat, offer).buttons ?? []).toEqual([]);
  expect(await seenFor(world, chat, "home")).toMatch(/lifts[\s\S]*in-fork/);
});

test("a store that fails in the middle of a split changes nothing, and the offer still works", async () => {
  const stage = await scene();
  const { world, chat, store, engine } = stage;
  const offer = await offered(stage);
  await engine.idle();
  const tables = ["conversations", "entries", "bindings", "questions", "profiles", "queue"];
  const rows = () => Promise.all(tables.map((table) => store.find(table, {})));
  const before = await rows();
  // The pivot's copy is the last row of the commit.
  sql(world, "CREATE TRIGGER fault BEFORE INSERT ON queue BEGIN SELECT RAISE(ABORT, 'I/O'); END");
  await chat.press(offer, "New thread");
  await chat.next("nothing was changed");
  expect(await rows()).toEqual(before);

  sql(world, "DROP TRIGGER fault");
  await chat.press(offer, "New thread");
  await chat.next("You said: How");
});

describe("the gate", () => {
  const eight = (label) => Array(8).fill(label);

  test.each([false, true])(
    "splits unasked after eight yeses, and Undo counts as a no (topics: %s)",
    async (privateTopics) => {
      const stage = await scene({ telegram: { privateTopics } });
      const { world, chat, model, engine } = stage;
      await teach(stage, eight("New thread"));
      await chat.ask("latest subject");
      model.script(offerSplit, "Answered there", offerSplit, "Answered here");
      await chat.say(PIVOT);
      const there = await chat.next("Answered there");
      expect(there.place.threadId !== undefined).toBe(privateTopics);
      await engine.idle();
      const told = saying(chat, "Continuing").at(-1);
      expect(told.buttons).toEqual(["Undo"]);

      await chat.press(told, "Undo");
      expect((await chat.next("Answered here")).place).toEqual(chat.place);
      expect(lastTurn(world).text).toMatch(/latest subject[\s\S]*undid the move[\s\S]*lifts/);
      expect(await seenFor(world, chat, "more")).toContain("Answered here");
      model.script(offerSplit);
      await chat.ask("Yet another", OFFER);
    },
  );

  test("stops offering after eight noes, to that person only, and forgets after 90 days", async () => {
    const stage = await scene();
    const { world, chat, model, clock, pass } = stage;
    clock.advance(-91 * 24 * HOUR);
    await teach(stage, eight("Stay here"));
    model.script(offerSplit);
    await chat.ask("Yet another", "prefers to stay");
    await offered({ ...stage, chat: world.direct("telegram", 2) });
    await pass(91 * 24 * HOUR);
    await offered(stage);
  });

  test("weighs the last twenty answers, of which one may differ", async () => {
    const stage = await scene();
    await teach(stage, ["Stay here", "Stay here", ...Array(19).fill("New thread")]);
    stage.model.script(offerSplit);
    await stage.chat.ask(PIVOT, "You said: How");
    expect(
      times(
        stage.chat
          .messages()
          .map(({ text }) => text)
          .join(),
        OFFER,
      ),
    ).toBe(21);
  });
});
