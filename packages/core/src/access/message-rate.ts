import { MINUTE } from "../support/time.ts";

/** Counts each person's messages in a minute, by when they were written, so a backlog is no flood. */
export class MessageRate {
  readonly #windows = new Map<string, { start: number; numbers: Map<string, number> }>();

  /** Returns the message's number within its minute, from 1. A message keeps the number it got. */
  count(personId: string, message: { id: string; at: number }): number {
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
