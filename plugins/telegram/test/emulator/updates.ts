import type { Exchange } from "@forkline/testkit";
import type { Update } from "grammy/types";

interface Poll {
  exchange: Exchange;
  limit: number;
  timer?: NodeJS.Timeout;
}

const CONFLICT = {
  ok: false,
  error_code: 409,
  description:
    "Conflict: terminated by other getUpdates request; make sure that only one bot instance is running",
};

/** The queue behind `getUpdates`. An update stays until a poll names a later offset. */
export class Updates {
  readonly #pending = new Map<number, object>();
  #first = 500_000;
  #next = 500_000;
  #waiting: Poll | undefined;
  #conflicts = 0;
  #hangs = 0;
  #allowed: string[] = [];

  get pending(): number {
    return this.#pending.size;
  }

  get polling(): boolean {
    return this.#waiting !== undefined;
  }

  /** Queues an update, and gives its id. */
  push(update: Omit<Update, "update_id"> | Record<string, unknown>): number {
    const id = this.#next++;
    this.#pending.set(id, { ...update, update_id: id });
    this.#answer(this.#take());
    return id;
  }

  /** Whether the bot's last poll asked for this type of update. Reactions must be named. */
  wants(type: keyof Update): boolean {
    return this.#allowed.length > 0 ? this.#allowed.includes(type) : type !== "message_reaction";
  }

  confirmed(updateId: number): boolean {
    return updateId < this.#first;
  }

  conflictNext(count: number): void {
    const held = count > 0 ? this.#take() : undefined;
    held?.exchange.json(409, CONFLICT);
    this.#conflicts += held ? count - 1 : count;
  }

  hangNext(): void {
    if (!this.#take()) this.#hangs++;
  }

  poll(
    exchange: Exchange,
    { offset = 0, limit = 100, timeout = 0, allowed_updates = this.#allowed },
  ): void {
    this.#allowed = allowed_updates;
    if (this.#conflicts > 0) {
      this.#conflicts--;
      exchange.json(409, CONFLICT);
      return;
    }
    if (this.#hangs > 0) {
      this.#hangs--;
      return;
    }
    this.#take()?.exchange.json(409, CONFLICT);
    const keepFrom = offset < 0 ? this.#next + offset : Math.min(offset, this.#next);
    while (this.#first < keepFrom) this.#pending.delete(this.#first++);

    const poll: Poll = { exchange, limit: Math.max(1, Math.min(limit, 100)) };
    if (this.pending > 0 || timeout <= 0) {
      this.#answer(poll);
      return;
    }
    this.#waiting = poll;
    poll.timer = setTimeout(() => this.#answer(this.#take()), timeout * 1000).unref();
    exchange.response.once("close", () => {
      if (this.#waiting === poll) this.#take();
    });
  }

  #take(): Poll | undefined {
    const poll = this.#waiting;
    clearTimeout(poll?.timer);
    this.#waiting = undefined;
    return poll;
  }

  #answer(poll: Poll | undefined): void {
    if (!poll) return;
    const length = Math.min(poll.limit, this.pending);
    const result = Array.from({ length }, (_, index) => this.#pending.get(this.#first + index));
    poll.exchange.json(200, { ok: true, result });
  }
}
