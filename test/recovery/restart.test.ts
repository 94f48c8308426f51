import { expect, test } from "vitest";
import { gate, openWorld, QUEUEING, startWorld } from "../support/setup.ts";
import { APPS } from "../support/world.ts";
import { NEVER, paragraph, sql, textsOf, turnsOf } from "./support.ts";

test("killed after each app was told that the message arrived, it answers once, over its preview", async () => {
  const world = await startWorld({ apps: APPS });
  const chats = APPS.map((app) => world.group(app));
  world.model.respondWith(() => ({ deltas: ["First try at ", "it"], hold: NEVER, holdAfter: 1 }));
  const previews = await Promise.all(chats.map((chat) => chat.ask("ping", "First try")));
  const { telegram } = world.apps;
  await telegram.until(() => telegram.pending() === 0);
  await expect.poll(() => sql(world, "SELECT 1 FROM parts WHERE state = 'due'")).toEqual([]);

  await world.stop("SIGKILL");
  world.model.respondWith(undefined);
  await world.start();
  for (const [index, chat] of chats.entries()) {
    expect(await chat.settle()).toMatchObject([{ id: previews[index].id, text: "You said: ping" }]);
  }
});

test("under `first`, a long answer that is cut by a kill keeps its messages and its one reply", async () => {
  const world = await startWorld();
  const chat = world.group("telegram");
  const parts = ["one", "two", "three"].map(paragraph);
  const again = gate();
  world.model.script(
    { deltas: [`${parts[0]}\n\n${parts[1]} `, "…"], hold: NEVER, holdAfter: 1 },
    { deltas: ["Again: ", parts.join("\n\n")], hold: again.hold, holdAfter: 1 },
  );
  const question = await chat.say("go on");
  const before = [await chat.next("one word"), await chat.next("two word")];
  await expect.poll(() => sql(world, "SELECT 1 FROM parts WHERE state = 'due'")).toEqual([]);

  await world.killAndStart();
  await chat.driver.until(() => chat.messages()[0].text.startsWith("Again"));
  again.release();
  expect(await chat.settle()).toMatchObject([
    { id: before[0].id, text: `Again: ${parts[0]}`, replyToId: question },
    { id: before[1].id, text: parts[1], replyToId: undefined },
    { text: parts[2], replyToId: undefined },
  ]);
});

test("only the unfinished model call is repeated, and waiting messages follow", async () => {
  const world = await startWorld({ config: QUEUEING });
  const chat = world.direct("telegram");
  const calls = [{ name: "rename_conversation", input: { title: "Kept" } }];
  world.model.script({ text: "Step one.", calls }, { hold: NEVER }, "Step two.");
  await chat.ask("work", "Step one.");
  await world.model.until(() => turnsOf(world).length === 2);
  await chat.say("and then?");
  await chat.ask("!status", "1 waiting");

  await world.stop("SIGTERM");
  await world.start();
  expect(textsOf(await chat.settle())).toEqual(["Step one.", "Step two.", "You said: and then?"]);
  const [, cut, repeated, ...rest] = turnsOf(world);
  expect(repeated.raw).toBe(cut.raw);
  expect(rest).toHaveLength(1);
});

test("a fork that is killed in its turn, and again in its report, ends with one of each", async () => {
  const world = await startWorld();
  const chat = world.direct("telegram");
  await chat.ask("at home");
  await chat.say("/fork");
  const card = await chat.driver.until(() =>
    chat.messages().find(({ buttons }) => buttons?.length),
  );
  world.model.script({ hold: NEVER });
  await chat.say("in the fork");
  await world.model.until(() => turnsOf(world).length === 2);
  await world.killAndStart();
  await chat.next("You said: in the fork");

  const asked = world.model.requests.length;
  world.model.respondWith(() => ({ hold: NEVER }));
  await chat.press(card, "Report");
  await world.model.until(() =>
    world.model.requests.slice(asked).some(({ purpose }) => purpose !== "title"),
  );
  await world.stop("SIGKILL");
  world.model.respondWith(() => "The fork found quinces.");
  await world.start();
  await chat.settle();
  world.model.script("Back home.");
  await chat.ask("and?", "Back home.");
  expect(
    turnsOf(world)
      .at(-1)
      .text.match(/quinces|in the fork/g),
  ).toEqual(["quinces"]);
});

test("a turn that is cut off three times is parked, the person is told, and the chat goes on", async () => {
  const world = await startWorld();
  const chat = world.direct("telegram");
  world.model.script({ hold: NEVER }, { hold: NEVER }, { hold: NEVER });
  await chat.say("poison");
  for (const tries of [1, 2, 3]) {
    await world.model.until(() => turnsOf(world).length === tries);
    await world.killAndStart();
  }
  await chat.next("cut off three times");
  expect(turnsOf(world)).toHaveLength(3);
  await chat.ask("hello");
});

test("a clean stop is no crash: after three of them the turn is still answered", async () => {
  const world = await startWorld();
  const chat = world.direct("telegram");
  world.model.script({ hold: NEVER }, { hold: NEVER }, { hold: NEVER });
  await chat.say("slow");
  for (const [index, signal] of (["SIGTERM", "SIGINT", "SIGTERM"] as const).entries()) {
    await world.model.until(() => turnsOf(world).length > index);
    expect(await world.stop(signal)).toBe(0);
    await world.start();
  }
  expect(textsOf(await chat.settle())).toEqual(["You said: slow"]);
});

test("a clean stop lets the parts that are due go out", async () => {
  const world = await startWorld();
  const { telegram } = world.apps;
  const parts = ["one", "two", "three"].map(paragraph);
  world.model.script(parts.join("\n\n"));
  await world.reconfigure({ channels: { telegram: { streaming: false } } });
  const stopped = new Promise((resolve) =>
    telegram.answerNext("sendMessage", ({ json }) => {
      resolve(world.stop());
      json(429, { ok: false, error_code: 429, parameters: { retry_after: 1 } });
    }),
  );
  await world.direct("telegram").say("go");
  expect(await stopped).toBe(0);
  expect(textsOf(telegram.messages())).toEqual(parts);
});

test("a clean stop does not wait for a send that hangs, and the next start makes it", async () => {
  const world = await startWorld();
  const chat = world.direct("telegram");
  const sending = new Promise((resolve) => world.apps.telegram.answerNext("sendMessage", resolve));
  await chat.say("ping");
  await sending;
  expect(await world.stop()).toBe(0);
  await world.start();
  expect(textsOf(await chat.settle())).toEqual(["You said: ping"]);
});

test("a second gateway on the same data is refused, and the first goes on", async () => {
  const world = await startWorld();
  const { status, stderr } = await world.cli("start");
  expect(status).toBe(1);
  expect(stderr).toMatch(/^Another Forkline is running on .* its own dataDir\.\n$/);
  await world.direct("telegram").ask("still there?");
});

test("a Discord preview that arrived with no receipt is found after its nonce has lapsed", async () => {
  const world = await openWorld({ apps: ["discord"] });
  const { discord } = world.apps;
  await world.start();
  const chat = world.direct("discord");
  world.model.script({ deltas: ["Early words ", "and late."], hold: NEVER, holdAfter: 1 });
  // With this in place, no receipt can be stored.
  sql(
    world,
    `CREATE TRIGGER no_receipt BEFORE UPDATE ON parts WHEN new.data ->> '$.messageId' IS NOT NULL
     BEGIN SELECT RAISE(ABORT, 'broken'); END`,
  );
  const preview = await chat.ask("go", "Early");
  await world.stop("SIGKILL");
  sql(world, "DROP TRIGGER no_receipt");
  // The rest of the answer was stored just before the kill, and the restart is minutes later.
  sql(world, "DELETE FROM turns");
  sql(
    world,
    `UPDATE parts SET data = json_set(data, '$.content.text', 'Early words and late.',
       '$.revision', 'final', '$.at', at - 300000)`,
  );
  discord.world.nonces.clear();
  await world.start();
  expect(await chat.settle()).toMatchObject([{ id: preview.id, text: "Early words and late." }]);
});
