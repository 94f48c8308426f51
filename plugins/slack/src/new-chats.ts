/** Finds what was written during downtime in chats that the host has never heard from. */
import type { InboundMessage, Logger, NewChatsQuery, Place } from "@forkline/sdk";
import { ignoring } from "./errors.ts";
import { catchUp, type HistoryReader } from "./history.ts";
import { PAGE_SIZE } from "./references.ts";
import { toTs } from "./timestamps.ts";

/** Each chat costs a history call, and Slack allows 50 of those a minute. */
const MAX_CHATS = 100;

/** An entry of `users.conversations`. */
interface ListedChat {
  id?: string;
  is_im?: boolean;
  is_mpim?: boolean;
  /** The other person in a DM. */
  user?: string;
  created?: number;
}

export class NewChats {
  readonly #reader: HistoryReader;
  readonly #log: Logger;
  /** What an unfinished call has read, by chat and time, so that the host's next try goes on. */
  #progress = new Map<string, InboundMessage[]>();

  constructor(reader: HistoryReader, log: Logger) {
    this.#reader = reader;
    this.#log = log;
  }

  /** Call before each connection: what was read earlier lacks the messages of the latest outage. */
  forgetProgress(): void {
    this.#progress = new Map();
  }

  async catchUp(query: NewChatsQuery): Promise<InboundMessage[]> {
    const progress = this.#progress;
    const after = toTs(query.since * 1000 - 1);
    const missed: InboundMessage[][] = [];
    for (const place of await this.#listPlaces(query)) {
      const key = `${place.chatId} ${after}`;
      const messages =
        progress.get(key) ??
        (await catchUp(this.#reader, place, after).catch(
          ignoring("channel_not_found", "not_in_channel", "missing_scope", "access_denied"),
        )) ??
        [];
      progress.set(key, messages);
      missed.push(messages);
    }
    progress.clear();
    return missed.flat().sort((a, b) => a.id.localeCompare(b.id));
  }

  /** The app's unknown chats: allowed people's DMs, other DMs, then the rest, newest first. */
  async #listPlaces({ knownChatIds, senderIds }: NewChatsQuery): Promise<Place[]> {
    const chats: ListedChat[] = [];
    let cursor: string | undefined;
    do {
      const page = await this.#reader.web.users.conversations({
        types: "im,mpim,private_channel,public_channel",
        exclude_archived: true,
        limit: PAGE_SIZE,
        cursor,
      });
      chats.push(...(page.channels ?? []));
      cursor = page.response_metadata?.next_cursor;
    } while (cursor);

    const known = new Set(knownChatIds);
    const rank = ({ is_im: isDirect, user = "" }: ListedChat): number =>
      Number(!isDirect) + Number(!senderIds.includes(user));
    const places = chats
      .sort((a, b) => rank(a) - rank(b) || (b.created ?? 0) - (a.created ?? 0))
      .flatMap(({ id, is_im, is_mpim }): Place[] => {
        if (!id || known.has(id)) return [];
        return [{ chatId: id, chatType: is_im ? "direct" : is_mpim ? "group" : "channel" }];
      });
    if (places.length > MAX_CHATS) {
      const skipped = places.length - MAX_CHATS;
      this.#log.warn(
        { skipped },
        `Only ${MAX_CHATS} new Slack chats are searched for missed messages`,
      );
    }
    return places.slice(0, MAX_CHATS);
  }
}
