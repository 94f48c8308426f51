/** Slack's Web API and Socket Mode on 127.0.0.1, with the people's side as a testkit driver. */
import type { MessageId, Place } from "@forkline/sdk";
import {
  Downloads,
  type Driver,
  type RateLimit,
  type SeenMessage,
  StalledUploads,
  serveOnLoopback,
  Watch,
} from "@forkline/testkit";
import type { Content } from "./emulator/content.ts";
import type { Backend } from "./emulator/methods.ts";
import { People } from "./emulator/people.ts";
import { RATE_LIMITS } from "./emulator/rate-limits.ts";
import { Sockets } from "./emulator/sockets.ts";
import { type Call, type SlackFault, TOKENS, WebApi, WRITES } from "./emulator/web-api.ts";
import {
  BOT,
  type Chat,
  type Kind,
  type Message,
  placeIn,
  type Restriction,
  Workspace,
} from "./emulator/workspace.ts";

export { BOT };

const SCOPES = [
  ...["app_mentions:read", "chat:write", "commands", "files:read", "im:write", "users:read"],
  ...["files:write", "reactions:read", "reactions:write"],
  ...["channels", "groups", "im", "mpim"].flatMap((kind) => [`${kind}:history`, `${kind}:read`]),
];

/** The manifest's message shortcuts: the `callback_id` for each name. */
export const SHORTCUTS: Record<string, string> = { "Branch from here": "branch" };

export interface SlackOptions {
  /** Scopes that the bot's token lacks. */
  missingScopes?: string[];
  /** The most messages on a page of history. Default: 100. */
  pageSize?: number;
  /** False: the app is subscribed to `app_mention` only. */
  messageEvents?: boolean;
  /** Starts with `enforceRateLimits()` called. */
  rateLimits?: boolean;
}

/** Every member of a driver, but those for webhooks, invitations and chats that move. */
type FullDriver = Required<
  Omit<
    Driver,
    "moveChat" | "setWebhook" | "forge" | "failLater" | "dropsFileNames" | "invite" | "hasJoined"
  >
>;

/** A `SeenMessage.text` is the source of the message's Markdown block, escapes and all. */
export interface SlackEmulator extends FullDriver {
  settings: { botToken: string; appToken: string; apiRoot: string };
  /** Every call to the Web API. */
  readonly calls: readonly Call[];
  /** The calls that were wrong in themselves. Faults and missing targets are not among them. */
  readonly refused: readonly Call[];
  /** The calls that were refused for going over an enforced rate limit. */
  readonly rateLimited: readonly Call[];
  /** How many downloads wait in the middle of a file now. */
  readonly stalledDownloads: number;
  /** How many sockets are open now. */
  readonly connections: number;
  /** How many sockets there have been. */
  readonly totalConnections: number;
  /** A new public channel, or a chat of another kind; `joined: false` leaves the bot out of it. */
  group(options?: { kind?: Kind; joined?: boolean; name?: string }): Place;
  /** Like `user`, for another app's bot user. */
  botUser(n: number): string;
  /** From now on Slack refuses the writes to this chat that the restriction covers. */
  restrict(place: Place, restriction: Restriction | undefined): void;
  /** Switches on Slack's limit for each method. `changes` replaces the limits of some methods. */
  enforceRateLimits(changes?: Record<string, RateLimit>): void;
  /** Stalls each later download. With false, completes those that wait. */
  stallDownloads(on?: boolean): void;
  /** Leaves the bytes of each later upload unanswered. With false, takes those that wait. */
  stallUploads(on?: boolean): void;
  /** How many stalled uploads the bot is still waiting for. */
  stalledUploads(): number;
  /** Keeps each later file in Slack's scan, uploaded but not posted. With false, posts them. */
  holdScans(on?: boolean): void;
  /** Chooses an entry of a message's own menu, and gives an id as `command` does. */
  chooseFromMenu(place: Place, messageId: MessageId, label: string, from: string): Promise<string>;
  /** Like `say`, with Slack's own fields and markup. */
  write(place: Place, fields: Partial<Message>): MessageId;
  /** Pins a message, which Slack reports as a change to it. */
  pin(place: Place, messageId: MessageId): void;
  /** Types `/forkline <text>`, and gives an id for `acknowledged` and `commandResponse`. */
  command(place: Place, from: string, text: string): Promise<string>;
  /** What only the person who typed the command was shown. */
  commandResponse(id: string): string | undefined;
  /** Whether a message or command was delivered, and every envelope of it acknowledged. */
  acknowledged(id: string): boolean;
  /** Delivers the next message, edit, reaction, press or command twice. */
  duplicateNext(): void;
  /** Cuts every socket without a word. */
  dropConnections(): void;
  /** Sends every socket a `disconnect` notice, such as `refresh_requested` or `link_disabled`. */
  disconnect(reason: string): void;
  /** Like `failNext`, for one method. */
  failMethod(method: string, ...faults: SlackFault[]): void;
}

export async function startSlack(options: SlackOptions = {}): Promise<SlackEmulator> {
  const watch = new Watch();
  const workspace = new Workspace();
  const seen = new Map<string, SeenMessage>();
  const loopback = await serveOnLoopback((exchange) => {
    api.handle(exchange);
    watch.changed();
  });
  const sockets = new Sockets(loopback.server, watch);

  function show(chat: Chat, message: Message, { text, buttons, pinged, files }: Content): void {
    const before = seen.get(message.ts);
    seen.set(message.ts, {
      id: message.ts,
      place: before?.place ?? placeIn(chat, message.thread_ts),
      text,
      buttons: buttons.map((button) => button.text?.text ?? ""),
      revisions: [...(before?.revisions ?? []), text],
      pinged: pinged || (before?.pinged ?? false),
      ...(files && { files }),
    });
    watch.changed();
  }

  const backend: Backend = {
    workspace,
    scopes: SCOPES.filter((scope) => !options.missingScopes?.includes(scope)),
    pageSize: options.pageSize ?? 100,
    socketUrl: () => loopback.url.replace("http", "ws") + sockets.ticket(),
    uploadUrl: (id) => `${loopback.url}/upload/${id}`,
    describeFile(id) {
      const { name, mediaType: mimetype, bytes, voice } = workspace.files.get(id) ?? {};
      return {
        id,
        name,
        mimetype,
        size: bytes?.length,
        ...(voice && { subtype: "slack_audio", duration_ms: voice.durationMs }),
        url_private: `${loopback.url}/files/${id}`,
      };
    },
    posted(chat, message, content) {
      show(chat, message, content);
      people.announce(chat, message.ts, { ...message, channel_type: chat.kind });
      people.countReply(chat, message);
    },
    update(chat, message, fields, content) {
      show(chat, message, content);
      people.change(chat, message, fields, true);
    },
    reacted: (chat, message, emoji) => people.react(chat, message, emoji, BOT.user),
    remove(chat, ts) {
      const own = seen.get(ts);
      if (own) seen.set(ts, { ...own, deleted: true });
      people.remove(chat, ts);
      watch.changed();
    },
  };
  const downloads = new Downloads(watch);
  const stalledUploads = new StalledUploads(watch);
  const api = new WebApi(backend, downloads, stalledUploads);
  if (options.rateLimits) api.limits = RATE_LIMITS;
  const people = new People(backend, sockets);
  people.messageEvents = options.messageEvents ?? true;

  function user(n: number): string {
    const id = `U${String(n).padStart(8, "0")}`;
    workspace.names.set(id, `Person ${n}`);
    return id;
  }

  return {
    settings: { ...TOKENS, apiRoot: `${loopback.url}/api/` },
    calls: api.calls,
    refused: api.refused,
    rateLimited: api.rateLimited,
    get stalledDownloads() {
      return downloads.stalled;
    },
    get connections() {
      return sockets.open;
    },
    get totalConnections() {
      return sockets.total;
    },
    user,
    botUser(n) {
      workspace.bots.add(user(n));
      return user(n);
    },
    direct: (id) => placeIn(workspace.open(`D${id.slice(1)}`, "im")),
    group({ kind = "channel", joined = true, name } = {}) {
      const id = `${kind === "im" ? "D" : "C"}9${String(workspace.chats.size).padStart(7, "0")}`;
      return placeIn(Object.assign(workspace.open(id, kind, joined), { name }));
    },
    restrict(place, restriction) {
      workspace.chat(place.chatId).restriction = restriction;
    },
    enforceRateLimits(changes) {
      api.limits = { ...RATE_LIMITS, ...changes };
    },
    stallDownloads: (on = true) => downloads.stall(on),
    stallUploads: (on = true) => stalledUploads.stall(on),
    stalledUploads: () => stalledUploads.count,
    holdScans: (on = true) => api.uploads.holdScans(on),
    async chooseFromMenu(place, id, label, from) {
      const callbackId = SHORTCUTS[label];
      if (!callbackId) throw new Error(`A message's menu has no entry "${label}"`);
      return people.shortcut(place, id, callbackId, from, loopback.url);
    },
    async thread(place) {
      const threadId = people.say({ place, from: user(1), text: "A new subject" });
      return { ...place, threadId };
    },
    say: async (utterance) => people.say(utterance),
    write: (place, fields) => people.write(place, fields),
    press: async (message, label, from) => people.press(message, label, from),
    command: async (place, from, text) => people.command(place, from, text),
    commandResponse: (id) => (api.responses.get(id) ?? sockets.responses.get(id))?.text,
    remove: (place, id) => backend.remove(workspace.chat(place.chatId), id),
    edit: async (place, id, text, { mention } = {}) => people.edit(place, id, text, mention),
    delete: async (place, id) => backend.remove(workspace.chat(place.chatId), id),
    pin: (place, id) =>
      people.change(workspace.chat(place.chatId), workspace.message(place, id), {
        pinned_to: [place.chatId],
      }),
    react: async (place, id, emoji, from) =>
      people.react(workspace.chat(place.chatId), workspace.message(place, id), emoji, from),
    reactions: () => [...workspace.reactions],
    messages: () => [...seen.values()],
    until: (check) => watch.until(check),
    acknowledged: (id) => sockets.acknowledged(id),
    duplicateNext() {
      people.duplicate = true;
    },
    dropConnections: () => sockets.drop(),
    disconnect: (reason) => sockets.broadcast(JSON.stringify({ type: "disconnect", reason })),
    failNext: (...faults) => api.fail(WRITES, faults),
    failMethod: (method, ...faults) => api.fail(method, faults),
    close: () => loopback.close(),
  };
}
