import type { Place } from "@forkline/sdk";
import type { Account } from "./account.ts";
import { path } from "./api.ts";

const SHOWN_MS = 8000;

/** The typing sign. A message does not end it on Matrix, so the channel has to. */
export class Typing {
  readonly #account: Account;
  readonly #rooms = new Set<string>();

  constructor(account: Account) {
    this.#account = account;
  }

  show({ chatId }: Place): Promise<void> {
    this.#rooms.add(chatId);
    return this.#set(chatId, { typing: true, timeout: SHOWN_MS });
  }

  /** A failure is ignored, since the sign also times out. */
  hide({ chatId }: Place): void {
    if (this.#rooms.delete(chatId)) this.#set(chatId, { typing: false }).catch(() => {});
  }

  async #set(roomId: string, state: object): Promise<void> {
    const { api, directory } = this.#account;
    await api.put(path`/rooms/${roomId}/typing/${(await directory.login()).userId}`, state);
  }
}
