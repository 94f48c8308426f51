/** Reads what was written while an account was not connected, on platforms that do not keep it. */
import type { InboundMessage, MessageId } from "@forkline/sdk";
import { tryChannel } from "../accounts/call.ts";
import { accountOf, type Core } from "../core.ts";
import { type AccountRef, type Address, accountKey, placeKey } from "../records/route.ts";
import { MINUTE } from "../support/time.ts";

/** History calls are rationed, so only the chats and threads that were used last are read. */
const MOST_CHATS = 200;
const MOST_THREADS_IN_A_CHAT = 25;
const MOST_PLACES = MOST_CHATS * MOST_THREADS_IN_A_CHAT;
/**
 * About six minutes of back-off, and time for the many calls that a busy chat takes. The chat waits
 * meanwhile, since what is not read now is lost.
 */
const PATIENCE = { attempts: 15, timeout: 10 * MINUTE };

const LATEST = { by: "at", newestFirst: true } as const;

interface Gap {
  address: Address;
  cursor?: MessageId;
}

export class CatchUp {
  readonly #core: Core;
  readonly #store: (account: AccountRef, message: InboundMessage) => Promise<void>;
  /** For each account, the chats that have been read since it last connected. */
  readonly #read = new Map<string, Set<string>>();

  constructor(core: Core, store: (account: AccountRef, message: InboundMessage) => Promise<void>) {
    this.#core = core;
    this.#store = store;
  }

  /** Marks all of an account's chats as unread, and gives those that are worth reading at once. */
  async reset(account: AccountRef): Promise<string[]> {
    if (!accountOf(this.#core, account)?.api?.catchUp) return [];
    const key = accountKey(account);
    this.#read.set(key, new Set());
    const options = { ...LATEST, limit: MOST_PLACES };
    const places = await this.#core.store.find("places", { accountKey: key }, options);
    return [...new Set(places.map((place) => place.chatKey))].slice(0, MOST_CHATS);
  }

  /**
   * Reads a chat if that is still to do, and says whether it did. It comes before any of the chat's
   * messages is handled, since handling one moves the cursor past what was missed.
   */
  async ensure(chat: string): Promise<boolean> {
    const read = [...this.#read].find(([key]) => chat.startsWith(`${key}/`))?.[1];
    if (!read || read.has(chat)) return false;
    for (const { address, cursor } of await this.#gaps(chat)) {
      if (!cursor) continue;
      const missed = await tryChannel(
        this.#core,
        address,
        (api) => api.catchUp?.(address.place, cursor),
        PATIENCE,
      );
      await Promise.all((missed ?? []).map((message) => this.#store(address, message)));
    }
    read.add(chat);
    return true;
  }

  /** The chat itself, its latest threads, and every place in which a stored message is waiting. */
  async #gaps(chat: string): Promise<Gap[]> {
    const { store } = this.#core;
    const top = await store.get("places", chat);
    const options = { ...LATEST, limit: MOST_THREADS_IN_A_CHAT + 1 };
    const latest = await store.find("places", { chatKey: chat }, options);
    const gaps = new Map<string, Gap>([top ?? [], latest].flat().map((known) => [known.id, known]));
    for (const item of await store.find("inbox", { chatKey: chat, state: "new" })) {
      const message = item.event && "message" in item.event ? item.event.message : undefined;
      if (!message || message.invisible) continue;
      const address = { channel: item.channel, accountId: item.accountId, place: message.place };
      const key = placeKey(address);
      if (gaps.get(key)?.cursor) continue;
      const known = await store.get("places", key);
      gaps.set(key, { address, cursor: known?.cursor ?? message.id });
    }
    return [...gaps.values()];
  }
}
