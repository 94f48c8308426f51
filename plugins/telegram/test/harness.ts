import {
  type ButtonPress,
  type ChatMove,
  type InboundMessage,
  type Listener,
  type MessageEdit,
  type OutboundPart,
  type Place,
  parseMarkdown,
  type Reaction,
} from "@forkline/sdk";
import { Watch } from "@forkline/testkit";
import { onTestFinished } from "vitest";
import { openChannel } from "../src/channel.ts";
import { type Settings, TIMING, type Timing } from "../src/config.ts";
import { render } from "../src/render.ts";
import { startTelegram, type TelegramOptions } from "./emulator.ts";

export function part(place: Place, markdown: string, rest: Partial<OutboundPart> = {}) {
  return { key: "k".repeat(22), place, content: render(parseMarkdown(markdown)), ...rest };
}

/** A channel, and the host's side of it. */
export function host(settings: Settings, timing: Partial<Timing> = {}) {
  const warnings: object[] = [];
  const warn = (fields: object, message: string) => warnings.push({ ...fields, message });
  const log = { debug() {}, info() {}, warn, error: warn };
  const channel = openChannel({ accountId: "default", settings, log }, { ...TIMING, ...timing });

  function listen(overrides: Partial<Listener> = {}) {
    const controller = new AbortController();
    const watch = new Watch();
    const seen = {
      connected: 0,
      messages: [] as InboundMessage[],
      presses: [] as ButtonPress[],
      edits: [] as MessageEdit[],
      reactions: [] as Reaction[],
      moves: [] as ChatMove[],
    };
    const note = (_: unknown) => watch.changed();
    const ended = channel
      .listen({
        signal: controller.signal,
        alive() {},
        connected: () => note(seen.connected++),
        message: async (message) => note(seen.messages.push(message)),
        press: async (press) => note(seen.presses.push(press)),
        moved: async (move) => note(seen.moves.push(move)),
        edited: async (edit) => note(seen.edits.push(edit)),
        reacted: async (reaction) => note(seen.reactions.push(reaction)),
        ...overrides,
      })
      .catch((error: Error) => error);
    const stop = () => {
      controller.abort();
      return ended;
    };
    onTestFinished(async () => void (await stop()));
    return {
      seen,
      /** Gives the error that `listen` ended with, if any. */
      ended,
      stop,
      until: watch.until.bind(watch),
      heard: (id: string) => watch.until(() => seen.messages.find((it) => it.id === id)),
    };
  }
  return { channel, listen, warnings };
}

export async function start(options: TelegramOptions & Partial<Timing> = {}) {
  const telegram = await startTelegram(options);
  onTestFinished(() => telegram.close());
  const from = telegram.user(1);
  return { telegram, from, dm: telegram.direct(from), ...host(telegram.settings, options) };
}
