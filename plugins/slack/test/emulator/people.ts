import { randomUUID } from "node:crypto";
import type { Place } from "@forkline/sdk";
import type { SeenMessage, Utterance } from "@forkline/testkit";
import { slackNameOf } from "../../src/emoji.ts";
import { readContent } from "./content.ts";
import type { Backend } from "./methods.ts";
import type { Sockets } from "./sockets.ts";
import { BOT, type Chat, type Message, TEAM } from "./workspace.ts";

const escapeText = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const markupOf = (text: string, mention = false): string =>
  (mention ? `<@${BOT.user}> ` : "") + escapeText(text);

/** What people do in the workspace, and the envelopes that it makes. */
export class People {
  /** Whether what a person does next is delivered twice. */
  duplicate = false;
  /** Whether the app is subscribed to `message` events. */
  messageEvents = true;
  readonly #backend: Backend;
  readonly #sockets: Sockets;
  #mentions = 0;

  constructor(backend: Backend, sockets: Sockets) {
    this.#backend = backend;
    this.#sockets = sockets;
  }

  say({ place, from, text, mention, replyTo, files = [] }: Utterance): string {
    const { workspace } = this.#backend;
    const target = workspace.chat(place.chatId).messages.get(replyTo ?? "");
    const uploads = files.map((file) => {
      const id = `F${workspace.files.size + 1}`;
      workspace.files.set(id, file);
      return this.#backend.describeFile(id);
    });
    return this.write(place, {
      user: from,
      text: markupOf(text, mention),
      thread_ts: place.threadId ?? target?.thread_ts ?? replyTo,
      ...(uploads.length > 0 && { subtype: "file_share", files: uploads }),
    });
  }

  /** Outside a DM a mention comes twice, and the two copies take turns at being first. One lacks the files. */
  write(place: Place, fields: Partial<Message>): string {
    const { workspace } = this.#backend;
    const chat = workspace.chat(place.chatId);
    const message = workspace.add(chat, { thread_ts: place.threadId, ...fields });
    this.#announceWritten(chat, message, { ...message, channel_type: chat.kind });
    this.countReply(chat, message);
    return message.ts;
  }

  edit(place: Place, ts: string, text: string, mention?: boolean): void {
    const { workspace } = this.#backend;
    const chat = workspace.chat(place.chatId);
    const message = workspace.message(place, ts);
    const event = this.#change(
      chat,
      message,
      { text: markupOf(text, mention), blocks: undefined },
      true,
    );
    this.#announceWritten(chat, message, event);
  }

  /** Changes a message and says so. Only a change `byAuthor` marks it as edited. */
  change(chat: Chat, message: Message, fields: Partial<Message>, byAuthor = false): void {
    const event = this.#change(chat, message, fields, byAuthor);
    if (this.messageEvents) this.announce(chat, event.ts, event);
  }

  /** A reply changes its root's count of replies. */
  countReply(chat: Chat, { ts, thread_ts: rootTs = ts }: Message): void {
    const root = chat.messages.get(rootTs);
    if (root && rootTs !== ts) this.change(chat, root, {});
  }

  remove(chat: Chat, ts: string): void {
    const before = chat.messages.get(ts);
    this.#backend.workspace.remove(chat, ts);
    const tombstone = chat.messages.get(ts);
    const change = tombstone
      ? { subtype: "message_changed", message: tombstone }
      : { subtype: "message_deleted", deleted_ts: ts };
    const event = { ...this.#hiddenEvent(chat), ...change, previous_message: before };
    if (this.messageEvents) this.announce(chat, event.ts, event);
  }

  /** `:name:` is sent as that name, whether Slack's or the workspace's own. */
  react(chat: Chat, message: Message, emoji: string, from: string): void {
    if (!this.#backend.scopes.includes("reactions:read")) return;
    const event = {
      type: "reaction_added",
      channel: undefined,
      user: from,
      reaction: slackNameOf(emoji),
      item: { type: "message", channel: chat.id, ts: message.ts },
      item_user: message.user,
      event_ts: this.#backend.workspace.nextTs(),
    };
    this.#act(() => this.announce(chat, event.event_ts, event));
  }

  #change(chat: Chat, message: Message, fields: Partial<Message>, byAuthor: boolean) {
    const before = { ...message };
    const event = this.#hiddenEvent(chat, byAuthor ? 1000 : 1);
    // Slack notes the time of an edit in whole seconds.
    const edited = { user: message.user, ts: event.ts.replace(/\d+$/, "000000") };
    Object.assign(message, fields, byAuthor && { edited });
    return {
      ...event,
      subtype: "message_changed",
      message: { ...message },
      previous_message: before,
    };
  }

  #hiddenEvent(chat: Chat, leastStepMicros?: number) {
    const ts = this.#backend.workspace.nextTs(leastStepMicros);
    return { type: "message", hidden: true, ts, event_ts: ts, channel_type: chat.kind };
  }

  #announceWritten(chat: Chat, message: Message, messageEvent: object): void {
    const events = this.messageEvents ? [messageEvent] : [];
    if (chat.kind !== "im" && message.text.includes(`<@${BOT.user}>`)) {
      events.splice(++this.#mentions % 2, 0, { ...message, files: undefined, type: "app_mention" });
    }
    this.#act(() => {
      for (const event of events) this.announce(chat, message.ts, event);
    });
    // Slack adds a link's preview in a change of its own.
    const url = /https?:\/\/[^\s|>]+/.exec(message.text)?.[0];
    if (url && !message.attachments)
      this.change(chat, message, { attachments: [{ from_url: url }] });
  }

  announce(chat: Chat, subject: string, event: object): void {
    if (!chat.joined) return;
    const payload = {
      type: "event_callback",
      team_id: TEAM,
      event_id: `Ev${randomUUID()}`,
      event_time: Math.floor(Date.now() / 1000),
      event: { channel: chat.id, ...event },
    };
    this.#sockets.deliver({ subject, type: "events_api", payload });
  }

  press({ id, place }: SeenMessage, label: string, from: string): void {
    const { workspace } = this.#backend;
    const chat = workspace.chat(place.chatId);
    const message = chat.messages.get(id);
    const buttons = message ? readContent({ text: "-" }, message.blocks).buttons : [];
    const button = buttons.find(({ text }) => text?.text === label);
    if (!button) throw new Error(`Message ${id} has no button "${label}"`);
    const subject = randomUUID();
    const payload = {
      type: "block_actions",
      trigger_id: subject,
      team: { id: TEAM },
      user: { id: from, username: from.toLowerCase(), team_id: TEAM },
      channel: { id: chat.id, name: nameOf(chat) },
      container: {
        type: "message",
        channel_id: chat.id,
        message_ts: id,
        thread_ts: message?.thread_ts,
      },
      message,
      actions: [{ ...button, block_id: "b1", action_ts: workspace.nextTs() }],
    };
    this.#act(() => this.#sockets.deliver({ subject, type: "interactive", payload }));
  }

  shortcut(place: Place, ts: string, callbackId: string, from: string, origin: string): string {
    const { workspace } = this.#backend;
    const subject = randomUUID();
    const payload = {
      type: "message_action",
      callback_id: callbackId,
      trigger_id: subject,
      response_url: `${origin}/respond/${subject}`,
      team: { id: TEAM },
      user: { id: from, username: from.toLowerCase(), team_id: TEAM },
      channel: { id: place.chatId, name: nameOf(workspace.chat(place.chatId)) },
      message_ts: ts,
      message: workspace.message(place, ts),
    };
    this.#act(() => this.#sockets.deliver({ subject, type: "interactive", payload }));
    return subject;
  }

  command(place: Place, from: string, text: string): string {
    if (place.threadId) throw new Error("Slack allows no slash command in a thread");
    const subject = randomUUID();
    const payload = {
      command: "/forkline",
      // Slack passes a channel that was picked from its list as markup.
      text: escapeText(text).replace(/&lt;(#\w+\|)&gt;/g, "<$1>"),
      trigger_id: subject,
      team_id: TEAM,
      user_id: from,
      user_name: from.toLowerCase(),
      channel_id: place.chatId,
      channel_name: nameOf(this.#backend.workspace.chat(place.chatId)),
    };
    this.#act(() => this.#sockets.deliver({ subject, type: "slash_commands", payload }));
    return subject;
  }

  #act(deliver: () => void): void {
    deliver();
    if (this.duplicate) deliver();
    this.duplicate = false;
  }
}

function nameOf({ id, kind }: Chat): string {
  const names = { im: "directmessage", mpim: "mpdm-a--b-1", group: "privategroup" };
  return kind === "channel" ? id.toLowerCase() : names[kind];
}
