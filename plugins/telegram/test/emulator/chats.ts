import type { Place } from "@forkline/sdk";
import type { SeenMessage, SeenReaction } from "@forkline/testkit";
import type { Chat, Message, User } from "grammy/types";

export const TOKEN = "7000000001:AAEmulatorTokenOnly_0123456789abcdefg";
export const BOT = {
  id: 7000000001,
  is_bot: true,
  first_name: "Forkline",
  username: "forkline_bot",
} satisfies User;

export interface Options {
  /** Direct chats can have topics. Default: false. */
  privateTopics?: boolean;
  usersOpenTopics?: boolean;
  /** In groups the bot gets only commands and replies to itself. Default: false. */
  privacyMode?: boolean;
  /** The bot is an admin of each group, and so is told of reactions there. Default: true. */
  admin?: boolean;
  /** People's privacy settings refuse voice messages. Default: false. */
  refuseVoice?: boolean;
  /** Each chat counts its own messages, so that ids collide. Default: one count for all. */
  idsPerChat?: boolean;
  /** Whether `calls` is filled. Default: true. */
  recordCalls?: boolean;
  /** The address of a webhook that someone has set; polling then gives 409. */
  webhook?: string;
}

/** A `forum` is a supergroup with topics. */
export type GroupKind = "forum" | "supergroup" | "basic";

export interface Room {
  chat: Chat;
  lastId: number;
  messages: Map<number, { message: Message; seen?: SeenMessage }>;
  /** Each topic's opener, by the topic's id. */
  topics: Map<number, Message>;
  movedTo?: number;
}

export function person(id: string): User {
  return { id: Number(id), is_bot: false, first_name: `Person ${Number(id) - 1000}` };
}

/** The chats, and all that is in them. */
export class World {
  readonly options: Options;
  readonly seen: SeenMessage[] = [];
  readonly reactions: SeenReaction[] = [];
  readonly files = new Map<string, Uint8Array>();
  /** Presses that the bot has not answered. */
  readonly queries = new Set<string>();
  readonly #rooms = new Map<string, Room>();
  #lastId = 1;
  #groups = 0;

  constructor(options: Options) {
    this.options = options;
  }

  /** Every test person has a direct chat with the bot from the start. */
  find(chatId: string): Room | undefined {
    const room = this.#rooms.get(chatId);
    if (room || !/^[1-9]\d{3,}$/.test(chatId)) return room;
    const { id, first_name } = person(chatId);
    return this.#add({ id, type: "private", first_name });
  }

  room({ chatId }: Place): Room {
    const room = this.find(chatId);
    if (!room) throw new Error(`The emulator has no chat ${chatId}`);
    return room;
  }

  addGroup(kind: GroupKind): Room {
    const title = `Group ${++this.#groups}`;
    if (kind === "basic") return this.#add({ id: -4000000 - this.#groups, type: "group", title });
    const id = -1001234500000 - this.#groups;
    return this.#add({ id, type: "supergroup", title, is_forum: kind === "forum" || undefined });
  }

  hasTopics({ chat }: Room): boolean {
    return Boolean(chat.type === "private" ? this.options.privateTopics : chat.is_forum);
  }

  addTopic(room: Room, from: User, name: string): Message {
    const opener = this.post(room, from, { forum_topic_created: { name, icon_color: 0x6fb9f0 } });
    Object.assign(opener, { message_thread_id: opener.message_id, is_topic_message: true });
    room.topics.set(opener.message_id, opener);
    return opener;
  }

  /** Adds a message, with the thread and reply fields that Telegram would give it. */
  post(room: Room, from: User, content: Partial<Message>, topic?: number, to?: Message): Message {
    const message: Message = {
      message_id: this.options.idsPerChat ? ++room.lastId : ++this.#lastId,
      date: Math.floor(Date.now() / 1000),
      chat: room.chat,
      from,
      ...content,
    };
    const target = to ?? (topic ? room.topics.get(topic) : undefined);
    if (target) message.reply_to_message = { ...target, reply_to_message: undefined };
    if (topic) Object.assign(message, { message_thread_id: topic, is_topic_message: true });
    else if (to && room.chat.type === "supergroup") {
      message.message_thread_id = to.message_thread_id ?? to.message_id;
    }
    room.messages.set(message.message_id, { message });
    return message;
  }

  remove(room: Room, id: number): boolean {
    const seen = room.messages.get(id)?.seen;
    if (seen) seen.deleted = true;
    return room.messages.delete(id);
  }

  #add(chat: Chat): Room {
    const room = { chat, lastId: 1, messages: new Map(), topics: new Map() };
    this.#rooms.set(String(chat.id), room);
    return room;
  }
}

export function placeIn({ chat }: Room, topic?: number): Place {
  return {
    chatId: String(chat.id),
    chatType: chat.type === "private" ? "direct" : "group",
    ...(topic ? { threadId: String(topic) } : {}),
  };
}

export function topicOf(message: Message): number | undefined {
  return message.is_topic_message ? message.message_thread_id : undefined;
}
