import { randomBytes } from "node:crypto";
import { parseMarkdown } from "@forkline/sdk";
import { Watch } from "@forkline/testkit";
import { onTestFinished } from "vitest";
import plugin from "../src/index.ts";
import { startDiscord } from "./emulator.ts";

export const rendered = (markdown) => plugin.render(parseMarkdown(markdown));

export const part = (place, markdown, more = {}) => ({
  key: randomBytes(16).toString("base64url"),
  place,
  content: rendered(markdown),
  ...more,
});

/** An emulator and a channel that points at it, not yet listening. */
export async function setUp({ settings = {}, ...options } = {}) {
  const discord = await startDiscord(options);
  onTestFinished(() => discord.close());
  const warnings = [];
  const debugLines = [];
  const debug = (_, message) => {
    debugLines.push(message);
    discord.world.watch.changed();
  };
  const log = { debug, info() {}, error() {}, warn: (_, message) => warnings.push(message) };
  const open = () =>
    plugin.open({
      accountId: "default",
      settings: { autoThread: false, ...discord.settings, ...settings },
      log,
    });
  const ann = discord.user(1);
  return {
    discord,
    channel: await open(),
    open,
    warnings,
    debugLines,
    ann,
    dm: discord.direct(ann),
  };
}

/** Calls `listen`, and records what it passes on. `ended` gives its error, if any. */
export function listenTo(channel, store = async () => {}) {
  const stop = new AbortController();
  const watch = new Watch();
  const heard = {
    order: [],
    messages: [],
    presses: [],
    edits: [],
    deletions: [],
    reactions: [],
    signsOfLife: 0,
  };
  const note = (label) => {
    heard.order.push(label);
    watch.changed();
  };
  const ended = channel
    .listen({
      signal: stop.signal,
      connected: () => note("connected"),
      alive() {
        heard.signsOfLife++;
        watch.changed();
      },
      async message(message) {
        await store(message);
        heard.messages.push(message);
        note(message.text);
      },
      edited: async (edit) => note(`edited ${heard.edits.push(edit)}`),
      deleted: async (deletion) => note(`deleted ${heard.deletions.push(deletion)}`),
      reacted: async (reaction) => note(`reacted ${heard.reactions.push(reaction)}`),
      async press(press) {
        heard.presses.push(press);
        note(press.value);
      },
    })
    .catch((error) => error);
  const close = () => {
    stop.abort();
    return ended;
  };
  onTestFinished(close);
  return Object.assign(heard, {
    ended,
    close,
    until: (check) => watch.until(check),
    message: (id) => watch.until(() => heard.messages.find((message) => message.id === id)),
  });
}

/** Like `setUp`, and connected. `hear` says something and gives it as the host gets it. */
export async function connect({ store, ...options } = {}) {
  const parts = await setUp(options);
  const heard = listenTo(parts.channel, store);
  await heard.until(() => heard.order.length > 0);
  const hear = async (utterance, ...more) =>
    heard.message(await parts.discord.say({ from: parts.ann, ...utterance }, ...more));
  return { ...parts, heard, hear };
}
