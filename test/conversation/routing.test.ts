import { describe, expect, test } from "vitest";
import { gate, startWorld } from "../support/setup.ts";
import { APPS } from "../support/world.ts";

/** The request that answered these words. */
const requestFor = (world, words) =>
  world.model.requests.findLast(
    ({ purpose, lastText }) => purpose === "turn" && lastText.endsWith(words),
  );

test("one person's direct chats share a history across apps; other people and groups never see it", async () => {
  const world = await startWorld({ apps: APPS });
  await world.direct("telegram").ask("my secret");
  await world.direct("discord").ask("from Discord");
  await world.direct("slack").ask("from Slack");
  await world.direct("telegram", 2).ask("from Kim");
  await world.group("telegram").ask("in a group");

  expect(requestFor(world, "from Slack").text).toMatch(/my secret.*from Discord/s);
  expect(requestFor(world, "from Kim").text).not.toContain("secret");
  expect(requestFor(world, "in a group").text).not.toContain("secret");
});

test("turns run side by side across conversations", async () => {
  const world = await startWorld();
  const { hold, release } = gate();
  world.model.script({ text: "Slow", hold });
  await world.direct("telegram").say("first");
  await world.model.until(() => world.model.requests.length > 0);
  await world.direct("telegram", 2).ask("second");
  expect(world.direct("telegram").messages()).toEqual([]);
  release();
  await world.direct("telegram").next("Slow");
});

describe.each(APPS)("in a group on %s", (app) => {
  test("talk among people is not answered, and its last 20 lines are context once", async () => {
    const world = await startWorld({
      apps: [app],
      config: { channels: { [app]: { replyToMode: "off" } } },
    });
    const chat = world.group(app);
    for (let line = 1; line <= 21; line++)
      await chat.as(2).say(`line ${line}.`, { mention: false });
    await chat.as(3).say("a stranger's line", { mention: false });
    await chat.as(3).say("a stranger's mention");
    await chat.say("!new", { mention: false });
    await chat.ask("what was said?");
    await chat.ask("and now?");

    const { text } = requestFor(world, "and now?");
    expect(text.match(/line \d+\./g)).toEqual(
      Array.from({ length: 19 }, (_, index) => `line ${index + 3}.`),
    );
    expect(text).not.toContain("stranger");
    expect(await chat.settle()).toHaveLength(2);
  });

  test("a reply to the assistant is answered with no mention, and quoted to the model", async () => {
    const world = await startWorld({
      apps: [app],
      config: { channels: { [app]: { replyToMode: "off" } } },
    });
    const chat = world.group(app);
    world.model.script("Paris\nor Rome");
    const answer = await chat.ask("Where to?", "Paris");
    await chat.as(2).ask("why?", "why?", { replyTo: answer.id, mention: false });
    expect(requestFor(world, "why?").lastText).toBe("> Paris\n> or Rome\n\nwhy?");
  });

  test("requireMention: false for one chat has everything there answered", async () => {
    const world = await startWorld({ apps: [app] });
    const chat = world.group(app);
    await world.reconfigure({
      channels: { [app]: { chats: { [chat.place.chatId]: { requireMention: false } } } },
    });
    const other = world.group(app);
    await other.say("not for you", { mention: false });
    await chat.ask("for you", "for you", { mention: false });
    expect(await other.settle()).toEqual([]);
  });

  test("each thread has a conversation of its own, and its second question is answered in it", async () => {
    const world = await startWorld({ apps: [app] });
    const one = await world.thread(app);
    const two = one.at(await one.driver.thread({ ...one.place, threadId: undefined }));
    await one.ask("first of one");
    await two.ask("first of two");
    expect((await one.ask("second of one")).place.threadId).toBe(one.place.threadId);
    expect(requestFor(world, "second of one").text).toContain("first of one");
    expect(requestFor(world, "second of one").text).not.toContain("of two");
  });
});

describe("on Slack", () => {
  test("a mention and a why in its thread, even before the answer is out, are one conversation", async () => {
    const config = { channels: { slack: { whileBusy: "queue" } } };
    const world = await startWorld({ apps: ["slack"], config });
    const chat = world.group("slack");
    const { hold, release } = gate();
    world.model.script({ text: "Because", hold });
    const mention = await chat.say("Tell me");
    const thread = chat.at({ ...chat.place, threadId: mention });
    await thread.say("why?", { mention: false });
    await thread.ask("!status", "\nNow: ", { mention: false });
    release();
    expect((await chat.next("why?")).place.threadId).toBe(mention);
    expect(requestFor(world, "why?").text).toContain("Tell me");
    expect(requestFor(world, "why?").text).not.toContain("> Tell me");

    await chat.ask("another matter");
    expect(requestFor(world, "another matter").text).not.toContain("Tell me");
  });

  test("a thread's root is quoted once, also where the gateway never saw it", async () => {
    const world = await startWorld({ apps: ["slack"] });
    const chat = world.group("slack", 3);
    const root = await chat.say("The build is red", { mention: false });
    const thread = chat.as(1).at({ ...chat.place, threadId: root });
    await thread.ask("one");
    await thread.ask("two");
    expect(requestFor(world, "one").lastText).toBe("> The build is red\n\none");
    expect(requestFor(world, "two").lastText).toBe("two");
  });

  test("a reply thread in a direct chat is the direct chat's conversation", async () => {
    const world = await startWorld({ apps: ["slack"] });
    const chat = world.direct("slack");
    const answer = await chat.ask("at the top");
    expect((await chat.ask("below", "below", { replyTo: answer.id })).place.threadId).toBe(
      answer.id,
    );
    await chat.ask("top again");
    expect(requestFor(world, "top again").text).toMatch(/at the top.*below/s);
  });

  test("/forkline runs a command with no mention", async () => {
    const world = await startWorld({ apps: ["slack"] });
    const chat = world.group("slack");
    await world.apps.slack.command(chat.place, chat.from, "threading");
    expect((await chat.next("Reply mode: all")).place.threadId).toBeUndefined();
  });
});

describe("on Discord", () => {
  test("autoThread opens a thread for a mention, answers all that follows in it, and renames it", async () => {
    const world = await startWorld({
      apps: ["discord"],
      config: { channels: { discord: { autoThread: true } } },
    });
    const { discord } = world.apps;
    const chat = world.group("discord");
    const mention = await chat.say("Plan a trip");
    const answer = await chat.next("Plan a trip");
    expect([answer.place.threadId, answer.replyToId]).toEqual([mention, undefined]);
    await chat.at(answer.place).ask("by train", "by train", { mention: false });
    expect(requestFor(world, "by train").text).toContain("Plan a trip");
    await discord.until(() => discord.threads().some(({ name }) => name === "A short title"));
  });

  test("a slash command is answered in its channel", async () => {
    const world = await startWorld({ apps: ["discord"] });
    const { discord } = world.apps;
    const chat = world.group("discord");
    await discord.until(() =>
      discord.calls.some((call) => JSON.stringify(call).includes("threading")),
    );
    await discord.command(chat.place, chat.from, "threading", "all");
    expect((await chat.next("Reply mode: all")).replyToId).toBeUndefined();
  });
});

describe("on Telegram", () => {
  test("a native command needs no mention, and another bot's is ignored", async () => {
    const world = await startWorld({
      config: { channels: { telegram: { requireMention: false } } },
    });
    const chat = world.group("telegram");
    await chat.say("/help@otherbot", { mention: false });
    expect(await chat.settle()).toEqual([]);
    await world.reconfigure({ channels: { telegram: { requireMention: true } } });
    await chat.say("/unknown", { mention: false });
    expect((await chat.ask("/help", "/branch", { mention: false })).place.threadId).toBeUndefined();
    expect(await chat.settle()).toHaveLength(1);
  });

  test("a long quote is shortened, and an unknown command is ordinary text", async () => {
    const world = await startWorld();
    const chat = world.direct("telegram");
    world.model.script("x".repeat(3000));
    const answer = await chat.ask("Long, please", "xxx");
    await chat.ask("/etc/hosts?", "hosts", { replyTo: answer.id });
    expect(requestFor(world, "hosts?").lastText).toBe(`> ${"x".repeat(2000)}…\n\n/etc/hosts?`);
  });
});
