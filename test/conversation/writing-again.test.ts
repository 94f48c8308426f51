/** A person writes again before their answer is there: bursts and steering. */
import { describe, expect, test } from "vitest";
import { planCut } from "../../packages/core/src/agent/compaction/measure.ts";
import { scene } from "../forks/support.ts";
import { gate } from "../support/setup.ts";
import { APPS, type World } from "../support/world.ts";
import {
  blocksIn,
  call,
  directFromNow,
  finish,
  happened,
  lastTurn,
  shareWorld,
  turns,
  withModule,
} from "../tools/support.ts";
import { DEBUG, requested, sayAndWait } from "./support.ts";

const answers = async (chat) => (await chat.settle()).map((message) => chat.read(message));

/** What a message replies to: the message that it quotes, or on Slack its thread's. */
const target = (app, { replyToId, place }) => (app === "slack" ? place.threadId : replyToId);

describe("through the built command", () => {
  let world: World;
  const channels = Object.fromEntries(APPS.map((app) => [app, { replyToMode: "first" }]));
  shareWorld({ apps: APPS, config: withModule({ ...DEBUG, channels }) }, (opened) => {
    world = opened;
  });

  test.each(APPS)("%s: a second piece needs no mention, and both get one answer", async (app) => {
    const chat = world.group(app);
    world.model.script({ text: "Half an answer", hold: gate().hold });
    await chat.say(`look at this on ${app}`);
    const first = await requested(world, `look at this on ${app}`);
    await chat.say("the forward", { mention: false });
    await chat.next("You said: the forward");
    expect(lastTurn(world).text).toContain(`look at this on ${app}`);
    await world.model.until(() => first.abandoned);
    expect(await answers(chat)).toEqual(["You said: the forward"]);
  });

  test.each(APPS)("%s: a correction joins the turn, and gets its own reply", async (app) => {
    const chat = directFromNow(world, app);
    world.model.script({ text: "Checking Friday", ...call("wait", { until: app }) }, "Saturday");
    const question = await chat.say("book Friday");
    await happened(world, `wait ${app}`);
    const correction = await sayAndWait(world, chat, "no wait, Saturday");
    finish(world, app);
    expect(target(app, await chat.next("Checking Friday"))).toBe(question);
    expect(target(app, await chat.next("Saturday"))).toBe(correction);
    expect(blocksIn(lastTurn(world), "tool_result", "text").slice(-3)).toMatchObject([
      { type: "tool_result" },
      { type: "text", text: expect.stringContaining(`message ${correction}`) },
      { type: "text", text: "no wait, Saturday" },
    ]);
    expect(JSON.stringify(blocksIn(lastTurn(world), "tool_result"))).not.toContain("Saturday");
    expect((await answers(chat)).filter((text) => /You said|Working/.test(text))).toEqual([]);
  });

  test("a kill after steering keeps the new reply target, and the message comes once", async () => {
    const chat = world.group("telegram");
    world.model.script(
      { text: "Looking", ...call("wait", { until: "kill" }) },
      { text: "Lost", hold: gate().hold },
      "After the kill",
    );
    await chat.say("start");
    await happened(world, "wait kill");
    const correction = await sayAndWait(world, chat, "one more thing");
    finish(world, "kill");
    await requested(world, "one more thing");
    await world.killAndStart();
    expect((await chat.next("After the kill")).replyToId).toBe(correction);
    expect(lastTurn(world).text.split("one more thing")).toHaveLength(2);
    expect(await answers(chat)).toEqual(["Looking", "After the kill"]);
  });

  test("an answer that a kill cut off is finished before a waiting message is read", async () => {
    const chat = world.group("telegram");
    world.model.script({ deltas: ["Begun", " and"], hold: gate().hold, holdAfter: 1 });
    const question = await chat.say("first");
    await chat.next("Begun");
    const later = await sayAndWait(world, chat, "second");
    await world.killAndStart();
    await chat.next("You said: second");
    expect(await chat.settle()).toMatchObject([
      { text: "You said: first", replyToId: question },
      { text: "You said: second", replyToId: later },
    ]);
  });
});

describe("which messages join a turn", () => {
  /** A group whose turn is inside a tool call until `goOn`. */
  async function busyGroup(config = {}) {
    const { world, engine } = await scene({ config: withModule({ ...DEBUG, ...config }) });
    const chat = world.group("telegram");
    world.model.script(call("wait", { until: "go" }));
    await chat.say("start");
    await happened(world, "wait go");
    const lastTexts = async () => {
      finish(world, "go");
      await engine.idle();
      return turns(world).map(({ lastText }) => lastText);
    };
    return { world, chat, lastTexts };
  }

  test("another person's message waits, and so does whatever follows a queued command", async () => {
    const { world, chat, lastTexts } = await busyGroup();
    await sayAndWait(world, chat.as(2), "from Kim");
    await sayAndWait(world, chat, "from Sam");
    await sayAndWait(world, chat, "!compact");
    await sayAndWait(world, chat, "after the command");
    expect(await lastTexts()).toEqual(["start", "from Sam", "from Kim", "after the command"]);
  });

  test("with whileBusy: queue the message is the next turn", async () => {
    const { world, chat, lastTexts } = await busyGroup({
      channels: { telegram: { whileBusy: "queue" } },
    });
    await sayAndWait(world, chat, "later");
    expect(await lastTexts()).toEqual(["start", "Waited for go", "later"]);
  });

  test("a turn that has no model call left takes no message", async () => {
    const { world, chat, lastTexts } = await busyGroup({ tools: { maxModelCalls: 1 } });
    await sayAndWait(world, chat, "later");
    expect(await lastTexts()).toEqual(["start", "later"]);
  });

  test("messages that one prompt has no room for are the next turn, in order", async () => {
    const { world, chat, lastTexts } = await busyGroup({ compaction: { thresholdTokens: 4000 } });
    const texts = ["a", "b"].map((letter) => letter.repeat(2400));
    for (const text of [...texts, "short"]) await sayAndWait(world, chat, text);
    expect(await lastTexts()).toEqual(["start", texts[0], "short"]);
  });

  test("a message from another app is not overtaken by a later one from the turn's", async () => {
    const { world, chat, engine } = await scene({
      apps: ["telegram", "discord"],
      config: withModule(DEBUG),
    });
    world.model.script(call("wait", { until: "go" }));
    await chat.say("start");
    await happened(world, "wait go");
    await sayAndWait(world, world.direct("discord"), "elsewhere");
    await sayAndWait(world, chat, "here again");
    finish(world, "go");
    await engine.idle();
    const lastTexts = turns(world).map(({ lastText }) => lastText);
    expect(lastTexts).toEqual(["start", "Waited for go", "elsewhere", "here again"]);
  });

  test("a correction denies the waiting call, and the corrected call is asked about", async () => {
    const { world, chat } = await scene({ config: withModule() });
    world.model.script(call("stamp", { label: "Friday" }), call("stamp", { label: "Saturday" }));
    await chat.ask("stamp it", "Friday");
    await chat.press(await chat.ask("no, Saturday", "Saturday"), "Allow");
    await chat.next("Stamped Saturday");
  });

  test("text from before a message joined does not count as its answer", async () => {
    const { world, chat } = await scene({ config: DEBUG });
    const { hold, release } = gate();
    const noted = { deltas: ["Noted", "."], hold, holdAfter: 1 };
    world.model.script({ ...noted, ...call("notes", { action: "list" }) }, "");
    await chat.ask("remember this", "Noted");
    await sayAndWait(world, chat, "and what is the time?");
    release();
    await chat.next("empty answer");
  });
});

describe("bursts", () => {
  test("a message near the length limit waits for its rest, with no model call before", async () => {
    const { world, chat } = await scene({ config: DEBUG });
    await sayAndWait(world, chat, "long ".repeat(815));
    await chat.ask("the rest", "You said: the rest");
    expect(turns(world).map(({ lastText }) => lastText)).toEqual(["the rest"]);
  });

  test("under autoThread both pieces go to the one thread", async () => {
    const config = { channels: { discord: { autoThread: true } } };
    const { world, engine } = await scene({ apps: ["discord"], config });
    const chat = world.group("discord");
    world.model.script({ text: "Half an answer", hold: gate().hold });
    await chat.say("first piece");
    await requested(world, "first piece");
    const answer = await chat.ask("second piece", "You said: second piece", { mention: false });
    await engine.idle();
    expect(answer.place.threadId).toBeDefined();
    expect(chat.messages()).toEqual([answer]);
    expect(lastTurn(world).text).toContain("first piece");
  });

  test("another person's words, and words after the answer has begun, need a mention", async () => {
    const { world, engine } = await scene({ config: DEBUG });
    const chat = world.group("telegram");
    const [start, end] = [gate(), gate()];
    world.model.respondWith(async ({ purpose }) => {
      if (purpose !== "turn") return undefined;
      await start.hold;
      return { deltas: ["Begun", " and done"], hold: end.hold, holdAfter: 1 };
    });
    await sayAndWait(world, chat, "question");
    await sayAndWait(world, chat.as(2), "Kim's aside", { mention: false });
    start.release();
    await chat.next("Begun");
    await sayAndWait(world, chat, "Sam's aside", { mention: false });
    end.release();
    await engine.idle();
    expect(turns(world).map(({ lastText }) => lastText)).toEqual(["question"]);
  });
});

test("compaction never cuts at a message that joined a turn", () => {
  const user = (marks = {}) => ({ kind: "user", blocks: [{ type: "text", text: "x" }], ...marks });
  const reply = { kind: "assistant", text: "x", calls: [] };
  const result = { kind: "result", text: "x" };
  const entries = [user(), reply, user(), reply, result, user({ joinsTurn: true }), reply];
  const path = entries.map((entry, depth) => ({ ...entry, depth }));
  expect(planCut(path as never, 0)?.keepDepth).toBe(2);
});
