import { randomBytes } from "node:crypto";
import {
  type ButtonPress,
  type Channel,
  type InboundMessage,
  type Listener,
  type MessageDeletion,
  type MessageEdit,
  type OutboundPart,
  type Place,
  parseMarkdown,
  type Reaction,
} from "@forkline/sdk";
import { Watch } from "@forkline/testkit";
import { onTestFinished } from "vitest";
import type { Settings } from "../src/config.ts";
import plugin from "../src/index.ts";
import { render } from "../src/render.ts";
import { type SlackOptions, startSlack } from "./emulator.ts";

export async function open(settings: Settings) {
  const drop = () => {};
  const log = { debug: drop, info: drop, warn: drop, error: drop };
  return (await plugin.open({ accountId: "default", settings, log })) as Required<Channel>;
}

/** An emulator, a channel that points at it, and a person with her DM. */
export async function setUp(options: SlackOptions = {}) {
  const slack = await startSlack(options);
  onTestFinished(() => slack.close());
  const ann = slack.user(1);
  return { slack, channel: await open(slack.settings), ann, dm: slack.direct(ann) };
}

/** Plays the host's side of `listen`. `ended` gives the error that ended it, if any. */
export function host(channel: Channel, store: Listener["message"] = async () => {}) {
  const watch = new Watch();
  const abort = new AbortController();
  const order: string[] = [];
  const messages: InboundMessage[] = [];
  const presses: ButtonPress[] = [];
  const edits: MessageEdit[] = [];
  const deletions: MessageDeletion[] = [];
  const reactions: Reaction[] = [];
  let signsOfLife = 0;
  const note = (what: string) => {
    order.push(what);
    watch.changed();
  };
  const ended = channel
    .listen({
      signal: abort.signal,
      alive() {
        signsOfLife++;
        watch.changed();
      },
      connected: () => note("connected"),
      async message(message) {
        await store(message);
        messages.push(message);
        note(message.text);
      },
      edited: async (edit) => note(`edited ${edits.push(edit)}`),
      deleted: async (deletion) => note(`deleted ${deletions.push(deletion)}`),
      reacted: async (reaction) => note(`reacted ${reactions.push(reaction)}`),
      async press(press) {
        presses.push(press);
        note(press.value);
      },
    })
    .catch((error: Error) => error);
  const stop = () => {
    abort.abort();
    return ended;
  };
  onTestFinished(async () => void (await stop()));
  const heard = (what: string, times = 1) =>
    watch.until(() => order.filter((one) => one === what).length >= times);
  const nextSignOfLife = (before = signsOfLife) => watch.until(() => signsOfLife > before);
  return {
    order,
    messages,
    presses,
    edits,
    deletions,
    reactions,
    ended,
    stop,
    heard,
    nextSignOfLife,
  };
}

export async function connect(channel: Channel, store?: Listener["message"]) {
  const listening = host(channel, store);
  await listening.heard("connected");
  return listening;
}

export function part(place: Place, markdown: string, more: Partial<OutboundPart> = {}) {
  const key = randomBytes(16).toString("base64url");
  return { key, place, content: render(parseMarkdown(markdown)), ...more };
}
