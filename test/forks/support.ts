/** What the tests of forks share. */
import { join } from "node:path";
import { put } from "@forkline/core";
import { SqliteStore } from "@forkline/gateway";
import Database from "better-sqlite3";
import { expect, onTestFinished } from "vitest";
import type { Chat } from "../support/chat.ts";
import { startInProcess } from "../support/in-process.ts";
import { openWorld } from "../support/setup.ts";
import type { World, WorldOptions } from "../support/world.ts";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const CARD = "You are in the fork";
export const OFFER = "a new subject";

/** A gateway in this process, and Sam's direct chat on its first app. */
export async function scene(options: WorldOptions = {}) {
  const world = await openWorld(options);
  onTestFinished(() => expect(world.refused()).toEqual([]));
  const { engine, clock } = await startInProcess(world);
  return {
    world,
    engine,
    clock,
    store: engine.context.store,
    model: world.model,
    chat: world.direct(options.apps?.[0] ?? "telegram"),
    /** Puts the clock forward, and waits for all that this sets off. */
    async pass(ms: number): Promise<void> {
      await engine.idle();
      clock.advance(ms);
      await new Promise(setImmediate);
      await engine.idle();
    },
  };
}

export const call = (name: string, input: object = {}) => ({ calls: [{ name, input }] });

export const turns = (world: World) =>
  world.model.requests.filter(({ purpose }) => purpose === "turn");

export const lastTurn = (world: World) => turns(world).at(-1);

/** Says something, and gives all the text that the model was sent for it. */
export async function seenFor(world: World, chat: Chat, text: string, options = {}) {
  await chat.ask(text, new RegExp(`You said: [^]*${text}`), options);
  return turns(world).findLast(({ lastText }) => lastText.endsWith(text)).text;
}

/** Makes each summary name the `mark-…` words in what it sums up. */
export const summariseByMarks = (model) =>
  model.respondWith(({ purpose, text }) =>
    purpose === "summary" ? `Summary of ${[...new Set(text.match(/mark-\w+/g))]}.` : undefined,
  );

/** The results of the tool calls in the latest request. */
export const results = (world: World) =>
  lastTurn(world)
    .body.messages.flatMap(({ content }) => content)
    .filter(({ type }) => type === "tool_result")
    .map(({ content, is_error }) => ({ text: JSON.stringify(content), isError: !!is_error }));

export const times = (text: string, piece: string): number => text.split(piece).length - 1;

export const saying = (chat: Chat, piece: string) =>
  chat.messages().filter((message) => chat.read(message).includes(piece));

/** A message as it is now, after any edits. */
export const current = (chat: Chat, { id }) => chat.messages().find((message) => message.id === id);

/** Runs `/bg` to its end, and gives the job's message. */
export async function finishedJob(world: World, chat: Chat, answer: string, ...steps) {
  world.model.script(...steps, answer);
  await chat.say("!bg a task");
  return chat.next(answer);
}

/** For a stopped gateway: makes routines of the config due, as if their time had come. */
export async function makeDue(world: World, routines: object, at = Date.now()): Promise<void> {
  world.configure({ routines });
  const store = new SqliteStore(world.dataDir);
  const timers = Object.entries(routines).map(([name, { cron }]) => {
    const data = { name, cron, timezone: "UTC" };
    return put("timers", { id: `routine ${name}`, kind: "routine", data, at });
  });
  await store.commit(timers);
  store.close();
}

/** Runs SQL on the gateway's database, from a connection of its own. */
export function sql(world: World, statement: string): void {
  const db = new Database(join(world.dataDir, "forkline.db"));
  db.exec(statement);
  db.close();
}

/** A daily cron line whose next run is between 59 and 60 minutes away. */
export function inAnHour(): string {
  const due = new Date(Date.now() + HOUR);
  return `${due.getUTCMinutes()} ${due.getUTCHours()} * * *`;
}
