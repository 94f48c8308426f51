import type { Place, ThreadId, ThreadRequest } from "@forkline/sdk";
import { ChannelType, RESTJSONErrorCodes, Routes } from "discord.js";
import type { Account } from "./account.ts";
import { hasThreads, isForum, type Room } from "./directory.ts";
import { refusalOf, unlessOutOfReach } from "./errors.ts";
import { NO_PINGS } from "./outbound.ts";
import { escapeText } from "./render.ts";
import { clip } from "./text.ts";

export async function openThread(
  { api, directory, log }: Account,
  { place, title, under }: ThreadRequest,
): Promise<ThreadId | undefined> {
  if (place.chatType === "direct") return undefined;
  try {
    const chat = await directory.room(place.chatId);
    if (!hasThreads(chat) && !isForum(chat)) return undefined;
    const root = isForum(chat) ? undefined : under;
    const name = threadName(title);
    const body = root ? { name } : freeStanding(chat, name);
    return directory.remember(await api.post<Room>(Routes.threads(chat.id, root), body)).id;
  } catch (error) {
    const refusal = refusalOf(error);
    // A message has one thread at most, with the message's own id.
    if (refusal?.code === RESTJSONErrorCodes.ThreadAlreadyCreatedForMessage) return under as string;
    unlessOutOfReach(error);
    log.warn({ chatId: place.chatId, reason: refusal?.message }, "Discord refused a new thread");
    return undefined;
  }
}

export async function renameThread({ api }: Account, place: Place, title: string): Promise<void> {
  if (place.threadId) await api.patch(Routes.channel(place.threadId), { name: threadName(title) });
}

function freeStanding(chat: Room, name: string): object {
  // A forum post cannot be empty.
  if (isForum(chat)) {
    return { name, message: { content: escapeText(name), allowed_mentions: NO_PINGS } };
  }
  const announces = chat.type === ChannelType.GuildAnnouncement;
  return { name, type: announces ? ChannelType.AnnouncementThread : ChannelType.PublicThread };
}

function threadName(title: string): string {
  return clip(title.replace(/\s+/g, " ").trim(), 100) || "Conversation";
}
