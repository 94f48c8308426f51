/**
 * Named events. Most are part of a commit, and are emitted once that commit has succeeded. Those reach
 * every gateway that shares the store.
 */
import { EventEmitter } from "node:events";
import type { StoreChange, Table } from "../ports/store.ts";
import type { MovedChat } from "../records/people.ts";
import type { Address } from "../records/route.ts";

export interface EventPayloads {
  /** A commit wrote to these tables. For views that refresh; no loop wakes on it. */
  committed: { tables: Table[] };
  configChanged: Record<string, never>;
  /** The store is back after a break, in which other gateways' events were missed. */
  storeReconnected: Record<string, never>;
  /** A gateway is stopping. Its config may have differed from the others'. */
  gatewayLeft: Record<string, never>;
  /** An account's holder has stored its capabilities and health, for the other gateways. */
  accountReported: { accountKey: string };
  /** A message counts towards a person's rate. */
  messageCounted: { personId: string; id: string; at: number };
  /** A save of the config file has been read, whether it was taken or rejected. */
  configRead: Record<string, never>;
  accountOpened: { accountKey: string };
  /** An account has opened, or its health has changed. */
  accountChanged: { accountKey: string };
  chatMoved: MovedChat;
  inboxItemStored: { accountKey: string };
  /** An event was stored from outside its account's connection, perhaps by another gateway. */
  inboxItemDue: { accountKey: string; chatKey: string };
  inputQueued: { conversationId: string };
  stopRequested: { conversationId: string };
  turnBegan: { conversationId: string };
  /** A person was told that their turn has failed. */
  turnFailed: { conversationId: string };
  modelAnswered: { model: string };
  /** One attempt at a call has failed. `isOutage`: other people's calls would fail too. */
  modelFailed: { model: string; reason: string; isOutage: boolean };
  /** A turn is at work, and its chat may be shown that. */
  typing: Address;
  partDue: { accountKey: string; placeKey: string };
  /** The outbox has shown a part, or given up on it. */
  partSettled: { placeKey: string };
  deliveryFailed: { partId: string };
  deliveryRetried: { partId: string };
  questionClosed: { questionId: string };
  replyModeChosen: { chatKey: string };
  timerSet: Record<string, never>;
  effectDue: { effectId: string };
  effectEnded: { loopKey: string };
}

export type EventName = keyof EventPayloads;

export interface EventChange {
  op: "emit";
  name: EventName;
  payload: EventPayloads[EventName];
}

/** What a decision returns: writes to the store, and events that follow from them. */
export type Change = StoreChange | EventChange;

export const emit = <Name extends EventName>(name: Name, payload: EventPayloads[Name]): Change => ({
  op: "emit",
  name,
  payload,
});

/** Whether an event happened in this gateway, or in another on the same store. */
export type Origin = "here" | "peer";

export class Events {
  readonly #emitter = new EventEmitter().setMaxListeners(0);

  /** Returns a function that removes the listener. */
  on<Name extends EventName>(
    name: Name,
    listener: (payload: EventPayloads[Name], origin: Origin) => void,
  ): () => void {
    this.#emitter.on(name, listener);
    return () => this.#emitter.off(name, listener);
  }

  emit<Name extends EventName>(
    name: Name,
    payload: EventPayloads[Name],
    origin: Origin = "here",
  ): void {
    this.#emitter.emit(name, payload, origin);
  }

  /**
   * Resolves when `isMet` holds, or the signal has aborted. `isMet` is asked at once and after each
   * matching event. Listening starts before each question, so no event in between is missed.
   */
  async until<Name extends EventName>(
    name: Name,
    matches: (payload: EventPayloads[Name]) => boolean,
    isMet: () => Promise<boolean>,
    signal: AbortSignal,
  ): Promise<void> {
    let wake = (): void => {};
    const onAbort = (): void => wake();
    const stopListening = this.on(name, (payload) => matches(payload) && wake());
    const stopWatching = this.on("storeReconnected", () => wake());
    signal.addEventListener("abort", onAbort);
    try {
      while (!signal.aborted) {
        const woken = new Promise<void>((resolve) => {
          wake = resolve;
        });
        if (await isMet()) return;
        await woken;
      }
    } finally {
      stopListening();
      stopWatching();
      signal.removeEventListener("abort", onAbort);
    }
  }
}
