/** Reads what was written while an account was not connected, on platforms that do not keep it. */
import type { InboundMessage } from "@forkline/sdk";
import { tryChannel } from "../accounts/call.ts";
import { accountOf, type Core } from "../core.ts";
import { type AccountRef, accountKey } from "../records/route.ts";
import { FairLimiter } from "../support/fair-limiter.ts";

/** History calls are rationed, so only the places used most lately are read. */
const MOST_PLACES = 200;
const MOST_PLACES_IN_A_CHAT = 25;

export class CatchUp {
  readonly #core: Core;
  readonly #store: (account: AccountRef, message: InboundMessage) => Promise<void>;
  /** For each account, the chats that have been read since it last connected. */
  readonly #read = new Map<string, Set<string>>();
  readonly #limiter = new FairLimiter(() => 4);

  constructor(core: Core, store: (account: AccountRef, message: InboundMessage) => Promise<void>) {
    this.#core = core;
    this.#store = store;
  }

  /** Marks all of an account's chats as unread, and gives those that are worth reading at once. */
  async reset(account: AccountRef): Promise<string[]> {
    if (!accountOf(this.#core, account)?.api?.catchUp) return [];
    const key = accountKey(account);
    this.#read.set(key, new Set());
    const options = { by: "at", newestFirst: true, limit: MOST_PLACES } as const;
    const places = await this.#core.store.find("places", { accountKey: key }, options);
    return places.map((place) => place.chatKey);
  }

  /**
   * Reads a chat if that is still to do, and says whether it did. It comes before any of the chat's
   * messages is handled, since handling one moves the cursor past what was missed.
   */
  async ensure(chat: string, hasWaiting: boolean): Promise<boolean> {
    const core = this.#core;
    const read = [...this.#read].find(([key]) => chat.startsWith(`${key}/`))?.[1];
    if (!read || read.has(chat)) return false;
    const options = { by: "at", newestFirst: true, limit: MOST_PLACES_IN_A_CHAT } as const;
    const readChat = async (): Promise<void> => {
      for (const { address, cursor } of await core.store.find(
        "places",
        { chatKey: chat },
        options,
      )) {
        if (!cursor) continue;
        const missed = await tryChannel(core, address, (api) =>
          api.catchUp?.(address.place, cursor),
        );
        await Promise.all((missed ?? []).map((message) => this.#store(address, message)));
      }
    };
    // A chat in which someone is waiting does not stand in line behind the quiet ones.
    await (hasWaiting ? readChat() : this.#limiter.run(chat, core.signal, readChat));
    read.add(chat);
    return true;
  }
}
