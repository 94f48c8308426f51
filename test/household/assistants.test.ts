import { expect, test } from "vitest";
import { gate } from "../support/setup.ts";
import { closed, lastResult, lastTurn, toolsIn, turns } from "../tools/support.ts";
import { ASSISTANTS, order, startHousehold } from "./support.ts";

const OWN_TOOLS = ["helper", "deploy", "lights", "pay", "whoami"];
const ownTools = (request) => toolsIn(request).filter((name) => OWN_TOOLS.includes(name));
const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString().slice(0, 19);

test("each assistant has its own prompt, model, tools and rules, and inherits the rest", async () => {
  const { world, request, use, bind, configure } = await startHousehold(["telegram"], {
    assistant: { instructions: "Be brief." },
    model: { maxTokens: 9000 },
    tools: { approval: { deploy: "deny", pay: "deny" } },
    assistants: {
      work: {
        instructions: "Be exact.",
        model: "claude-haiku-5-5",
        approval: { deploy: "allow", "p*": "allow" },
      },
      bare: null,
    },
  });
  const sam = world.direct("telegram");
  expect(ownTools(await request(sam))).toEqual(OWN_TOOLS);
  expect(await use(sam, "deploy")).toContain("Denied");

  await bind(sam, "bare");
  const bare = await request(sam);
  expect(bare.system).toMatch(/You are Forkline.*Be brief\./s);
  expect(ownTools(bare)).toEqual([]);
  expect(await use(sam, "lights")).toBe("There is no tool named lights.");

  await bind(sam, "work");
  const work = await request(sam);
  expect(work.system).toMatch(/You are Ada.*Be exact\./s);
  expect(work.system).not.toContain("Be brief");
  expect(work.body).toMatchObject({ model: "claude-haiku-5-5", max_tokens: 9000 });
  expect(await use(sam, "deploy")).toBe("deployed");
  expect(await use(sam, "pay")).toContain("Denied");
  await sam.ask("!status", /Assistant: Ada \(work\).*Model: claude-haiku-5-5/s);
  await sam.ask("!start", "I am Ada");

  expect(await use(sam, "helper", { input: order("lights") })).toContain("no tool named lights");
  const ofWorker = turns(world).findLast(({ system }) => system.includes("the helper"));
  expect([toolsIn(ofWorker), ofWorker.body.model]).toEqual([["deploy"], "claude-haiku-5-5"]);

  await configure({ assistant: { tools: ["lights"] } });
  await bind(sam, "default");
  expect(ownTools(await request(sam))).toEqual(["lights"]);
});

test("history, notes and search stay with their assistant, in a DM and in a group", async () => {
  const { world, tell, request, use, bind } = await startHousehold(["telegram"]);
  const group = world.group("telegram");
  for (const chat of [world.direct("telegram"), group]) {
    const said = await tell(chat, "the quince is ripe");
    await use(chat, "notes", { action: "add", text: "likes medlars" });
    await tell(chat, "overheard sloes", { mention: false });

    await bind(chat, "work");
    const before = turns(world).length;
    await chat.edit(said, order("deploy"));
    expect((await request(chat)).text).not.toMatch(/quince|medlars|sloes/);
    expect(turns(world)).toHaveLength(before + 1);
    expect(await use(chat, "notes", { action: "list" })).toBe("There are no notes.");
    expect(await use(chat, "search_history", { query: "quince" })).toBe("Nothing was found.");
    await use(chat, "notes", { action: "add", text: "owns the pager" });

    await bind(chat, "default");
    const { text } = await request(chat);
    expect(text).toMatch(/quince.*medlars/s);
    expect(text).not.toContain("pager");
  }
  const topic = group.at(await world.apps.telegram.thread(group.place));
  expect((await request(topic.as(2))).text).toContain(
    "Your notes on this group:\n1. likes medlars",
  );
  expect((await request(world.group("telegram"))).text).not.toContain("medlars");
});

test("a removed assistant's waiting work ends, and its history returns with it", async () => {
  const household = await startHousehold(["telegram"], {
    channels: { telegram: { assistant: "work", whileBusy: "queue" } },
  });
  const { world, tell, request, use, configure, idle } = household;
  const sam = world.direct("telegram");
  await tell(sam, "the merger is on Friday");
  await use(sam, "schedule", { action: "add", prompt: "ring the bank", at: inMinutes(5) });
  await use(sam, "schedule", { action: "add", prompt: "stand-up", cron: "*/20 * * * *" });
  const result = await sam.ask("!bg weekly figures", "You said: weekly figures");
  const card = await sam.ask("!fork", "You are in the fork");
  const { hold, release } = gate();
  world.model.script({ calls: [{ name: "deploy", input: {} }], hold });
  await sam.say("ship it");
  await world.model.until(() => lastTurn(world).lastText === "ship it");
  await sam.say("and then this");
  await sam.ask("!status", "with 1 waiting");

  await configure({
    assistants: { work: undefined },
    channels: { telegram: { assistant: "home" } },
  });
  const from = world.model.requests.length;
  release();
  const notice = 'The assistant "work" has been removed';
  await sam.next(notice);
  await sam.next(notice);
  await sam.press(card, "Save");
  await sam.next("no longer active");
  household.gateway().clock.advance(21 * 60_000);
  await sam.next(`The job “ring the bank” did not finish. ${notice}`);
  await idle();
  expect(world.model.requests.slice(from)).toEqual([]);

  const reply = await request(sam, "what about these?", { replyTo: result.id });
  expect(reply.system).toContain("You are Hugo");
  expect(reply.text).not.toMatch(/merger|ship it|and then this/);

  const [id] = /^\w{6}(?=: )/.exec((await sam.ask("!jobs", /^\w{6}: .*stand-up/)).text);
  expect(await use(sam, "schedule", { action: "list" })).toBe("Nothing is scheduled.");
  expect(await use(sam, "schedule", { action: "cancel", id })).toBe("Cancelled.");
  await configure({ assistants: ASSISTANTS, channels: { telegram: { assistant: "work" } } });
  expect((await request(sam)).text).toContain("the merger is on Friday");
});

test.each(["telegram", "slack"] as const)(
  "on %s a reply resumes another assistant's job in a DM, and not in a group",
  async (app) => {
    const { world, request, idle, gateway } = await startHousehold([app], {
      channels: { [app]: { assistant: "home" } },
    });
    const [sam, group] = [world.direct(app), world.group(app)];
    const replyTo = async (chat, to) => {
      await request(chat, "family matters");
      const job = { prompt: "brief me", to, assistant: "work", isolated: false, quiet: false };
      await gateway().engine.runJob("briefing", job);
      const { id } = await chat.next("You said: brief me");
      await idle();
      expect(lastTurn(world).system).toContain("You are Ada");
      expect(lastTurn(world).text).not.toContain("family");
      const there = app === "slack" ? chat.at({ ...chat.place, threadId: id }) : chat;
      return { there, reply: await request(there, "tell me more", { replyTo: id }) };
    };

    const { there, reply } = await replyTo(sam, "sam");
    expect(reply.system).toContain("You are Ada");
    expect(reply.text).toMatch(/background job.*tell me more/s);
    const next = await request(there, "and more");
    expect([next.system, next.text.includes("family")]).toEqual([reply.system, false]);
    await sam.press(await sam.next("You are in the fork"), "Report");
    await sam.next("Reported the fork: the main conversation with Ada gets a summary.");
    const back = await request(sam);
    expect(back.system).toContain("You are Hugo");
    expect(back.text).not.toMatch(/brief me|more/);

    const inGroup = (await replyTo(group, `${app}:${group.place.chatId}`)).reply;
    expect(inGroup.system).toContain("You are Hugo");
    expect(inGroup.text).not.toContain("background job");
  },
);

test("a tool that an assistant loses while its call waits is not run", async () => {
  const { world, configure } = await startHousehold(["telegram"], {
    channels: { telegram: { assistant: "work" } },
  });
  const sam = world.direct("telegram");
  const question = await sam.ask(order("pay", { sum: 5 }), "Run pay?");
  await configure({ assistants: { work: { tools: ["deploy"] } } });
  await sam.next("Denied: the config does not allow");
  expect(await closed(sam, question)).toContain("the config no longer allows it");
  expect(lastResult(world).is_error).toBe(true);
});

test("every assistant's data follows a person who gets a name, and a group that gets a new id", async () => {
  const { world, tell, request, use, configure } = await startHousehold(["telegram"], {
    channels: { telegram: { assistant: "work", allowFrom: ["1003"] } },
  });
  const { telegram } = world.apps;
  const [alex, group] = [
    world.direct("telegram", 3),
    world.chat("telegram", telegram.group("basic")),
  ];
  for (const chat of [alex, group]) {
    await tell(chat, "the rowan is red");
    await use(chat, "notes", { action: "add", text: "keeps bees" });
    await tell(chat, "!new");
  }
  await configure({ people: { kim: { identities: ["telegram:1002", "telegram:1003"] } } });
  const to = telegram.migrate(group.place);
  for (const chat of [alex, group.at(to)]) {
    expect((await request(chat)).text).toContain("keeps bees");
    expect(await use(chat, "search_history", { query: "rowan" })).toContain("is red");
  }
});

test("a copy of one assistant's job for a person to notify is not shown to another", async () => {
  const { world, gateway, request } = await startHousehold(["telegram"]);
  const kim = world.direct("telegram", 2);
  const job = {
    prompt: "the build is red",
    to: "sam",
    isolated: true,
    quiet: false,
    notify: ["kim"],
  };
  await gateway().engine.runJob("ci", { ...job, assistant: "work" });
  await kim.next("the build is red");
  await gateway().engine.runJob("door", { ...job, prompt: "the door is open" });
  await kim.next("the door is open");
  const { text } = await request(kim);
  expect([text.includes("the build"), text.includes("the door")]).toEqual([false, true]);
});
