/** Leases as advisory locks. The server frees them when their session ends, for whatever reason. */
import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Lease, LeaseLost } from "@forkline/core";
import { Leases } from "../leases.ts";
import type { Connection } from "./connection.ts";
import type { Session } from "./session.ts";

/** A wait on the server would take up a connection, so a lock that is held is asked for again. */
const ASK_AGAIN_MS = 250;

/** A positive 63-bit number. Two resources with the same key would merely take turns. */
export const lockKey = (resource: string): string =>
  String(createHash("sha256").update(resource).digest().readBigUInt64BE() >> 1n);

export class AdvisoryLeases {
  readonly #connection: Connection;
  /** A session may take its own lock twice, so callers in this process take turns here first. */
  readonly #local = new Leases();
  /** The keys that the next query asks for, and that query's result. */
  #next: { session: Session; keys: string[]; taken: Promise<Set<string>> } | undefined;
  #pause: Promise<void> | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async acquire(resource: string, signal: AbortSignal): Promise<Lease> {
    for (;;) {
      await this.#connection.untilUp(signal);
      const lease = await this.#lock(await this.#local.acquire(resource, signal));
      if (lease) return lease;
      // All who wait share one pause, and so one query.
      this.#pause ??= sleep(ASK_AGAIN_MS).then(() => {
        this.#pause = undefined;
      });
      await this.#pause;
      signal.throwIfAborted();
    }
  }

  async tryAcquire(resource: string): Promise<Lease | undefined> {
    const local = this.#local.tryAcquire(resource);
    return local && this.#lock(local);
  }

  /** Releases `local` unless the server grants the lock. */
  async #lock(local: Lease): Promise<Lease | undefined> {
    const { resource } = local;
    const { session } = this.#connection;
    const key = lockKey(resource);
    if (!(await this.#tryLock(session, key)) || !session.isAlive) return void local.release();
    return {
      resource,
      lost: session.ended,
      confirm: () => {
        if (session.isAlive && this.#local.isHeld(local)) return;
        throw new LeaseLost(`The lease on ${resource} has ended`);
      },
      release: () => {
        if (!this.#local.isHeld(local)) return;
        local.release();
        session.query("SELECT pg_advisory_unlock($1)", [key]).catch((error) => session.end(error));
      },
    };
  }

  async #tryLock(session: Session, key: string): Promise<boolean> {
    if (this.#next?.session !== session) {
      const keys: string[] = [];
      this.#next = { session, keys, taken: this.#tryLockAll(session, keys) };
    }
    this.#next.keys.push(key);
    return (await this.#next.taken).has(key);
  }

  /** `keys` grows until this turn of the event loop ends. */
  async #tryLockAll(session: Session, keys: string[]): Promise<Set<string>> {
    await new Promise(setImmediate);
    if (this.#next?.keys === keys) this.#next = undefined;
    const sql = "SELECT key FROM unnest($1::bigint[]) key WHERE pg_try_advisory_lock(key)";
    // A query that fails halfway keeps the locks that it took, and only the session's end frees those.
    const rows = await session.query<{ key: string }>(sql, [keys]).catch((e) => session.end(e));
    return new Set(rows?.map(({ key }) => key));
  }
}
