import type { Place } from "@forkline/sdk";
import {
  type APIRole,
  type APIUser,
  ChannelFlags,
  ChannelType,
  GatewayDispatchEvents,
  type GatewayDispatchPayload,
  MessageFlags,
  Routes,
} from "discord.js";
import { LRUCache } from "lru-cache";
import type { Api } from "./api.ts";
import { ignoreUnreachable } from "./errors.ts";
import { idsIn, type Names } from "./markup.ts";

/** A Discord channel of any kind: a DM, a server channel or a thread. */
export interface Room {
  id: string;
  type: ChannelType;
  guild_id?: string;
  name?: string | null;
  /** For a thread, its channel. For a channel, its category. */
  parent_id?: string | null;
  flags?: number;
  /** Not cached, because no event keeps it up to date. */
  last_message_id?: string | null;
}

/** Caps the calls for a message that mentions many channels. */
const MAX_CHANNEL_LOOKUPS = 10;

const THREADS = [
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
  ChannelType.AnnouncementThread,
];

export function placeOf({ id, type, parent_id }: Room): Place {
  if (type === ChannelType.DM) return { chatId: id, chatType: "direct" };
  if (THREADS.includes(type) && parent_id) {
    const isPrivate = type === ChannelType.PrivateThread;
    return {
      chatId: parent_id,
      threadId: id,
      chatType: "channel",
      ...(isPrivate && { isPrivate }),
    };
  }
  return { chatId: id, chatType: "channel" };
}

/** Whether the room's messages can have threads under them. */
export function hasThreads({ type }: Room): boolean {
  return type === ChannelType.GuildText || type === ChannelType.GuildAnnouncement;
}

/** Whether the room holds only posts, which are threads, and no messages of its own. */
export function isForum({ type }: Room): boolean {
  return type === ChannelType.GuildForum || type === ChannelType.GuildMedia;
}

const isEphemeral = ({ flags = 0 }: { flags?: number }): boolean =>
  (flags & MessageFlags.Ephemeral) !== 0;

/** The plugin's only cache of Discord's state. Events fill it, and a miss is fetched. */
export class Directory {
  readonly #api: Api;
  readonly #rooms = new LRUCache<string, Room>({ max: 5000 });
  readonly #roles = new LRUCache<string, Pick<APIRole, "id" | "name" | "tags">[]>({ max: 500 });
  readonly #users = new LRUCache<string, APIUser>({ max: 500, ttl: 3_600_000 });
  #selfId: string | undefined;

  constructor(api: Api) {
    this.#api = api;
  }

  async selfId(): Promise<string> {
    this.#selfId ??= (await this.#api.get<APIUser>(Routes.user())).id;
    return this.#selfId;
  }

  async user(id: string): Promise<APIUser> {
    const user = this.#users.get(id) ?? (await this.#api.get<APIUser>(Routes.user(id)));
    this.#users.set(id, user, { noUpdateTTL: true });
    return user;
  }

  /** Looks up the roles and channels that a text mentions. */
  async namesIn(markup: string, guildId: string | undefined): Promise<Names> {
    const userId = await this.selfId();
    const roles = guildId && idsIn(markup, "@&").length > 0 ? await this.#rolesOf(guildId) : [];
    const byId = new Map(roles.map(({ id, name }) => [id, name.replace(/^@/, "")]));
    const lookups = idsIn(markup, "#")
      .slice(0, MAX_CHANNEL_LOOKUPS)
      .map(async (id) => {
        // A name is not worth failing the message for.
        const room = await this.room(id).catch(() => undefined);
        const isHidden = (room?.flags ?? 0) & ChannelFlags.ChannelObfuscated;
        if (room?.name && !isHidden) byId.set(id, room.name);
      });
    await Promise.all(lookups);
    // Discord makes a role with the bot's name, and people often mention that in place of the bot.
    const roleId = roles.find((role) => role.tags?.bot_id === userId)?.id;
    return { self: { userId, roleId }, byId };
  }

  async #rolesOf(guildId: string): Promise<Pick<APIRole, "id" | "name" | "tags">[]> {
    const roles =
      this.#roles.get(guildId) ??
      (await this.#api.get<APIRole[]>(Routes.guildRoles(guildId)).catch(ignoreUnreachable));
    this.#roles.set(guildId, roles);
    return roles ?? [];
  }

  async room(id: string): Promise<Room> {
    return this.remember(this.#rooms.get(id) ?? (await this.#api.get<Room>(Routes.channel(id))));
  }

  /** The name of the room or, for a thread, of its channel. A title is not worth failing a message for. */
  async chatTitle(room: Room): Promise<string | undefined> {
    const { chatId, chatType } = placeOf(room);
    if (chatType === "direct") return undefined;
    return (await this.room(chatId).catch(() => undefined))?.name ?? undefined;
  }

  remember({ id, type, guild_id, name, parent_id, flags }: Room): Room {
    const room = { id, type, guild_id, name, parent_id, flags };
    this.#rooms.set(id, room);
    return room;
  }

  /** Updates the cache from an event, so that a message seldom waits for a look-up. */
  observe(event: GatewayDispatchPayload): void {
    switch (event.t) {
      case GatewayDispatchEvents.GuildCreate:
        this.#roles.delete(event.d.id);
        // A server in an outage comes with no lists.
        for (const room of [...(event.d.channels ?? []), ...(event.d.threads ?? [])]) {
          this.remember({ ...room, guild_id: event.d.id });
        }
        break;
      case GatewayDispatchEvents.GuildRoleCreate:
      case GatewayDispatchEvents.GuildRoleUpdate:
        this.#roles.delete(event.d.guild_id);
        break;
      case GatewayDispatchEvents.ChannelCreate:
      case GatewayDispatchEvents.ChannelUpdate:
      case GatewayDispatchEvents.ThreadCreate:
      case GatewayDispatchEvents.ThreadUpdate:
        this.remember(event.d);
        break;
      case GatewayDispatchEvents.MessageCreate:
        // An ephemeral message comes with no server either, wherever it was shown.
        if (event.d.guild_id || isEphemeral(event.d) || this.#rooms.has(event.d.channel_id)) break;
        this.remember({ id: event.d.channel_id, type: ChannelType.DM });
        break;
    }
  }
}
