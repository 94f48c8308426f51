import { keep, recall } from "../storage.ts";

const MOST_MESSAGES = 500;

/** The emoji on each message, by its id. The gateway's history has none, so the browser keeps them. */
export class Reactions {
  readonly #emoji = new Map(recall<[string, string[]][]>("localStorage", "reactions"));

  on(id: string): string[] {
    return this.#emoji.get(id) ?? [];
  }

  add(id: string, emoji: string): void {
    this.#emoji.set(id, [...new Set([...this.on(id), emoji])]);
    keep("localStorage", "reactions", [...this.#emoji].slice(-MOST_MESSAGES));
  }
}
