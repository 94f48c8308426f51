/** Reads what was written while an account was not connected, on platforms that do not resend it. */
import type { InboundMessage, MessageId } from "@forkline/sdk";
import { tryChannel } from "../../channels/calls.ts";
import type { ChannelRuntime } from "../../kernel/context.ts";
import { type AccountRef, type Address, accountKey, placeKey } from "../../records/route.ts";
import { MINUTE } from "../../support/time.ts";
import { waitAtMost } from "../../support/wait.ts";
import { readNewChats } from "./new-chats.ts";

/** Platforms ration history calls, so only the chats and threads that were used last are read. */
const MOST_CHATS = 200;
const MOST_THREADS_IN_A_CHAT = 25;
const MOST_PLACES = MOST_CHATS * MOST_THREADS_IN_A_CHAT;
/**
 * About six minutes of back-off, and time for the many calls that a busy chat takes. The chat waits
 * meanwhile, because what is not read now is lost.
 */
export const CATCH_UP_RETRIES = { attempts: 15, timeout: 10 * MINUTE };

/** A live message in a new chat waits this long for any that were written there before it. */
const NEW_CHAT_WAIT_MS = 5000;

const LATEST_FIRST = { by: "at", newestFirst: true } as const;

/** A place, and the message after which something may have been missed. */
interface Gap {
  address: Address;
  cursor?: MessageId;
}

export class CatchUp {
  readonly #runtime: ChannelRuntime;
  readonly #account: AccountRef;
  readonly #storeMessage: (message: InboundMessage) => Promise<void>;
  /** The chats that have been read since the account last connected. Undefined if none need be. */
  #readChats: Set<string> | undefined;

  #knownChats = new Set<string>();
  /** Resolves once the chats that were new at the last connection have been read. */
  newChatsRead: Promise<void> = Promise.resolve();

  constructor(
    runtime: ChannelRuntime,
    account: AccountRef,
    storeMessage: (message: InboundMessage) => Promise<void>,
  ) {
    this.#runtime = runtime;
    this.#account = account;
    this.#storeMessage = storeMessage;
  }

  get isSupported(): boolean {
    return this.#runtime.channelOf(this.#account)?.catchUp !== undefined;
  }

  /** Marks all chats as unread, and returns the keys of those that are worth reading at once. */
  async reset(): Promise<string[]> {
    if (!this.isSupported) return [];
    this.#readChats = new Set();
    const where = { accountKey: accountKey(this.#account) };
    const options = { ...LATEST_FIRST, limit: MOST_PLACES };
    const places = await this.#runtime.store.find("places", where, options);
    this.#knownChats = new Set(places.map((place) => place.chatKey));
    this.newChatsRead = readNewChats(
      this.#runtime,
      this.#account,
      places,
      this.#storeMessage,
      CATCH_UP_RETRIES,
    ).catch((error: unknown) => {
      if (!this.#runtime.signal.aborted)
        this.#runtime.log.warn({ error }, "Could not read new chats");
    });
    return [...this.#knownChats].slice(0, MOST_CHATS);
  }

  /**
   * Reads a chat if it is unread, and returns true if it did. Call this before handling any of the
   * chat's messages, because handling one moves the cursor past what was missed.
   */
  async readIfUnread(chat: string): Promise<boolean> {
    const readChats = this.#readChats;
    if (!readChats || readChats.has(chat)) return false;
    if (!this.#knownChats.has(chat)) await waitAtMost(NEW_CHAT_WAIT_MS, () => this.newChatsRead);
    for (const { address, cursor } of await this.#gaps(chat)) {
      if (!cursor) continue;
      const missed = await tryChannel(
        this.#runtime,
        address,
        (api) => api.catchUp?.(address.place, cursor),
        CATCH_UP_RETRIES,
      );
      await Promise.all((missed ?? []).map(this.#storeMessage));
    }
    readChats.add(chat);
    return true;
  }

  /** The chat itself, its latest threads, and every place in which a stored message is waiting. */
  async #gaps(chat: string): Promise<Gap[]> {
    const { store } = this.#runtime;
    const top = await store.get("places", chat);
    const options = { ...LATEST_FIRST, limit: MOST_THREADS_IN_A_CHAT + 1 };
    const latest = await store.find("places", { chatKey: chat }, options);
    const gaps = new Map<string, Gap>([top ?? [], latest].flat().map((known) => [known.id, known]));
    const waiting = await store.find("inbox", { chatKey: chat, state: "new" });
    for (const { event, channel, accountId } of waiting) {
      if (event?.kind !== "message" || event.message.invisible) continue;
      const address = { channel, accountId, place: event.message.place };
      const key = placeKey(address);
      if (gaps.get(key)?.cursor) continue;
      const known = await store.get("places", key);
      gaps.set(key, { address, cursor: known?.cursor ?? event.message.id });
    }
    return [...gaps.values()];
  }
}
