/** Fills a world's store with the rows of a busy gateway, before that starts. */
import { type Address, insert, type Route, type StoreChange } from "@forkline/core";
import { createLog, loadConfig } from "@forkline/gateway";
import { openStore } from "../../packages/gateway/src/store.ts";
import type { World } from "../support/world.ts";

const HOUR = 3_600_000;

export const LONG_NAME = "Wolfeschlegelsteinhausenbergerdorffsenior";

/** The nth member of the crowd, who is paired, and their direct chat on Telegram. */
function member(number: number): Route & { key: string } {
  const chatId = String(500_000 + number);
  const identity = `telegram:${chatId}`;
  const name = number % 10 === 0 ? `${LONG_NAME}${number}` : `Member ${number}`;
  return {
    key: `telegram/default/${chatId}`,
    channel: "telegram",
    accountId: "default",
    place: { chatId, chatType: "direct" },
    person: { id: identity, identity, name, owner: false, named: true },
    mode: "off",
    allowTagsWhenOff: true,
  };
}

/** A member's pairing, chat, message, tokens, reminder, failed run and undelivered answer. */
function rowsOf(number: number, now: number): StoreChange[] {
  const { key, ...route } = member(number);
  const { channel, accountId, place, person } = route;
  const address: Address = { channel, accountId, place };
  const [at, id, day] = [now - HOUR, `${key}#1`, new Date(now).toISOString().slice(0, 10)];
  const chat = { accountKey: "telegram/default", chatKey: key };
  const turnId = `turn-${number}`;
  const scope = `person:${person.id}`;
  const text = `Question ${number} about ${number % 10 === 0 ? LONG_NAME.repeat(4) : "the garden"}`;
  const job = { parentId: "", quiet: false, requested: true, pinged: [], reported: false };
  return [
    insert("grants", { id: person.id, name: person.name, at }),
    insert("places", { id: key, ...chat, address, at, person, mode: "all" }),
    insert("links", { id, messageId: "1", placeKey: key, text, at, fromSelf: false }),
    insert("inbox", {
      ...{ id, at, ...address, ...chat, state: "done" },
      sender: `${person.name} (${person.id})`,
      outcome: "Went to the place's conversation.",
      plan: { place, mode: "off", modeSource: "plugin default" },
      result: { turnId, model: "claude-sonnet-5-6" },
    }),
    insert("parts", {
      ...{ id: `${turnId}.0`, turnId, slot: "answer", placeKey: key, route, at },
      ...{ payload: {}, source: {}, revision: "1", state: "failed" },
      ...{ content: { text: `Answer ${number}` }, plain: `Answer ${number}` },
      failure: "Forbidden: bot was blocked by the user",
    }),
    insert("usage", {
      ...{ id: `${day} ${person.id}`, personId: person.id, day },
      ...{ input: 1000 * number, output: 100, cacheRead: 0, cacheWrite: 0 },
    }),
    insert("timers", {
      ...{ id: `R${number}`, kind: "schedule", scope, at: now + HOUR * (number + 1) },
      data: { prompt: `Reminder ${number}`, route },
    }),
    insert("conversations", {
      ...{ id: `run-${number}`, kind: "background", state: "failed", scope, at, activeAt: at },
      ...{ title: `Run ${number}`, head: "none", job, problem: "The model gave an empty answer." },
    }),
  ];
}

export async function storeRows(world: World, changes: StoreChange[]): Promise<void> {
  const config = await loadConfig({ file: world.configFile, env: {}, home: world.dir });
  const closers: (() => unknown)[] = [];
  const log = createLog({ ...config.log, level: "error", secrets: [] });
  const store = await openStore(config, log, (close) => closers.push(close));
  await store.commit(changes);
  for (const close of closers.reverse()) await close();
}

export function storeCrowd(world: World, size: number): Promise<void> {
  const now = Date.now();
  return storeRows(
    world,
    Array.from({ length: size }, (_, index) => rowsOf(index + 1, now)).flat(),
  );
}
