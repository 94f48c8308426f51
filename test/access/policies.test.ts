import { expect, test } from "vitest";
import { startInProcess } from "../support/in-process.ts";
import { openWorld, startWorld } from "../support/setup.ts";
import { APPS } from "../support/world.ts";

async function start(rules = {}, apps = ["telegram"]) {
  const channels = Object.fromEntries(apps.map((app) => [app, rules]));
  const world = await openWorld({ apps, config: { channels } });
  const { engine, store } = await startInProcess(world);
  /** Does something, and resolves once all that comes of it is over. */
  async function handled(act): Promise<void> {
    const count = async () => (await store.find("inbox", { state: "done" })).length;
    const before = await count();
    await act();
    await expect.poll(count, { timeout: 15_000, interval: 10 }).toBeGreaterThan(before);
    await engine.idle();
  }
  return { world, handled };
}

/** What a named person, one on `allowFrom` and a stranger get. */
test.each([
  ["dmPolicy", undefined, ["answer", "answer", "code"]],
  ["dmPolicy", "allowlist", ["answer", "answer", "nothing"]],
  ["dmPolicy", "open", ["answer", "answer", "answer"]],
  ["dmPolicy", "disabled", ["nothing", "nothing", "nothing"]],
  ["groupPolicy", undefined, ["answer", "answer", "nothing"]],
  ["groupPolicy", "open", ["answer", "answer", "answer"]],
  ["groupPolicy", "disabled", ["nothing", "nothing", "nothing"]],
])("%s %s gives %j, for messages and commands alike", async (key, policy, expected) => {
  const { world, handled } = await start({
    [key]: policy,
    allowFrom: [policy ? "1003" : "Telegram:1003"],
  });
  for (const text of ["ping", "/help"]) {
    const got = [];
    for (const user of [1, 3, 4]) {
      const chat = world[key === "dmPolicy" ? "direct" : "group"]("telegram", user);
      const before = chat.messages().length;
      await handled(() => chat.say(text));
      const said = chat.messages()[before]?.text;
      got.push(said ? (said.includes("pairing code") ? "code" : "answer") : "nothing");
    }
    expect(got).toEqual(expected);
  }
});

test.each(APPS)(
  "on %s a chat's own groupPolicy beats its channel's, in its threads too",
  async (app) => {
    const { world, handled } = await start({ groupPolicy: "disabled" }, [app]);
    const [listed, open, other] = [await world.thread(app), world.group(app, 3), world.group(app)];
    const chats = {
      [listed.place.chatId]: { groupPolicy: "allowlist" },
      [open.place.chatId]: { groupPolicy: "open" },
    };
    await world.reconfigure({ channels: { [app]: { chats } } });
    await handled(() => other.say("unlisted"));
    await handled(() => listed.as(3).say("stranger"));
    await listed.ask("member");
    await open.ask("guest");
    expect([other, listed, open].map((chat) => chat.messages().length)).toEqual([0, 1, 1]);
  },
);

test.each(APPS)(
  "on %s a stranger's press does nothing, and the button still works",
  async (app) => {
    const { world, handled } = await start({}, [app]);
    const chat = world.group(app);
    await chat.ask("hello");
    await handled(() => chat.say("!fork"));
    const card = chat.messages().find(({ buttons }) => buttons?.includes("Discard"));
    const buttons = () => chat.messages().find(({ id }) => id === card.id).buttons ?? [];
    const count = chat.messages().length;
    await handled(() => chat.as(3).press(card, "Discard"));
    expect(chat.messages()).toHaveLength(count);
    expect(buttons()).toContain("Discard");
    await handled(() => chat.press(card, "Discard"));
    expect(buttons()).toEqual([]);
  },
);

test("a stranger's native command meets the same check", async () => {
  const { world, handled } = await start({}, ["discord", "slack"]);
  for (const app of ["discord", "slack"] as const) {
    const { place, from } = world.group(app, 3);
    await handled(() => world.apps[app].command(place, from, "help"));
    expect(world.apps[app].messages()).toEqual([]);
  }
});

test("in a group, what strangers and bots write is neither answered nor given as context", async () => {
  const { world, handled } = await start({ allowFrom: ["U0OTHERBOT"] }, ["slack"]);
  const chat = world.group("slack");
  const bot = { user: "U0OTHERBOT", bot_id: "B1", text: "<@U0FORKLINE> from a bot" };
  await handled(() => world.apps.slack.write(chat.place, bot));
  await handled(() => chat.as(3).say("from a stranger", { mention: false }));
  await handled(() => chat.as(2).say("from Kim", { mention: false }));
  expect(chat.messages()).toEqual([]);
  await chat.ask("so?");
  expect(world.model.requests[0].text.match(/from (a \w+|Kim)/g)).toEqual(["from Kim"]);
});

test("/threading and /model in a group are for owners, and in a DM for anyone", async () => {
  const { world } = await start();
  const group = world.group("telegram");
  for (const command of ["/threading off", "/model claude-haiku-5-5"]) {
    await group.as(2).ask(command, "Only an owner");
  }
  await group.ask("/status", /claude-sonnet.*Reply mode: first/s);
  for (const chat of [group, world.direct("telegram", 2)]) {
    await chat.say("/threading all");
    await chat.say("/model claude-haiku-5-5");
    await chat.ask("/status", /Model: claude-haiku.*Reply mode: all/s);
  }
});

test("two allowed people never see each other's history", async () => {
  const { world } = await start();
  await world.direct("telegram").ask("my word is quince");
  await world.direct("telegram", 2).ask("which word?");
  const { raw } = world.model.requests.find(({ lastText }) => lastText === "which word?");
  expect(raw).not.toContain("quince");
});

test("taking someone off allowFrom applies when the file is saved", async () => {
  const world = await startWorld({ config: { channels: { telegram: { allowFrom: ["1003"] } } } });
  const chat = world.direct("telegram", 3);
  await chat.ask("in", "You said: in");
  await world.reconfigure({ channels: { telegram: { allowFrom: [] } } });
  await chat.ask("out", "pairing code");
});

test("the model's mentions ping nobody, on a send or an edit", async () => {
  const { world } = await start({}, APPS);
  for (const app of APPS) {
    const chat = world.group(app);
    const pings = `@everyone @here <!channel> <@${chat.from}> <@&1> @someone_else and `;
    const hold = chat.next("@everyone");
    world.model.script({ deltas: [pings, `${pings}done`], hold, holdAfter: 1 });
    await chat.say("shout");
    await hold;
    const [answer] = await chat.settle();
    expect(answer.revisions.length).toBeGreaterThan(1);
    expect(answer.pinged).toBeFalsy();
  }
});
