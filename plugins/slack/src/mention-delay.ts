import { LRUCache } from "lru-cache";
import type { Envelope } from "./socket.ts";

/** Half of the three seconds in which Slack wants an acknowledgement. */
const MAX_DELAY_MS = 1500;

/**
 * Puts each `app_mention` event behind the `message` event for the same message. Slack sends both in
 * either order, the host keeps the first copy, and only the `message` is sure to carry the files.
 * An app that is not subscribed to messages gets no second event, so the delay has a limit.
 */
export class MentionDelay {
  readonly #forward: (envelope: Envelope) => void;
  readonly #recentMessages = new LRUCache<string, true>({ max: 1000 });
  readonly #delayed = new Map<string, Envelope[]>();

  constructor(forward: (envelope: Envelope) => void) {
    this.#forward = forward;
  }

  add(envelope: Envelope): void {
    const { type, channel, ...event } = envelope.body?.event ?? {};
    // Each edit of a mention makes another pair of events.
    const { ts, edited } = event.message ?? event;
    const key = `${channel} ${ts} ${edited?.ts}`;
    if (type === "app_mention" && !this.#recentMessages.has(key)) {
      this.#delayed.set(key, [...(this.#delayed.get(key) ?? []), envelope]);
      setTimeout(() => this.#release(key), MAX_DELAY_MS).unref();
      return;
    }
    this.#forward(envelope);
    if (type !== "message") return;
    this.#recentMessages.set(key, true);
    this.#release(key);
  }

  #release(key: string): void {
    for (const envelope of this.#delayed.get(key) ?? []) this.#forward(envelope);
    this.#delayed.delete(key);
  }
}
