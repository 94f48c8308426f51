/** Where the assistant reads everything it may keep quiet, and an emoji can be a whole answer. */
import { describe, expect, test } from "vitest";
import { withoutMarker } from "../../packages/core/src/features/silence/marker.ts";
import { CARD, HOUR, scene } from "../forks/support.ts";
import { gate } from "../support/setup.ts";
import { APPS, type World } from "../support/world.ts";
import { call, directFromNow, lastResult, lastTurn, shareWorld, turns } from "../tools/support.ts";
import { DEBUG, requested, sayAndWait } from "./support.ts";

const UNMENTIONED = { mention: false };

describe("through the built command", () => {
  let world: World;
  const channels = Object.fromEntries(APPS.map((app) => [app, { requireMention: false }]));
  shareWorld({ apps: APPS, config: { ...DEBUG, channels } }, (opened) => {
    world = opened;
  });

  /** Everything that was ever posted in a chat, deleted or not, besides answers to `!status`. */
  async function everPosted(chat) {
    await chat.settle();
    return chat.driver
      .messages()
      .filter(({ place, text }) => place.chatId === chat.place.chatId && !text.includes("Now"));
  }

  test.each(APPS)("%s: silence in an open room posts nothing, and is not retried", async (app) => {
    const chat = world.group(app);
    const before = turns(world).length;
    const replies = [{ deltas: [..."[[silent]]"] }, { deltas: [..."NO_REPLY"] }, ""];
    for (const [index, reply] of replies.entries()) {
      world.model.script(reply);
      await chat.say(`${app} chatter ${index}`, UNMENTIONED);
      await requested(world, `${app} chatter ${index}`);
      await chat.settle();
    }
    expect(await everPosted(chat)).toEqual([]);
    expect(turns(world)).toHaveLength(before + replies.length);
    expect(lastTurn(world).text).toMatch(/\[\[silent\]\][\s\S]*· not addressed to you\]/);
  });

  test.each(APPS)("%s: an addressed message gets something, and never the marker", async (app) => {
    const chat = world.group(app);
    world.model.script("[[silent]]", "[[silent]] Well, since you ask.");
    await chat.ask("are you there?", "empty answer");
    expect(chat.read(await chat.ask("please?", "since you ask"))).toBe("Well, since you ask.");
  });

  test.each(APPS)("%s: a reaction alone is a whole answer", async (app) => {
    const chat = world.group(app);
    world.model.script(call("react", { emoji: "👍" }), "");
    const messageId = await chat.say("thanks");
    const reaction = await chat.driver.until(() => chat.driver.reactions?.().at(-1));
    expect(reaction).toMatchObject({ messageId, emoji: "👍" });
    await world.model.until(() => lastTurn(world).lastText.startsWith("Reacted"));
    expect(await everPosted(chat)).toEqual([]);
  });

  test.each(APPS)("%s: a person's reaction starts no turn, and is read once", async (app) => {
    const chat = directFromNow(world, app);
    const answer = await chat.ask(`${app} joke`);
    await chat.settle();
    const [from, before] = [world.logs.length, turns(world).length];
    await chat.driver.react?.(answer.place, answer.id, "👍", chat.from);
    await world.logged(({ msg }) => msg === "Kept the reaction for the next turn.", from);
    await chat.ask("another");
    await chat.ask("and another");
    expect(turns(world)).toHaveLength(before + 2);
    const told = `reacted with 👍 to your message “You said: ${app} joke”`;
    expect(lastTurn(world).text.split(told)).toHaveLength(2);
  });
});

test.each(["[[silent]]", "NO_REPLY", "\n[[reply_to_current]] NO_REPLY\n", "[[ Silent ]] I pass"])(
  "no beginning of %j shows any of the marker",
  (text) => {
    for (let end = 0; end <= text.length; end++) {
      expect(withoutMarker(text.slice(0, end), false, true).trim()).toBe("");
    }
    expect(withoutMarker(text, true, true)).toBe("");
  },
);

test.each(["NO", "NO_REPLY is a marker", "Write `[[silent]]` for that", "a[", "[[wiki link]]"])(
  "%j is an answer",
  (text) => expect(withoutMarker(text, true, true)).toBe(text),
);

describe("in an open room", () => {
  const config = { ...DEBUG, channels: { telegram: { requireMention: false } } };

  test("a marker that stalls halfway is not previewed, and the console has the choice", async () => {
    const { world, engine, store } = await scene({ config });
    const chat = world.group("telegram");
    const { hold, release } = gate();
    world.model.script({ deltas: ["[[sil", "ent]]"], hold, holdAfter: 1 });
    // The typing sign comes well after the time for a first preview.
    const typing = new Promise((resolve) => engine.events.on("typing", resolve));
    await chat.say("chatter", UNMENTIONED);
    await typing;
    release();
    await engine.idle();
    expect(chat.driver.messages()).toEqual([]);
    expect(await store.find("inbox", {})).toMatchObject([
      { outcome: expect.stringContaining("chose silence") },
    ]);
  });

  test("a mention that joins the turn takes away its right to be silent", async () => {
    const { world } = await scene({ config });
    const chat = world.group("telegram");
    const { hold, release } = gate();
    world.model.script(
      { deltas: ["Hm", "m"], hold, holdAfter: 1, ...call("notes", { action: "list" }) },
      "NO_REPLY",
    );
    await chat.ask("chatter", "Hm", UNMENTIONED);
    await sayAndWait(world, chat, "and you?");
    release();
    await chat.next("empty answer");
  });
});

test("wake words count as a mention, and followThreads: false needs one in a thread", async () => {
  const channels = { slack: { wakeWords: ["ada", "小艾"], followThreads: false } };
  const { world, engine } = await scene({ apps: ["slack"], config: { ...DEBUG, channels } });
  const chat = world.group("slack");
  for (const text of ["Adam is late", "Ada's idea", "ask ada"]) {
    await sayAndWait(world, chat, text, UNMENTIONED);
  }
  await chat.ask("小艾，你好", "You said: 小艾，你好", UNMENTIONED);
  const answer = await chat.ask("Ada, hello", "You said: Ada, hello", UNMENTIONED);
  await engine.idle();
  await sayAndWait(world, chat.at(answer.place), "among ourselves", UNMENTIONED);
  await chat.at(answer.place).ask("ada: !status", "Now: idle", UNMENTIONED);
  expect(turns(world).map(({ lastText }) => lastText)).toEqual(["小艾，你好", "Ada, hello"]);
});

test("a reaction that the platform lacks is posted, and words are no emoji", async () => {
  const { world, chat } = await scene();
  world.model.script(call("react", { emoji: "thumbs up" }), call("react", { emoji: "🦖" }), "");
  await chat.ask("rawr", "🦖");
  expect(JSON.stringify(turns(world)[1].body)).toContain("Give exactly one emoji");
  await world.model.until(() => turns(world).length === 3);
  expect(lastResult(world).is_error).toBeFalsy();
  // Telegram's refusal of the emoji is the point of this test.
  (world.apps.telegram.refused as unknown[]).length = 0;
});

test.each([
  ["ran no tool", [], false],
  ["ran a tool", [call("notes", { action: "list" })], true],
])("a reply to a one-time reminder that %s", async (_name, steps, opensFork) => {
  const { world, chat, pass, engine } = await scene();
  const at = new Date(Date.now() + HOUR).toISOString().slice(0, 19);
  world.model.script(call("schedule", { action: "add", prompt: "Remind me", at }), "Will do");
  await chat.ask("remind me", "Will do");
  world.model.script(...steps, "Time for tea");
  await pass(HOUR);
  const reminder = await chat.next("Time for tea");
  await chat.ask("thanks", /You said: .*thanks/s, { replyTo: reminder.id });
  await engine.idle();
  expect(chat.messages().some(({ text }) => text.includes(CARD))).toBe(opensFork);
  expect(lastTurn(world).text.includes("> Time for tea")).toBe(!opensFork);
});
