import type { DeliveryError, Place, ThreadId, ThreadRequest } from "@forkline/sdk";
import { ChannelType, RESTJSONErrorCodes, Routes, SnowflakeUtil } from "discord.js";
import { LRUCache } from "lru-cache";
import type { Account } from "./account.ts";
import { hasThreads, isForum, type Room } from "./directory.ts";
import { ignoreUnreachable, refusalOf } from "./errors.ts";
import { NO_PINGS } from "./outbound.ts";
import { escapeText } from "./render.ts";
import { truncate } from "./text.ts";

type Thread = Room & { owner_id?: string; message_count?: number };

/** How far Discord's clock may be behind ours. */
const CLOCK_SKEW_MS = 60_000;

export class ThreadOpener {
  readonly #account: Account;
  /** When a thread was asked for whose outcome is still unknown, by chat and name. */
  readonly #uncertain = new LRUCache<string, number>({ max: 100 });
  /** The threads that the host has been given, and so cannot be the one that was lost. */
  readonly #opened = new LRUCache<string, true>({ max: 500 });

  constructor(account: Account) {
    this.#account = account;
  }

  /** Safe to repeat after a failure: a thread that Discord did make is found, and used. */
  async open({ place, title, under }: ThreadRequest): Promise<ThreadId | undefined> {
    if (place.chatType === "direct") return undefined;
    const { directory, log } = this.#account;
    try {
      const chat = await directory.room(place.chatId);
      if (!hasThreads(chat) && !isForum(chat)) return undefined;
      const thread = await this.#createOnce(
        chat,
        threadName(title),
        isForum(chat) ? undefined : under,
      );
      this.#opened.set(thread.id, true);
      return directory.remember(thread).id;
    } catch (error) {
      const refusal = refusalOf(error);
      // A message has one thread at most, with the message's own id.
      if (refusal?.code === RESTJSONErrorCodes.ThreadAlreadyCreatedForMessage)
        return under as string;
      ignoreUnreachable(error);
      log.warn({ chatId: place.chatId, reason: refusal?.message }, "Discord refused a new thread");
      return undefined;
    }
  }

  async #createOnce(chat: Room, name: string, root: string | undefined): Promise<Room> {
    const request = `${chat.id} ${root} ${name}`;
    const earlier = this.#uncertain.get(request);
    const since = earlier ?? Date.now();
    const find = (): Promise<Room | undefined> => this.#findCreated(chat, name, root, since);
    const body = root ? { name } : standaloneThread(chat, name);
    const create = (): Promise<Room> =>
      this.#account.api
        .post<Room>(Routes.threads(chat.id, root), body)
        .catch(async (error: DeliveryError) => {
          if (error.kind !== "unknown") throw error;
          this.#uncertain.set(request, since);
          return (await find()) ?? Promise.reject(error);
        });
    const thread = (earlier ? await find() : undefined) ?? (await create());
    this.#uncertain.delete(request);
    return thread;
  }

  /** Threads take no nonce, so a standalone one is known by its owner, name, age and emptiness. */
  async #findCreated(
    chat: Room,
    name: string,
    root: string | undefined,
    since: number,
  ): Promise<Room | undefined> {
    const selfId = await this.#account.directory.selfId();
    const isMatch = (thread: Thread): boolean =>
      thread.parent_id === chat.id &&
      thread.owner_id === selfId &&
      thread.name === name &&
      !thread.message_count &&
      !this.#opened.has(thread.id) &&
      SnowflakeUtil.timestampFrom(thread.id) >= since - CLOCK_SKEW_MS;
    const threads = chat.guild_id ? await activeThreads(this.#account, chat.guild_id) : [];
    return threads.find((thread) => (root ? thread.id === root : isMatch(thread)));
  }
}

/** The threads of a server that are not archived and that the bot can see. */
export async function activeThreads({ api }: Account, guildId: string): Promise<Thread[]> {
  return (await api.get<{ threads: Thread[] }>(Routes.guildActiveThreads(guildId))).threads;
}

export async function renameThread({ api }: Account, place: Place, title: string): Promise<void> {
  if (place.threadId) await api.patch(Routes.channel(place.threadId), { name: threadName(title) });
}

/** The request for a thread that hangs under no message. */
function standaloneThread(chat: Room, name: string): object {
  // A forum post cannot be empty.
  if (isForum(chat)) {
    return { name, message: { content: escapeText(name), allowed_mentions: NO_PINGS } };
  }
  const announces = chat.type === ChannelType.GuildAnnouncement;
  return { name, type: announces ? ChannelType.AnnouncementThread : ChannelType.PublicThread };
}

function threadName(title: string): string {
  return truncate(title.replace(/\s+/g, " ").trim(), 100) || "Conversation";
}
