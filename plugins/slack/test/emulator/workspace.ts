import type { ChatType, Place } from "@forkline/sdk";
import type { SeenReaction, Utterance } from "@forkline/testkit";

export const BOT = { user: "U0FORKLINE", bot_id: "B0FORKLINE" };
export const TEAM = "T0EXAMPLE";

/** Slack's `channel_type`. `group` is a private channel, and `mpim` a group DM. */
export type Kind = "im" | "mpim" | "channel" | "group";

/** A message as Slack's history gives it. */
export interface Message {
  type: "message";
  ts: string;
  text: string;
  thread_ts?: string;
  user?: string;
  bot_id?: string;
  subtype?: string;
  edited?: { user?: string; ts: string };
  metadata?: unknown;
  blocks?: unknown;
  [field: string]: unknown;
}

/** A lasting setting of a chat, named by the error that Slack answers a post with. */
export type Restriction =
  | "is_archived"
  | "restricted_action_read_only_channel"
  | "restricted_action_thread_only_channel"
  | "restricted_action_non_threadable_channel"
  | "restricted_action_thread_locked";

export interface Chat {
  id: string;
  name?: string;
  restriction?: Restriction;
  kind: Kind;
  /** Whether the bot is in it. */
  joined: boolean;
  /** By `ts`, oldest first. */
  messages: Map<string, Message>;
}

const CHAT_TYPES: Record<Kind, ChatType> = {
  im: "direct",
  mpim: "group",
  channel: "channel",
  group: "channel",
};

export function placeIn(chat: Chat, threadId?: string): Place {
  return { chatId: chat.id, chatType: CHAT_TYPES[chat.kind], ...(threadId && { threadId }) };
}

/** The chats of one workspace and what is written in them. */
export class Workspace {
  readonly chats = new Map<string, Chat>();
  readonly names = new Map([[BOT.user, "forkline"]]);
  /** The users that are bots. */
  readonly bots = new Set([BOT.user]);
  readonly files = new Map<string, NonNullable<Utterance["files"]>[number]>();
  /** The bot's reactions, oldest first. */
  readonly reactions: SeenReaction[] = [];
  #micros = 0;

  /** Unique in the whole workspace, and often ending in zeros that a float would drop. */
  nextTs(leastStepMicros = 1): string {
    this.#micros = Math.max(this.#micros + leastStepMicros, Date.now() * 1000);
    return String(this.#micros).replace(/\d{6}$/, ".$&");
  }

  open(id: string, kind: Kind, joined = true): Chat {
    const chat = this.chats.get(id) ?? { id, kind, joined, messages: new Map() };
    this.chats.set(id, chat);
    return chat;
  }

  chat(id: string): Chat {
    const chat = this.chats.get(id);
    if (!chat) throw new Error(`The emulator has no chat ${id}`);
    return chat;
  }

  message(place: Place, ts: string): Message {
    const message = this.chat(place.chatId).messages.get(ts);
    if (!message) throw new Error(`The emulator has no message ${ts}`);
    return message;
  }

  add(chat: Chat, fields: Partial<Message>): Message {
    const message: Message = { type: "message", ts: this.nextTs(), text: "", ...fields };
    chat.messages.set(message.ts, message);
    const root = chat.messages.get(message.thread_ts ?? "");
    if (root && root !== message) {
      root.thread_ts = root.ts;
      root.reply_count = Number(root.reply_count ?? 0) + 1;
      root.latest_reply = message.ts;
    }
    return message;
  }

  /** A root that has replies leaves a tombstone, and its thread lives on. */
  remove(chat: Chat, ts: string): void {
    if (chat.messages.get(ts)?.reply_count) {
      const { latest_reply } = chat.messages.get(ts) as Message;
      const tombstone = { subtype: "tombstone", user: "USLACKBOT", thread_ts: ts, latest_reply };
      chat.messages.set(ts, {
        type: "message",
        ts,
        text: "This message was deleted.",
        ...tombstone,
      });
    } else {
      chat.messages.delete(ts);
    }
  }
}
