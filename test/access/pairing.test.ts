import { approvePairing } from "@forkline/core";
import { expect, test } from "vitest";
import { startInProcess } from "../support/in-process.ts";
import { openWorld, startWorld } from "../support/setup.ts";
import { APPS } from "../support/world.ts";

const COMMAND = /forkline pair approve ([A-Z2-9]{8})$/;
const codeFor = async (chat, text = "let me in") =>
  COMMAND.exec(chat.read(await chat.ask(text, COMMAND)))[1];

test("on every app a stranger gets a code, and nothing of theirs is kept or reaches the model", async () => {
  const world = await openWorld({ apps: APPS });
  const { engine, store } = await startInProcess(world);
  for (const app of APPS) {
    const chat = world.direct(app, 3);
    expect(await codeFor(chat, "quince")).toBe(await codeFor(chat, "!status quince"));
  }
  await engine.idle();
  expect(world.model.requests).toEqual([]);
  for (const table of ["inbox", "links", "entries", "places", "conversations"] as const) {
    expect(JSON.stringify(await store.find(table, {}))).not.toContain("quince");
  }
});

test("`forkline pair` lists, lets in and shuts out while the gateway runs", async () => {
  const world = await startWorld();
  const chat = world.direct("telegram", 3);
  const code = await codeFor(chat, "before");
  const { pending } = JSON.parse((await world.cli("pair", "list", "--json")).stdout);
  expect(pending).toMatchObject([{ code, identity: "telegram:1003" }]);

  expect(await world.cli("pair", "approve", code.toLowerCase())).toMatchObject({ status: 0 });
  await chat.ask("hello", "You said: hello");
  expect(world.model.requests[0].text).not.toContain("before");
  expect((await world.cli("pair", "approve", code)).stderr).toContain("is no waiting code");

  expect(await world.cli("pair", "revoke", "Telegram:1003")).toMatchObject({ status: 0 });
  expect(await codeFor(chat)).not.toBe(code);
  expect(await world.cli("pair", "revoke", "telegram:1001")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("people.sam"),
  });
});

test("five codes wait at most, and each lapses after an hour", async () => {
  const world = await openWorld();
  const { clock, engine, store } = await startInProcess(world);
  const codes = [];
  for (const user of [3, 4, 5, 6, 7]) codes.push(await codeFor(world.direct("telegram", user)));
  const sixth = world.direct("telegram", 8);
  await sixth.say("me too");
  await world.direct("telegram").ask("ping");
  await engine.idle();
  expect(sixth.messages()).toEqual([]);

  clock.advance(3_600_001);
  expect(await approvePairing(store, codes[0], clock.now())).toBeUndefined();
  expect(await approvePairing(store, await codeFor(sixth), clock.now())).toBeDefined();
});

test("a stranger who floods, or guesses at link codes, gets five answers in a minute", async () => {
  const world = await openWorld();
  const { engine } = await startInProcess(world);
  const chat = world.direct("telegram", 3);
  for (let n = 0; n < 12; n++) await chat.say(n % 2 ? "hello?" : `!link GUESS${n}`);
  await world.direct("telegram").ask("ping");
  await engine.idle();
  expect(chat.messages()).toHaveLength(5);
});
