import { announce } from "../kernel/commit.ts";
import type { Runtime } from "../kernel/context.ts";
import { emit } from "../kernel/events.ts";
import { MINUTE } from "../support/time.ts";

interface CountedMessage {
  id: string;
  at: number;
}

/** Counts each person's messages in a minute, by when they were written, so a backlog is no flood. */
export class MessageRate {
  readonly #windows = new Map<string, { start: number; numbers: Map<string, number> }>();
  readonly #onCounted: (personId: string, message: CountedMessage) => void;

  /** `onCounted` is told of each message that `count` has not seen before. */
  constructor(onCounted: (personId: string, message: CountedMessage) => void = () => {}) {
    this.#onCounted = onCounted;
  }

  /** Returns the message's number within its minute, from 1. A message keeps the number it got. */
  count(personId: string, message: CountedMessage): number {
    if (!this.#windows.get(personId)?.numbers.has(message.id)) this.#onCounted(personId, message);
    return this.add(personId, message);
  }

  /** Like `count`, for a message that another gateway has handled. */
  add(personId: string, message: CountedMessage): number {
    let window = this.#windows.get(personId);
    // One app's backlog can come after another's live messages, so the gap may be negative.
    if (!window || Math.abs(message.at - window.start) >= MINUTE) {
      window = { start: message.at, numbers: new Map() };
      // The map stays ordered by age, so the stale windows are at its front.
      this.#windows.delete(personId);
      for (const [id, { start }] of this.#windows) {
        if (message.at - start < MINUTE) break;
        this.#windows.delete(id);
      }
      this.#windows.set(personId, window);
    }
    const number = window.numbers.get(message.id) ?? window.numbers.size + 1;
    window.numbers.set(message.id, number);
    return number;
  }
}

/** A count that includes the messages which other gateways handle. */
export function sharedRate(runtime: Pick<Runtime, "commit" | "events" | "peers">): MessageRate {
  if (!runtime.peers) return new MessageRate();
  const rate = new MessageRate((personId, { id, at }) =>
    announce(runtime, emit("messageCounted", { personId, id, at })),
  );
  runtime.events.on("messageCounted", (message) => rate.add(message.personId, message));
  return rate;
}
