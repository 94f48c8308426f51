/** Finds what was written during downtime in chats and threads that the host has never heard from. */
import type { InboundMessage, NewChatsQuery, Place } from "@forkline/sdk";
import { Routes } from "discord.js";
import type { Account } from "./account.ts";
import { isForum, placeOf, type Room } from "./directory.ts";
import { ignoreUnreachable } from "./errors.ts";
import { catchUp, lastIdBefore } from "./history.ts";
import { directChat } from "./outbound.ts";
import { activeThreads } from "./threads.ts";

/** Discord blocks a bot that opens many DMs in a short time. */
const MAX_PEOPLE = 50;
/** Each server costs two calls. */
const MAX_SERVERS = 100;
const MAX_ROOMS = 200;

export async function catchUpNewChats(
  account: Account,
  query: NewChatsQuery,
): Promise<InboundMessage[]> {
  const after = lastIdBefore(query.since);
  const places = [...(await directPlaces(account, query)), ...(await serverPlaces(account, after))];
  const known = new Set(query.knownChatIds);
  const missed: InboundMessage[] = [];
  // A known channel can have a thread that the host has never heard from, so every thread is read.
  for (const place of places.filter(({ chatId, threadId }) => threadId || !known.has(chatId))) {
    missed.push(...(await catchUp(account, place, String(after))));
  }
  return missed.sort((a, b) => Number(BigInt(a.id) - BigInt(b.id)));
}

/** A bot cannot list its DMs, so the DM of each allowed person is opened, which they do not see. */
async function directPlaces(account: Account, { senderIds }: NewChatsQuery): Promise<Place[]> {
  const userIds = [...new Set(senderIds)].filter((id) => /^\d+$/.test(id));
  const places: Place[] = [];
  for (const userId of takeFirst(account, userIds, MAX_PEOPLE, "people")) {
    const place = await directChat(account, userId).catch(ignoreUnreachable);
    if (place) places.push(place);
  }
  return places;
}

/** The channels and active threads that have a message after this id, the latest first. */
async function serverPlaces(account: Account, after: bigint): Promise<Place[]> {
  const { api, directory } = account;
  const servers = await api.get<{ id: string }[]>(Routes.userGuilds());
  const lastIdOf = (room: Room): bigint => BigInt(room.last_message_id ?? 0);
  const rooms: Room[] = [];
  for (const { id } of takeFirst(account, servers, MAX_SERVERS, "servers")) {
    const channels = await api.get<Room[]>(Routes.guildChannels(id)).catch(ignoreUnreachable);
    const threads = await activeThreads(account, id).catch(ignoreUnreachable);
    for (const room of [...(channels ?? []), ...(threads ?? [])]) {
      if (!isForum(room) && lastIdOf(room) > after) rooms.push({ ...room, guild_id: id });
    }
  }
  rooms.sort((a, b) => Number(lastIdOf(b) - lastIdOf(a)));
  return takeFirst(account, rooms, MAX_ROOMS, "channels").map((room) =>
    placeOf(directory.remember(room)),
  );
}

function takeFirst<Item>({ log }: Account, items: Item[], max: number, noun: string): Item[] {
  if (items.length > max) {
    log.warn(
      { skipped: items.length - max },
      `Only ${max} Discord ${noun} are searched for missed messages`,
    );
  }
  return items.slice(0, max);
}
