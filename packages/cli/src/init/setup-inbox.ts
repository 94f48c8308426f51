/**
 * What arrived while set-up listened for the owner. A platform forgets a message once it is taken,
 * so each is left in the gateway's inbox, or else its loss is reported.
 */
import { type AccountRef, Conflict, type InboxItem, inboxItem, insert } from "@forkline/core";
import { Redactor, SqliteStore } from "@forkline/gateway";
import type { Sender } from "@forkline/sdk";
import { safeLine } from "./messages.ts";

export const nameOf = (channel: string, { name, id }: Sender): string =>
  `${safeLine(name, 40)} (${channel}:${safeLine(id)})`;

export class SetupInbox {
  readonly #items = new Map<string, InboxItem>();
  /** Redacts excerpts, because someone may paste a token into the chat. */
  readonly redactor = new Redactor([]);

  excerpt(text: string): string {
    return safeLine(this.redactor.redact(text), 60);
  }

  add(account: AccountRef, event: NonNullable<InboxItem["event"]>): void {
    const item = inboxItem(account, event, Date.now());
    this.#items.set(item.id, item);
  }

  /** Returns a line for each held message that was addressed to the assistant. */
  waiting(): string[] {
    return [...this.#items.values()].flatMap(({ event, channel }) => {
      if (event?.kind !== "message") return [];
      const { place, mentioned, replyTo, text, sender } = event.message;
      const isForUs = place.chatType === "direct" || mentioned || replyTo?.fromSelf;
      return isForUs ? `${nameOf(channel, sender)}: ${this.excerpt(text)}` : [];
    });
  }

  /** Moves these channels' messages into the gateway's inbox, which it reads at its next start. */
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
