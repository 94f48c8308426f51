import type { ServerResponse } from "node:http";
import type { Watch } from "./watch.ts";

/** Holds an emulator's uploads. While stalling, an upload is neither carried out nor answered. */
export class StalledUploads {
  readonly #waiting = new Set<() => void>();
  readonly #watch: Watch;
  #stalling = false;

  constructor(watch: Watch) {
    this.#watch = watch;
  }

  /** How many clients wait for the answer to an upload now. */
  get count(): number {
    return this.#waiting.size;
  }

  /** Stalls each later upload. With false, ends the stall and completes the waiting uploads. */
  stall(on: boolean): void {
    this.#stalling = on;
    if (on) return;
    for (const complete of this.#waiting) complete();
    this.#waiting.clear();
  }

  /** Calls `complete` now or when the stall ends, but not if the client has left by then. */
  admit(response: ServerResponse, complete: () => void): void {
    if (!this.#stalling) complete();
    else if (!response.destroyed) {
      this.#waiting.add(complete);
      response.once("close", () => {
        this.#waiting.delete(complete);
        this.#watch.changed();
      });
      this.#watch.changed();
    }
  }
}
