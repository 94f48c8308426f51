/**
 * What arrived while set-up listened for the owner. A platform forgets a message once it is taken,
 * so each is left in the gateway's inbox, or else its loss is reported.
 */
import {
  type AccountRef,
  accountKey,
  Conflict,
  chatKey,
  type InboxItem,
  insert,
  messageKey,
} from "@forkline/core";
import { Redactor, SqliteStore } from "@forkline/gateway";
import type { ButtonPress, InboundMessage, Sender } from "@forkline/sdk";
import { tame } from "./words.ts";

export const nameOf = (channel: string, { name, id }: Sender): string =>
  `${tame(name, 40)} (${channel}:${tame(id)})`;

export class Mailbag {
  readonly #items = new Map<string, InboxItem>();
  /** Someone may paste a token into the chat. */
  readonly redactor = new Redactor([]);

  excerpt(text: string): string {
    return tame(this.redactor.redact(text), 60);
  }

  add(
    { channel, accountId }: AccountRef,
    event: { message: InboundMessage } | { press: ButtonPress },
  ): void {
    const isMessage = "message" in event;
    const { id, place, sender } = isMessage ? event.message : event.press;
    const address = { channel, accountId, place };
    const key = messageKey(address, isMessage ? id : `press ${id}`);
    this.#items.set(key, {
      id: key,
      channel,
      accountId,
      accountKey: accountKey(address),
      chatKey: chatKey(address),
      at: (isMessage && event.message.sentAt) || Date.now(),
      event,
      sender: nameOf(channel, sender),
      state: "new",
    });
  }

  /** A line for each message in the bag that was meant for the assistant. */
  waiting(): string[] {
    return [...this.#items.values()].flatMap(({ event, sender }) => {
      if (!event || !("message" in event)) return [];
      const { place, mentioned, replyTo, text } = event.message;
      const isForUs = place.chatType === "direct" || mentioned || replyTo?.fromSelf;
      return isForUs ? `${sender}: ${this.excerpt(text)}` : [];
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
