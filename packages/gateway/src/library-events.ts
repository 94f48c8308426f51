/** The events that a program can listen to. */
import {
  DEFAULT_ASSISTANT,
  type Engine,
  type Feature,
  type Logger,
  type Route,
  suggest,
} from "@forkline/core";
import type { EventPlace, GatewayEvents } from "./library-types.ts";

type Name = keyof GatewayEvents;
type Listener<Event extends Name> = (event: GatewayEvents[Event]) => unknown;

const placeOf = ({ channel, accountId, place: { chatId, chatType } }: Route): EventPlace => ({
  channel,
  account: accountId,
  chatId,
  chatType,
});

export class LibraryEvents {
  readonly #log: Logger;
  readonly #listeners: { [Event in Name]: Set<Listener<Event>> } = {
    answer: new Set(),
    turnFailed: new Set(),
    deliveryFailed: new Set(),
    account: new Set(),
  };

  /** Tells of the turns that this gateway runs. */
  readonly feature: Feature = {
    name: "library-events",
    afterTurn: async (_runtime, { turn, assistant }, { text }) => {
      const { conversationId, route, inputs } = turn;
      const { id, listedAs, identity } = route.person;
      this.#emit("answer", {
        conversationId,
        prompt: inputs.map((input) => input.text).join("\n"),
        text,
        person: { id, name: listedAs ?? identity ?? id },
        place: placeOf(route),
        assistant: assistant.id ?? DEFAULT_ASSISTANT,
      });
    },
    afterFailedTurn: ({ turn: { conversationId, route } }, reason) =>
      this.#emit("turnFailed", { conversationId, reason, place: placeOf(route) }),
  };

  constructor(log: Logger) {
    this.#log = log;
  }

  follow({ events, context }: Engine): void {
    events.on("deliveryFailed", async ({ partId }) => {
      // The store reports its own faults.
      const part = await context.store.get("parts", partId).catch(() => undefined);
      if (!part) return;
      const { plain: text, failure: reason = "", route } = part;
      this.#emit("deliveryFailed", { text, reason, place: placeOf(route) });
    });
    events.on("accountChanged", ({ accountKey }) => {
      const info = context.accounts.get(accountKey);
      if (!info) return;
      const { state, detail } = info.health;
      this.#emit("account", { channel: info.channel, account: info.accountId, state, detail });
    });
  }

  on<Event extends Name>(event: Event, listener: Listener<Event>): () => void {
    const names = Object.keys(this.#listeners);
    if (!names.includes(event)) {
      throw new TypeError(`A gateway has no event "${event}". ${suggest(String(event), names)}`);
    }
    if (typeof listener !== "function") throw new TypeError("The listener must be a function.");
    this.#listeners[event].add(listener);
    return () => void this.#listeners[event].delete(listener);
  }

  /** A listener that throws or rejects disturbs neither the gateway nor the other listeners. */
  #emit<Event extends Name>(event: Event, payload: GatewayEvents[Event]): void {
    for (const listener of this.#listeners[event]) {
      Promise.resolve(payload)
        .then(listener)
        .catch((error: unknown) => this.#log.error({ event, error }, "A listener failed"));
    }
  }
}
