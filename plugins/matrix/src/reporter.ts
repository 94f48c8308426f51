/** Decrypts events and hands them to the host, in their order within each room. */
import { DeliveryError, type Listener, reasonOf } from "@forkline/sdk";
import { LRUCache } from "lru-cache";
import type { Account } from "./account.ts";
import type { Room } from "./directory.ts";
import { isTemporary } from "./errors.ts";
import { ENCRYPTED, isRedacted, MESSAGE, type RoomEvent, relationOf } from "./events.ts";
import { envelopeOf, type Report, readEvent } from "./inbound.ts";

export interface Arrival {
  roomId: string;
  event: RoomEvent;
  /** When it came, by this machine's clock. */
  at: number;
}

const REPORTED_TYPES = [MESSAGE, ENCRYPTED, "m.sticker", "m.reaction", "m.room.redaction"];
/** A key travels apart from its message, and may come after it. */
const KEY_WAIT_MS = 5000;
const GROUP_NOTICE_EVERY_MS = 10 * 60_000;

export class Reporter {
  readonly #account: Account;
  readonly #listener: Listener;
  /** The people who have been told in a group that their message could not be read. */
  readonly #told = new LRUCache<string, true>({ max: 500, ttl: GROUP_NOTICE_EVERY_MS });

  constructor(account: Account, listener: Listener) {
    this.#account = account;
    this.#listener = listener;
  }

  /** Returns the encrypted events that wait for a key, and those that came behind them. */
  async report(arrivals: Arrival[], areKeysComing: boolean): Promise<Arrival[]> {
    const { userId } = await this.#account.directory.login();
    const waiting: Arrival[] = [];
    for (const arrival of arrivals) {
      this.#listener.signal.throwIfAborted();
      const { roomId, event, at } = arrival;
      const isContent = REPORTED_TYPES.includes(event.type) && event.state_key === undefined;
      if (!isContent || event.sender === userId || isRedacted(event)) continue;
      const isBehind = event.type === ENCRYPTED && waiting.some((it) => it.roomId === roomId);
      const mayWait = areKeysComing || Date.now() < at + KEY_WAIT_MS;
      const report = isBehind ? "wait" : await this.#readOrSkip(arrival, mayWait);
      if (report === "wait") waiting.push(arrival);
      else await report?.(this.#listener);
      this.#listener.alive();
    }
    return waiting;
  }

  /** An event that can never be read is skipped, because it would hold up the account for good. */
  #readOrSkip(arrival: Arrival, mayWait: boolean): Promise<Report | "wait" | undefined> {
    return this.#read(arrival, mayWait).catch((error: unknown) => {
      if (isTemporary(error)) throw error;
      const fields = { roomId: arrival.roomId, eventId: arrival.event.event_id };
      const cause = DeliveryError.is(error) ? { reason: reasonOf(error) } : { error };
      this.#account.log.warn({ ...fields, ...cause }, "Skipped an event");
      return undefined;
    });
  }

  async #read({ roomId, event }: Arrival, mayWait: boolean): Promise<Report | "wait" | undefined> {
    const { directory, keys, log } = this.#account;
    const room = await directory.room(roomId);
    if (event.type !== ENCRYPTED) return readEvent(this.#account, room, event, false);
    const result = await keys.decrypt(roomId, event);
    if (result.kind === "decrypted") return readEvent(this.#account, room, result.event, true);
    const { annotates, refersTo } = relationOf(event);
    if (annotates || refersTo) return undefined;
    if (result.mayGetKey && mayWait) return "wait";
    const fields = { roomId, eventId: event.event_id, sender: event.sender, reason: result.reason };
    log.warn(fields, "Could not decrypt a message");
    return this.#unreadable(room, event, result.notice);
  }

  /** In a group, nothing shows whether the message was for the assistant, so notices are rationed. */
  #unreadable(room: Room, event: RoomEvent, notice: string): Report | undefined {
    const who = `${room.id} ${event.sender}`;
    if (!room.isDirect && this.#told.has(who)) return undefined;
    // Apps show no edit as a message of its own, so the notice cannot quote one.
    const invisible = relationOf(event).replaces !== undefined;
    return async (listener) => {
      await listener.message({ ...envelopeOf(room, event), invisible, unreadable: notice });
      this.#told.set(who, true);
    };
  }
}
