import { MINUTE } from "../support/time.ts";

/** Counts each person's messages in a minute. It goes by when they were written, to spare a backlog. */
export class MessageRate {
  readonly #windows = new Map<string, { start: number; seen: Set<string> }>();

  /** The message's number within its minute, from 1. The same message is only counted once. */
  count(personId: string, message: { id: string; at: number }): number {
    let window = this.#windows.get(personId);
    // One app's backlog can come after another's live messages.
    if (!window || Math.abs(message.at - window.start) >= MINUTE) {
      window = { start: message.at, seen: new Set() };
      // The map stays ordered by age, so the stale windows are at its front.
      this.#windows.delete(personId);
      for (const [id, { start }] of this.#windows) {
        if (message.at - start < MINUTE) break;
        this.#windows.delete(id);
      }
      this.#windows.set(personId, window);
    }
    return window.seen.add(message.id).size;
  }
}
