import { expect, test } from "vitest";
import { startInProcess } from "../support/in-process.ts";
import { openWorld, startWorld } from "../support/setup.ts";
import { call, lastTurn, turns, worker } from "./support.ts";

/** The first line of /usage, as tokens in, out and read from the cache. */
async function today(chat) {
  const [line] = (await chat.ask("/usage", "Today:")).text.split("\n");
  return line.match(/\d[\d,]*/g).map((figure) => Number(figure.replaceAll(",", "")));
}

test("the request for hi is at most 6,000 bytes, and the next one starts with it", async () => {
  const world = await startWorld();
  const sam = world.direct("telegram");
  await sam.ask("hi");
  await sam.ask("And again");
  const [first, second, ...others] = turns(world).map(({ raw }) => raw);
  expect(Buffer.byteLength(first)).toBeLessThanOrEqual(6000);
  expect(second.startsWith(first.slice(0, -"]}".length))).toBe(true);
  expect(others).toEqual([]);
});

test("/usage counts each person's own tokens, their workers' and cache reads", async () => {
  const world = await startWorld({ config: { workers: worker("helper", []) } });
  const [sam, kim] = [world.direct("telegram"), world.direct("telegram", 2)];
  // A conversation with a name needs no call for a title.
  await sam.ask("/rename Sums", "Sums");
  world.model.script(
    { ...call("helper", { input: "Go" }), inputTokens: 1000 },
    { text: "Helped", inputTokens: 200 },
    { text: "Done", inputTokens: 30 },
  );
  await sam.ask("Do it", "Done");
  await sam.settle();
  const [input, output, cached] = await today(sam);
  expect([input, output > 0, cached]).toEqual([1230, true, 0]);
  expect(await today(kim)).toEqual([0, 0, 0]);

  await sam.ask("One");
  await sam.ask("Two");
  await sam.settle();
  const before = await today(sam);
  expect(before[2]).toBeGreaterThan(500);
  await world.killAndStart();
  expect(await today(sam)).toEqual(before);
});

test("/model sets one conversation's model, and refuses one that does not exist", async () => {
  const world = await startWorld();
  const sam = world.direct("telegram");
  const modelOf = async (chat) => (await chat.ask("Which?")) && lastTurn(world).body.model;
  await sam.ask("/model", "Model: claude-sonnet-5-6");
  await sam.ask("/model claude-opus-5-6", "now uses claude-opus-5-6");
  expect(await modelOf(sam)).toBe("claude-opus-5-6");
  expect(await modelOf(world.direct("telegram", 2))).toBe("claude-sonnet-5-6");

  await sam.ask("/model claude-opus-9", "There is no model named claude-opus-9");
  expect(world.model.refused.splice(0)).toMatchObject([{ status: 404 }]);
  await sam.ask("/model the big one", "That is no model id");
  expect(await modelOf(sam)).toBe("claude-opus-5-6");
  await sam.ask("/model default", "now uses claude-sonnet-5-6");
  expect(await modelOf(sam)).toBe("claude-sonnet-5-6");

  const group = world.group("telegram", 2);
  await group.ask("!model claude-opus-5-6", "Only an owner");
  await group.as(1).ask("!model claude-haiku-5-5", "now uses");
  expect(await modelOf(group)).toBe("claude-haiku-5-5");
});

test("where models cannot be looked up, a wrong id is named at the next turn", async () => {
  const world = await openWorld({ model: { modelsApi: false } });
  await world.start();
  const sam = world.direct("telegram");
  await sam.ask("/model claude-opus-9", "now uses claude-opus-9");
  await sam.ask("hi", 'The model "claude-opus-9" was not found');
  await sam.ask("/model default", "now uses");
  await sam.ask("hi again");
});

test("the default daily limit stops a person, and spares an owner", async () => {
  const world = await startWorld({ config: { compaction: { thresholdTokens: 800_000 } } });
  const [sam, kim] = [world.direct("telegram"), world.direct("telegram", 2)];
  for (const chat of [sam, kim]) {
    world.model.script({ text: "Costly", inputTokens: 2_000_000 });
    await chat.ask("Spend it", "Costly");
    await chat.say("/new");
  }
  await kim.ask("More", "today's limit of 2,000,000 tokens");
  expect(turns(world)).toHaveLength(2);
  await kim.ask("/usage", "Daily limit: 2,000,000");
  await sam.ask("More");
});

test("a configured limit binds an owner too, leaves out cache reads, and ends at midnight", async () => {
  // There, it is now between 22:00 and 23:00.
  const ahead = ((22 - new Date().getUTCHours() + 36) % 24) - 12;
  const timezone = `Etc/GMT${ahead > 0 ? "-" : "+"}${Math.abs(ahead)}`;
  const world = await openWorld({ config: { timezone, limits: { dailyTokensPerPerson: 4000 } } });
  const { clock, engine, store } = await startInProcess(world);
  const sam = world.direct("telegram");
  for (let turn = 0; turn < 8; turn++) await sam.ask(`Turn ${turn}`);
  await engine.idle();
  const perTurn = (await store.find("entries", {})).flatMap(({ usage }) => usage?.cacheRead ?? []);
  const cached = perTurn.reduce((sum, tokens) => sum + tokens);
  expect([perTurn.length, (await today(sam))[2]]).toEqual([8, cached]);
  expect(cached).toBeGreaterThan(4000);

  world.model.script({ ...call("notes", { action: "list" }), inputTokens: 4000 });
  await sam.ask("Spend it", "today's limit of 4,000 tokens");
  clock.advance(2 * 60 * 60_000);
  await sam.ask("A new day");
});
