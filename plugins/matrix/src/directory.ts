/** Who the assistant is, who is in each room, and which rooms are direct chats. */
import type { Place } from "@forkline/sdk";
import { LRUCache } from "lru-cache";
import { type Api, path } from "./api.ts";
import { failureOf, ignoreRefusal } from "./errors.ts";
import { type Content, MEMBER, type RoomEvent, recordOf, stringOf } from "./events.ts";

/** The log-in that the access token belongs to. */
export interface Login {
  userId: string;
  /** Left out for a token that an administrator made without a log-in. */
  deviceId?: string;
}

export interface Room {
  id: string;
  name?: string;
  /** Those who have joined or are invited. */
  members: Map<string, { name?: string; hasJoined: boolean }>;
  /** The content of the room's `m.room.encryption` state, if it is encrypted. */
  encryption?: Content;
  historyVisibility?: string;
  /** The person whose direct chat the room was made as. */
  peer?: string;
  /** True if the room has a peer, and nobody else but the assistant is in it or invited. */
  isDirect: boolean;
}

/** A message is direct only if the room's peer wrote it, because a direct chat shows private notes. */
export function placeIn(room: Room, sender?: string, threadId?: string): Place {
  const isDirect = room.isDirect && (sender === undefined || sender === room.peer);
  return {
    chatId: room.id,
    chatType: isDirect ? "direct" : "group",
    ...(threadId && { threadId }),
  };
}

const directRoomsPath = ({ userId }: Login): string => path`/user/${userId}/account_data/m.direct`;

export class Directory {
  readonly #api: Api;
  readonly #rooms = new LRUCache<string, Promise<Room>>({ max: 200 });
  #login: Login | undefined;
  #directWrites: Promise<unknown> = Promise.resolve();

  constructor(api: Api) {
    this.#api = api;
  }

  async login(signal?: AbortSignal): Promise<Login> {
    type Answer = { user_id: string; device_id?: string };
    if (this.#login) return this.#login;
    const { user_id, device_id } = await this.#api.get<Answer>("/account/whoami", { signal });
    if (!user_id) throw failureOf(new Response(), undefined);
    this.#login = { userId: user_id, deviceId: device_id };
    return this.#login;
  }

  room(roomId: string): Promise<Room> {
    const known = this.#rooms.get(roomId);
    if (known) return known;
    const room = this.#fetchRoom(roomId);
    this.#rooms.set(roomId, room);
    room.catch(() => this.forget(roomId));
    return room;
  }

  /** Call when a room's state has changed, or with no id when any may have. */
  forget(roomId?: string): void {
    if (roomId) this.#rooms.delete(roomId);
    else this.#rooms.clear();
  }

  /** Each person's direct rooms, oldest first. The homeserver keeps this list, as it does for apps. */
  async directRooms(): Promise<Map<string, string[]>> {
    const list = await this.#api.get(directRoomsPath(await this.login())).catch(ignoreRefusal);
    const entries = Object.entries(recordOf(list));
    return new Map(entries.map(([userId, rooms]) => [userId, Array.isArray(rooms) ? rooms : []]));
  }

  /** Writes take turns, because each replaces the whole list. */
  addDirectRoom(userId: string, roomId: string): Promise<void> {
    const written = this.#directWrites.then(async () => {
      const list = await this.directRooms();
      list.set(userId, [...new Set(list.get(userId)).add(roomId)]);
      await this.#api.put(directRoomsPath(await this.login()), Object.fromEntries(list));
      this.forget(roomId);
    });
    this.#directWrites = written.catch(() => {});
    return written;
  }

  async #fetchRoom(id: string): Promise<Room> {
    const [{ userId }, state, directRooms] = await Promise.all([
      this.login(),
      this.#api.get<RoomEvent[]>(path`/rooms/${id}/state`),
      this.directRooms(),
    ]);
    const members: Room["members"] = new Map();
    for (const { type, state_key = "", content } of state) {
      const hasJoined = content.membership === "join";
      if (type !== MEMBER || !(hasJoined || content.membership === "invite")) continue;
      members.set(state_key, { name: stringOf(content.displayname), hasJoined });
    }
    const contentOf = (type: string): Content | undefined =>
      state.find((event) => event.type === type && event.state_key === "")?.content;
    const peer = [...directRooms].find(([, rooms]) => rooms.includes(id))?.[0];
    return {
      id,
      name: stringOf(contentOf("m.room.name")?.name),
      members,
      encryption: contentOf("m.room.encryption"),
      historyVisibility: stringOf(contentOf("m.room.history_visibility")?.history_visibility),
      peer,
      isDirect:
        peer !== undefined && [...members.keys()].every((it) => it === userId || it === peer),
    };
  }
}
