/** What the emulated Discord holds: one bot, one server, and their channels and messages. */
import type { Place } from "@forkline/sdk";
import { type SeenFile, type SeenMessage, type SeenReaction, Watch } from "@forkline/testkit";

export const TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAx.emulated.discord-bot-token";
export const BOT_ID = "100000000000000001";
export const BOT_ROLE_ID = "100000000000000002";
export const APPLICATION_ID = "100000000000000003";
export const OTHER_ROLE_ID = "100000000000000005";
const CUSTOM_EMOJI_ID = "100000000000000006";
export const GUILD_ID = "100000000000000004";

export const ROOM_TYPES = { text: 0, dm: 1, voice: 2, announcement: 5, thread: 11, forum: 15 };
/** The permissions of the bot's role, by the number of their bit. */
const PERMISSION_BITS = {
  AddReactions: 6n,
  ViewChannel: 10n,
  SendMessages: 11n,
  AttachFiles: 15n,
  ReadMessageHistory: 16n,
  CreatePublicThreads: 35n,
  SendMessagesInThreads: 38n,
  SendVoiceMessages: 46n,
};
export type OptionalPermission = "AddReactions" | "AttachFiles" | "SendVoiceMessages";
const HAS_THREAD = 1 << 5;
const EPOCH = 1_420_070_400_000n;

export interface User {
  id: string;
  username: string;
  global_name: string | null;
  bot?: boolean;
}

export interface Row {
  type: number;
  components: { type: number; style: number; label?: string; custom_id?: string }[];
}

/** A message, in the form that the API gives. */
export interface Message {
  id: string;
  channel_id: string;
  type: number;
  author: User;
  content: string;
  mentions: User[];
  mention_roles: string[];
  attachments: object[];
  embeds: object[];
  components: Row[];
  edited_timestamp: string | null;
  pinned?: boolean;
  flags?: number;
  message_reference?: { type?: number; message_id: string; channel_id: string };
  message_snapshots?: object[];
  sticker_items?: object[];
}

export interface Room {
  id: string;
  type: number;
  name: string;
  parentId?: string;
  archived?: boolean;
  ownerId?: string;
  flags?: number;
  /** Oldest first. */
  messages: Map<string, Message>;
}

export function userOf(id: string): User {
  if (id === BOT_ID) return { id, username: "forkline", global_name: null, bot: true };
  const n = Number(id.slice(-6));
  return { id, username: `user${n}`, global_name: `User ${n}` };
}

export function placeOf({ id, type, parentId }: Room): Place {
  if (parentId) return { chatId: parentId, threadId: id, chatType: "channel" };
  return { chatId: id, chatType: type === ROOM_TYPES.dm ? "direct" : "channel" };
}

export function guildOf(room: Room): { guild_id?: string } {
  return room.type === ROOM_TYPES.dm ? {} : { guild_id: GUILD_ID };
}

export function roomJson(room: Room): object {
  const { id, type, name, flags, parentId = null, ownerId } = room;
  const ids = [...room.messages.keys()];
  // A forum post's first message has the post's id, and is not counted.
  const thread = parentId && {
    owner_id: ownerId,
    message_count: ids.filter((each) => each !== id).length,
  };
  const last_message_id = ids.at(-1) ?? null;
  return {
    id,
    type,
    name,
    flags,
    parent_id: parentId,
    last_message_id,
    ...thread,
    ...guildOf(room),
  };
}

/** Discord finds no mentions in code. */
export function mentionsIn(content: string): { users: string[]; roles: string[]; all: boolean } {
  const prose = content.replace(/```[\s\S]*?```|`[^`]*`/g, "");
  const ids = (pattern: RegExp): string[] => [...prose.matchAll(pattern)].map(([, id = ""]) => id);
  return {
    users: ids(/<@!?(\d+)>/g),
    roles: ids(/<@&(\d+)>/g),
    all: /@(everyone|here)/.test(prose),
  };
}

export class World {
  readonly watch = new Watch();
  readonly #directs = new Map<string, Room>();
  readonly rooms = new Map<string, Room>();
  /** The bot's messages, by id. */
  readonly seen = new Map<string, SeenMessage>();
  /** The bot's reactions, oldest first. */
  readonly reactions: SeenReaction[] = [];
  /** The roles of people in the server, by user id. `null` for someone who has left. */
  readonly roles = new Map<string, string[] | null>();
  readonly files = new Map<string, Uint8Array>();
  readonly nonces = new Map<string, { message: Message; at: number }>();
  /** Interactions by id, with their answer once they have one, and what was sent after it. */
  readonly interactions = new Map<
    string,
    { token: string; at: number; room: Room; answer?: object; followUps: object[] }
  >();
  /** Where the server is, for the addresses of files. */
  origin = "";
  missingPermissions: string[] = [];
  commands: { name: string; type?: number; options?: { name: string }[] }[] = [];
  /** How far Discord's clock is ahead of this machine's. */
  clockOffsetMs = 0;
  dispatch: (name: string, data: object) => void = () => {};
  #lastId = 0n;
  #lastEditAt = 0;

  now(): number {
    return Date.now() + this.clockOffsetMs;
  }

  /** The bot's permissions in the server. */
  permissions(): string {
    const granted = Object.entries(PERMISSION_BITS).filter(
      ([name]) => !this.missingPermissions.includes(name),
    );
    return String(granted.reduce((all, [, bit]) => all | (1n << bit), 0n));
  }

  /** Gives the file as a message lists it. */
  storeFile(room: Room, { name, mediaType, bytes }: Omit<SeenFile, "shownAs">): object {
    const id = this.nextId();
    const path = `/attachments/${room.id}/${id}/${encodeURIComponent(name)}`;
    this.files.set(path, bytes);
    return {
      id,
      url: this.origin + path,
      filename: name,
      content_type: mediaType,
      size: bytes.length,
    };
  }

  nextId(): string {
    const id = (BigInt(this.now()) - EPOCH) << 22n;
    this.#lastId = id > this.#lastId ? id : this.#lastId + 1n;
    return String(this.#lastId);
  }

  roomAt(place: Place): Room {
    const room = this.rooms.get(place.threadId ?? place.chatId);
    if (!room) throw new Error(`No such place: ${JSON.stringify(place)}`);
    return room;
  }

  directRoom(user: string): Room {
    const room = this.#directs.get(user) ?? this.addRoom({ type: ROOM_TYPES.dm, name: "dm" });
    this.#directs.set(user, room);
    return room;
  }

  addRoom(fields: Omit<Room, "id" | "messages">, id = this.nextId()): Room {
    const room = { ...fields, id, messages: new Map() };
    this.rooms.set(id, room);
    if (room.type !== ROOM_TYPES.dm) {
      this.dispatch(room.parentId ? "THREAD_CREATE" : "CHANNEL_CREATE", roomJson(room));
    }
    this.watch.changed();
    return room;
  }

  /** A thread under a message takes its id, and starts with an empty pointer to it. */
  addThread(parent: Room, name: string, root?: Message): Room {
    const thread = this.addRoom({ type: ROOM_TYPES.thread, name, parentId: parent.id }, root?.id);
    if (root) {
      this.update(parent, root, { flags: (root.flags ?? 0) | HAS_THREAD });
      const message_reference = { message_id: root.id, channel_id: parent.id };
      this.announce(
        thread,
        this.addMessage(thread, root.author.id, { type: 21, message_reference }),
      );
    }
    return thread;
  }

  addMessage(room: Room, authorId: string, fields: Partial<Message>): Message {
    const { users, roles } = mentionsIn(fields.content ?? "");
    const message: Message = {
      id: this.nextId(),
      channel_id: room.id,
      type: 0,
      author: userOf(authorId),
      content: "",
      mentions: users.map(userOf),
      mention_roles: roles,
      attachments: [],
      embeds: [],
      components: [],
      edited_timestamp: null,
      ...fields,
    };
    room.messages.set(message.id, message);
    room.archived = false;
    return message;
  }

  announce(room: Room, message: Message, extra: object = {}): void {
    this.dispatch("MESSAGE_CREATE", { ...this.#eventJson(room, message), ...extra });
  }

  member(userId: string): { user: User; roles: string[] } {
    return { user: userOf(userId), roles: this.roles.get(userId) ?? [] };
  }

  /** An event in a server has its author's roles, which history lacks. */
  #eventJson(room: Room, message: Message): object {
    const { roles } = this.member(message.author.id);
    const inServer = room.type !== ROOM_TYPES.dm && { ...guildOf(room), member: { roles } };
    return { ...this.messageJson(message), ...inServer };
  }

  /** Any change to a message is announced with the whole message, whoever or whatever made it. */
  update(room: Room, message: Message, fields: Partial<Message>): void {
    Object.assign(message, fields);
    this.dispatch("MESSAGE_UPDATE", this.#eventJson(room, message));
  }

  /** An update by the message's author. Each has a later time than the one before. */
  edit(room: Room, message: Message, fields: Partial<Message> & { content: string }): void {
    const { users, roles } = mentionsIn(fields.content);
    this.#lastEditAt = Math.max(this.#lastEditAt + 1, this.now());
    this.update(room, message, {
      ...fields,
      mentions: users.map(userOf),
      mention_roles: roles,
      edited_timestamp: new Date(this.#lastEditAt).toISOString().replace("Z", "000+00:00"),
    });
  }

  /** `:name:` stands for one of the server's own emoji. */
  announceReaction(room: Room, message: Message, emoji: string, userId: string): void {
    const custom = /^:(\w+):$/.exec(emoji)?.[1];
    this.dispatch("MESSAGE_REACTION_ADD", {
      user_id: userId,
      channel_id: room.id,
      message_id: message.id,
      message_author_id: message.author.id,
      emoji: custom ? { id: CUSTOM_EMOJI_ID, name: custom } : { id: null, name: emoji },
      ...(room.type !== ROOM_TYPES.dm && { ...guildOf(room), member: this.member(userId) }),
    });
  }

  /** Discord sends the bot its own ephemeral answer, with no server even where there is one. */
  announceEphemeral(room: Room, content = ""): void {
    const message = this.addMessage(room, BOT_ID, { content, type: 20 });
    room.messages.delete(message.id);
    this.dispatch("MESSAGE_CREATE", { ...message, flags: 64 });
  }

  messageJson(message: Message): object {
    const { type, message_reference: target } = message;
    if (!target || (type !== 19 && type !== 21)) return message;
    const referenced = this.rooms.get(target.channel_id)?.messages.get(target.message_id);
    return { ...message, referenced_message: referenced ?? null };
  }

  /** Several messages go in one bulk deletion. */
  removeMessages(room: Room, ...ids: string[]): void {
    for (const id of ids) {
      room.messages.delete(id);
      const seen = this.seen.get(id);
      if (seen) seen.deleted = true;
    }
    const where = { channel_id: room.id, ...guildOf(room) };
    if (ids.length > 1) this.dispatch("MESSAGE_DELETE_BULK", { ids, ...where });
    else this.dispatch("MESSAGE_DELETE", { id: ids[0], ...where });
    this.watch.changed();
  }
}
