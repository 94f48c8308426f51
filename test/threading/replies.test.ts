import { describe, expect, test } from "vitest";
import { gate, startWorld } from "../support/setup.ts";
import { APPS } from "../support/world.ts";
import { lastTurn } from "../tools/support.ts";

const on = (app, rules, more = {}) =>
  startWorld({ apps: [app], config: { channels: { [app]: rules }, ...more } });
const targets = (messages) => messages.map(({ replyToId }) => replyToId);

describe.each(["telegram", "discord"])("on %s", (app) => {
  test.each([true, false])(
    "first makes one part of 10,000 characters a reply, with streaming %s",
    async (streaming) => {
      const world = await on(app, { replyToMode: "first", streaming });
      const chat = world.direct(app);
      const words = Array.from(
        { length: 1430 },
        (_, index) => `w${String(index).padStart(5, "0")} `,
      );
      const { hold, release } = gate();
      world.model.script({ deltas: words, hold, holdAfter: 800 });
      const question = await chat.say("Say a lot");
      if (streaming) await chat.next("w00000");
      release();

      const parts = await chat.settle();
      expect(parts.map(({ text }) => text).join(" ")).toBe(words.join("").trim());
      expect(targets(parts)).toEqual([question, ...parts.slice(1).map(() => undefined)]);
      expect(parts).toHaveLength(app === "telegram" ? 3 : 6);
    },
  );

  test("a message that is sent during an answer gets an answer that replies to it", async () => {
    const world = await on(app, { replyToMode: "all" });
    const chat = world.direct(app);
    const { hold, release } = gate();
    world.model.script({ deltas: ["About ", "A"], hold, holdAfter: 1 }, "About B and C");
    const a = await chat.say("A");
    await chat.next("About");
    await chat.say("B");
    const c = await chat.say("C");
    await chat.ask("!status", "answering, with 2 waiting");
    release();

    expect(targets(await chat.settle())).toEqual([a, c]);
    expect(lastTurn(world).text).toMatch(/\nB\n.*\nC$/s);
  });

  test("an answer to a deleted question is delivered in its thread with no quote", async () => {
    const world = await on(app, { replyToMode: "all" });
    const chat = await world.thread(app);
    const { hold, release } = gate();
    world.model.script({ text: "Too late", hold });
    const question = await chat.say("Never mind");
    await world.model.until(() => world.model.requests.length > 0);
    chat.driver.remove(chat.place, question);
    release();
    const answer = await chat.next("Too late");
    expect([answer.place.threadId, answer.replyToId]).toEqual([chat.place.threadId, undefined]);
  });

  test("a tag can point at an earlier message of this chat, and at no other", async () => {
    const world = await on(app, { replyToMode: "off" });
    const chat = world.direct(app);
    const earlier = await chat.say("Earlier");
    await chat.next("Earlier");
    const elsewhere = await world.direct(app, 2).ask("Elsewhere");
    world.model.script(
      `[[reply_to_current]] [[ REPLY_TO: ${earlier} ]]Named`,
      `[[reply_to:${elsewhere.id}]] Foreign`,
      "[[reply_to_current] Short",
    );

    expect(await chat.ask("1", "Named")).toMatchObject({ text: "Named", replyToId: earlier });
    expect(targets([await chat.ask("2", /^Foreign$/)])).toEqual([undefined]);
    expect(await chat.ask("3", "Short")).toMatchObject({ text: "Short" });
    expect(world.model.requests[0].text).toContain(`message ${earlier}]`);
  });

  test("the config can refuse tags under off", async () => {
    const world = await on(app, { replyToMode: "off", allowExplicitReplyTagsWhenOff: false });
    world.model.script("[[reply_to_current]] Plain");
    expect(targets([await world.direct(app).ask("Hi", /^Plain$/)])).toEqual([undefined]);
  });
});

describe("on Slack", () => {
  test("first keeps text, a tool call and more text in the one thread", async () => {
    const world = await on("slack", { replyToMode: "first" });
    const chat = world.group("slack");
    world.model.script(
      { text: "Looking", calls: [{ name: "search_history", input: { query: "x" } }] },
      "Found it",
    );
    const question = await chat.say("Look");
    const parts = [await chat.next("Looking"), await chat.next("Found it")];
    expect(parts.map(({ place }) => place.threadId)).toEqual([question, question]);
  });

  test("tags that the config allows under off move the whole turn under its question, and nowhere else", async () => {
    const world = await on("slack", { replyToMode: "off", allowExplicitReplyTagsWhenOff: true });
    const chat = world.group("slack");
    const calls = [{ name: "search_history", input: { query: "x" } }];
    world.model.script({ text: "[[reply_to_current]] Looking", calls }, "Found it");
    const question = await chat.say("Look");
    const parts = [await chat.next("Looking"), await chat.next("Found it")];
    expect(parts.map(({ place }) => place.threadId)).toEqual([question, question]);

    world.model.script(`[[reply_to:${question}]] Stays`);
    expect((await chat.ask("Again", "Stays")).place.threadId).toBeUndefined();
  });
});

describe.each(APPS)("what the model writes, on %s,", (app) => {
  test("shows no piece of a tag that arrives a character at a time", async () => {
    const world = await on(app, {});
    const chat = world.direct(app);
    const { hold, release } = gate();
    world.model.script({
      deltas: [..."[[reply_to_current]]Hello [[reply_to_current]]there"],
      hold,
      holdAfter: 33,
    });
    await chat.say("Hi");
    await chat.next("Hello");
    release();
    const [answer] = await chat.settle();
    expect(answer.revisions).toEqual(["Hello", "Hello there"]);
  });

  test("notifies nobody, on a send or an edit", async () => {
    const world = await on(app, {});
    const chat = world.group(app);
    const pings = `@everyone @here <!channel> <@U123> <@${chat.from}> <@&1> @someone_else`;
    const { hold, release } = gate();
    world.model.script({ deltas: [`${pings} and `, `${pings} done`], hold, holdAfter: 1 });
    await chat.say("Call them");
    await chat.driver.until(() => chat.messages().length > 0);
    release();
    const answer = await chat.next("done");
    expect(answer.revisions).toHaveLength(2);
    expect(answer.pinged).toBeFalsy();
  });

  test("is shown as written", async () => {
    const world = await on(app, {});
    const chat = world.direct(app);
    world.model.script("**Ann <ann@example.org>** has snake_case_name, 2 * 3 * 4 and a bare [");
    expect(chat.read(await chat.ask("Hi", "bare"))).toBe(
      "Ann <ann@example.org> has snake_case_name, 2 * 3 * 4 and a bare [",
    );
  });

  test("is cut between the lines of a long code block, into as few parts as fit", async () => {
    const world = await on(app, {});
    const chat = world.direct(app);
    const code = Array.from(
      { length: 200 },
      (_, index) => `if (a < ${1000 + index} && b > c) a &= 1;`,
    ).join("\n");
    world.model.script(`\`\`\`js\n${code}\n\`\`\``);
    await chat.say("Code, please");
    const parts = await chat.settle();
    expect(parts.map((part) => chat.read(part)).join("\n")).toBe(code);
    expect(parts).toHaveLength({ telegram: 2, discord: 4, slack: 3 }[app]);
    if (app !== "telegram") for (const { text } of parts) expect(text).toMatch(/^```js\n.*\n```$/s);
  });
});

describe("the mode", () => {
  test("is chosen for a chat with /threading, outlasts a restart, and can be given back", async () => {
    const world = await on("telegram", { replyToMode: "off" });
    const chat = world.direct("telegram");
    await chat.ask("/THREADING All", "Reply mode: all");
    await world.killAndStart();
    expect((await chat.ask("one")).replyToId).toBeDefined();
    expect((await world.direct("telegram", 2).ask("other chat")).replyToId).toBeUndefined();
    await chat.ask("/threading", "Set by: /threading");
    expect((await world.cli("explain", "telegram", "--chat", chat.place.chatId)).stdout).toContain(
      "Set by: /threading",
    );
    await chat.ask("/threading sometimes", "one of off, first, all and default");
    await chat.ask("/threading default", "default reply mode");
    expect((await chat.ask("two")).replyToId).toBeUndefined();
  });

  test("of a group is changed by owners only, and covers its topics", async () => {
    const world = await on("telegram", {});
    const topic = await world.thread("telegram");
    await topic.as(2).ask("/threading off", "Only an owner");
    expect((await topic.ask("one")).replyToId).toBeDefined();
    await topic
      .at({ ...topic.place, threadId: undefined })
      .ask("/threading off", "Reply mode: off");
    expect((await topic.ask("two")).replyToId).toBeUndefined();
  });

  test("follows the config file as it is saved, and a bad edit changes nothing", async () => {
    const world = await on("telegram", { replyToMode: "off" });
    const chat = world.direct("telegram");
    await world.reconfigure({ channels: { telegram: { replyToMode: "all" } } });
    expect((await chat.ask("one")).replyToId).toBeDefined();
    world.configure({ channels: { telegram: { replyToMode: "frist" } } });
    await world.logged(({ problem }) => problem?.includes("first"));
    expect((await chat.ask("two")).replyToId).toBeDefined();
  });

  test("is each account's own", async () => {
    const other = await (await import("../../plugins/telegram/test/emulator.ts")).startTelegram();
    const world = await on("telegram", {
      replyToMode: "all",
      accounts: { work: { ...other.settings, replyToMode: "off" } },
    });
    world.onClose = () => other.close();
    await other.say({ place: other.direct("1001"), from: "1001", text: "at work" });
    const atWork = await other.until(() =>
      other.messages().find(({ text }) => text.includes("at work")),
    );
    expect(atWork.replyToId).toBeUndefined();
    expect((await world.direct("telegram").ask("at home")).replyToId).toBeDefined();
  });
});
