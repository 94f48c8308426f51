import type { Place } from "@forkline/sdk";
import {
  type APIRole,
  type APIUser,
  ChannelType,
  GatewayDispatchEvents,
  type GatewayDispatchPayload,
  MessageFlags,
  Routes,
} from "discord.js";
import type { Api } from "./api.ts";
import { Recent } from "./recent.ts";

/** All that is kept of a channel or thread. */
export interface Room {
  id: string;
  type: ChannelType;
  guild_id?: string;
  name?: string | null;
  /** A thread's channel, but a channel's category. */
  parent_id?: string | null;
}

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

/** Its messages can have threads under them. */
export function hasThreads({ type }: Room): boolean {
  return type === ChannelType.GuildText || type === ChannelType.GuildAnnouncement;
}

/** It has no messages of its own, only posts, which are threads. */
export function isForum({ type }: Room): boolean {
  return type === ChannelType.GuildForum || type === ChannelType.GuildMedia;
}

const isEphemeral = ({ flags = 0 }: { flags?: number }): boolean =>
  (flags & MessageFlags.Ephemeral) !== 0;

/** The plugin's only cache of Discord's state. What events have not told it, it fetches. */
export class Directory {
  readonly #api: Api;
  readonly #rooms = new Recent<string, Room>(5000);
  readonly #roles = new Recent<string, string | undefined>(500);
  #selfId: string | undefined;

  constructor(api: Api) {
    this.#api = api;
  }

  async selfId(): Promise<string> {
    this.#selfId ??= (await this.#api.get<APIUser>(Routes.user())).id;
    return this.#selfId;
  }

  /** The role that Discord makes for the bot. It has the bot's name, so people mention it instead. */
  async selfRole(guildId: string): Promise<string | undefined> {
    if (!this.#roles.has(guildId)) {
      const selfId = await this.selfId();
      const roles = await this.#api.get<APIRole[]>(Routes.guildRoles(guildId));
      this.#roles.set(guildId, roles.find((role) => role.tags?.bot_id === selfId)?.id);
    }
    return this.#roles.get(guildId);
  }

  async room(id: string): Promise<Room> {
    return this.remember(this.#rooms.get(id) ?? (await this.#api.get<Room>(Routes.channel(id))));
  }

  remember({ id, type, guild_id, name, parent_id }: Room): Room {
    const room = { id, type, guild_id, name, parent_id };
    this.#rooms.set(id, room);
    return room;
  }

  /** Takes what an event says about channels, so that a message seldom waits for a look-up. */
  learn(event: GatewayDispatchPayload): void {
    switch (event.t) {
      case GatewayDispatchEvents.GuildCreate:
        this.#roles.delete(event.d.id);
        // A server in an outage comes with no lists.
        for (const room of [...(event.d.channels ?? []), ...(event.d.threads ?? [])]) {
          this.remember({ ...room, guild_id: event.d.id });
        }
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
