import type { Listener, Logger } from "@forkline/sdk";

/** A basic group that has become a supergroup, and so has a new chat id. */
export interface Upgrade {
  from: string;
  to: string;
}

/**
 * Tells the host of each upgrade once. Telegram announces an upgrade in both chats and in the error
 * for any call to the old id; the announcements expire if the gateway is down for a day.
 */
export class Upgrades {
  readonly #log: Logger;
  /** The upgrades that the host has not stored yet, by the old chat id. */
  readonly #unreported = new Map<string, Upgrade>();
  readonly #reports = new Map<string, Promise<void>>();
  #listener: Listener | undefined;

  constructor(log: Logger) {
    this.#log = log;
  }

  /** Reports to this listener from now on, starting with the upgrades seen while there was none. */
  async reportTo(listener: Listener | undefined): Promise<void> {
    this.#listener = listener;
    await Promise.all([...this.#unreported.values()].map((upgrade) => this.report(upgrade)));
  }

  /** Rejects if the host could not store the upgrade. The next call then tries again. */
  async report(upgrade: Upgrade): Promise<void> {
    const { from } = upgrade;
    if (this.#listener && !this.#reports.has(from)) {
      this.#reports.set(from, this.#tell(this.#listener, upgrade));
    }
    this.#unreported.set(from, upgrade);
    if (!this.#reports.has(from)) return;
    try {
      await this.#reports.get(from);
      this.#unreported.delete(from);
    } catch (error) {
      this.#reports.delete(from);
      throw error;
    }
  }

  async #tell(listener: Listener, { from, to }: Upgrade): Promise<void> {
    await listener.moved?.({
      from: { chatId: from, chatType: "group" },
      to: { chatId: to, chatType: "group" },
    });
    this.#log.warn(
      { from, to },
      "A Telegram group became a supergroup. Change its id wherever the config names it.",
    );
  }
}
