/**
 * Records what happens in the Telegram emulator and replays it into a new one. The emulator numbers
 * messages in order, so the copy has the same ids, buttons and files that the database refers to.
 */
import assert from "node:assert/strict";
import type { Place } from "@forkline/sdk";
import type { SeenMessage, Utterance } from "@forkline/testkit";
import type { TelegramEmulator } from "../../../plugins/telegram/test/emulator.ts";

type Said = Omit<Utterance, "files"> & {
  files?: { name: string; mediaType: string; base64: string }[];
};

export type TelegramEvent =
  | { kind: "group" }
  | { kind: "thread"; group: Place }
  | { kind: "say"; id: string; said: Said }
  | { kind: "press"; message: SeenMessage; label: string; from: string }
  | { kind: "call"; method: string; params: object };

const WRITES = /^(sendMessage|edit|deleteMessage|createForumTopic)/;

/** Starts recording. The result gives the events so far, less the calls that `wasRefused`. */
export function recordTelegram(
  telegram: TelegramEmulator,
  wasRefused: (params: object) => boolean,
): () => TelegramEvent[] {
  const events: TelegramEvent[] = [];
  let copied = 0;
  function add(...more: TelegramEvent[]): TelegramEvent[] {
    for (const { method, params } of telegram.calls.slice(copied)) {
      if (WRITES.test(method) && !wasRefused(params)) events.push({ kind: "call", method, params });
    }
    copied = telegram.calls.length;
    events.push(...more);
    return events;
  }

  const real: TelegramEmulator = Object.getPrototypeOf(telegram);
  telegram.group = () => {
    add({ kind: "group" });
    return real.group.call(telegram);
  };
  telegram.thread = (group) => {
    add({ kind: "thread", group });
    return real.thread.call(telegram, group);
  };
  telegram.press = (message, label, from) => {
    add({
      kind: "press",
      message: { id: message.id, place: message.place, text: "" },
      label,
      from,
    });
    return real.press.call(telegram, message, label, from);
  };
  telegram.say = async (utterance) => {
    const files = utterance.files?.map(({ bytes, ...file }) => ({
      ...file,
      base64: Buffer.from(bytes).toString("base64"),
    }));
    const event: TelegramEvent = { kind: "say", id: "", said: { ...utterance, files } };
    add(event);
    event.id = await real.say.call(telegram, utterance);
    return event.id;
  };
  return add;
}

export async function replayTelegram(
  telegram: TelegramEmulator,
  events: TelegramEvent[],
): Promise<void> {
  const { apiRoot, botToken } = telegram.settings;
  async function call(method: string, params: object): Promise<{ update_id: number }[]> {
    const request = { method: "POST", body: JSON.stringify(params) };
    const response = await fetch(`${apiRoot}/bot${botToken}/${method}`, {
      ...request,
      headers: { "content-type": "application/json" },
    });
    return ((await response.json()) as { result: { update_id: number }[] }).result;
  }

  for (const event of events) {
    if (event.kind === "group") telegram.group();
    else if (event.kind === "thread") await telegram.thread(event.group);
    else if (event.kind === "press") await telegram.press(event.message, event.label, event.from);
    else if (event.kind === "call") await call(event.method, event.params);
    else {
      const files = event.said.files?.map(({ base64, ...file }) => ({
        ...file,
        bytes: Buffer.from(base64, "base64"),
      }));
      const id = await telegram.say({ ...event.said, files });
      assert.equal(id, event.id, "The Telegram emulator no longer numbers messages as recorded");
    }
  }
  // The recorded gateway had confirmed every update, so Telegram does not offer them again.
  const [last] = await call("getUpdates", { offset: -1 });
  await call("getUpdates", { offset: (last?.update_id ?? 0) + 1 });
}
