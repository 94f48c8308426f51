/**
 * What arrived while set-up listened for the owner. A platform forgets a message once it is taken,
 * so each is left in the gateway's inbox, or else its loss is reported.
 */
import { type AccountRef, Conflict, type InboxItem, inboxItem, insert } from "@forkline/core";
import { Redactor, SqliteStore } from "@forkline/gateway";
import type { Sender } from "@forkline/sdk";
import { tame } from "./words.ts";

export const nameOf = (channel: string, { name, id }: Sender): string =>
  `${tame(name, 40)} (${channel}:${tame(id)})`;

export class SetupInbox {
  readonly #items = new Map<string, InboxItem>();
  /** Someone may paste a token into the chat. */
  readonly redactor = new Redactor([]);

  excerpt(text: string): string {
    return tame(this.redactor.redact(text), 60);
  }

  add(account: AccountRef, event: NonNullable<InboxItem["event"]>): void {
    const item = inboxItem(account, event, Date.now());
    this.#items.set(item.id, item);
  }

  /** A line for each message in the bag that was meant for the assistant. */
  waiting(): string[] {
    return [...this.#items.values()].flatMap(({ event, channel }) => {
      if (!event || !("message" in event)) return [];
      const { place, mentioned, replyTo, text, sender } = event.message;
      const isForUs = place.chatType === "direct" || mentioned || replyTo?.fromSelf;
      return isForUs ? `${nameOf(channel, sender)}: ${this.excerpt(text)}` : [];
    });
  }

  /** Empties what came on these channels into the inbox, which the gateway reads as it connects. */
  async handOver(dataDir: string, channels: string[]): Promise<void> {
    const items = [...this.#items.values()].filter(({ channel }) => channels.includes(channel));
    if (items.length === 0) return;
    const store = new SqliteStore(dataDir);
    try {
      for (const item of items) {
        await store.commit([insert("inbox", item)]).catch((error: unknown) => {
          if (!(error instanceof Conflict)) throw error;
        });
        this.#items.delete(item.id);
      }
    } finally {
      store.close();
    }
  }
}
