import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import type { Watch } from "./watch.ts";

/** Serves an emulator's files. While stalling, a download stops after its first byte. */
export class Downloads {
  /** The rest of each stalled download whose client still waits. */
  readonly #held = new Map<ServerResponse, Uint8Array>();
  readonly #watch: Watch;
  #stalling = false;

  constructor(watch: Watch) {
    this.#watch = watch;
  }

  /** How many clients wait in the middle of a file now. */
  get stalled(): number {
    return this.#held.size;
  }

  /** Stalls each later download. With false, ends the stall and completes the waiting downloads. */
  stall(on: boolean): void {
    this.#stalling = on;
    if (!on) for (const [response, rest] of this.#held) response.end(rest);
  }

  serve(response: ServerResponse, bytes: Uint8Array, headers: OutgoingHttpHeaders = {}): void {
    response.writeHead(200, headers);
    if (!this.#stalling) {
      response.end(bytes);
      return;
    }
    response.write(bytes.subarray(0, 1));
    this.#held.set(response, bytes.subarray(1));
    response.once("close", () => {
      this.#held.delete(response);
      this.#watch.changed();
    });
    this.#watch.changed();
  }
}
