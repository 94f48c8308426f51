/** The one way to write, and the leases that say who may. */
import { setMaxListeners } from "node:events";
import type { CommitOptions, Lease, Peers, Store } from "../ports/store.ts";
import type { Commit, Runtime } from "./context.ts";
import { type Change, type EventChange, type Events, emit } from "./events.ts";

/** For a commit whose caller is outside the gateway, and has to be told that nothing was stored. */
export const FAIL_FAST: CommitOptions = { retryUntil: undefined };

/** The events of a commit, and last the one that names the tables it wrote. */
function eventsOf(changes: Change[]): EventChange[] {
  const tables = changes.flatMap((change) =>
    "table" in change && change.op !== "expect" && change.op !== "expectCount" ? change.table : [],
  );
  const committed = tables.length > 0 ? [emit("committed", { tables: [...new Set(tables)] })] : [];
  return [...changes, ...committed].filter((change) => change.op === "emit");
}

/**
 * Events are emitted after the write, so no loop ever acts on something that was not stored.
 * A commit waits out a full disk or a lock, so that its loop loses no reply, file or receipt.
 */
export function createCommit(store: Store, events: Events, stopping: AbortSignal): Commit {
  return async (changes, options) => {
    const writes = changes.filter((change) => change.op !== "emit");
    const emitted = eventsOf(changes);
    const publish = store.peers && emitted.map((event) => JSON.stringify(event));
    if (writes.length > 0 || publish?.length) {
      await store.commit(writes, { retryUntil: stopping, publish, ...options });
    }
    for (const { name, payload } of emitted) events.emit(name, payload);
  };
}

/** Emits the events of other gateways' commits here too. */
export function receiveEvents(peers: Peers, events: Events): void {
  peers.listen({
    message(text) {
      const { name, payload }: EventChange = JSON.parse(text);
      events.emit(name, payload, "peer");
    },
    reconnected: () => events.emit("storeReconnected", {}),
  });
}

/** Emits an event in every gateway, with no write. It is dropped while the store is away. */
export function announce({ commit }: Pick<Runtime, "commit">, event: Change): void {
  commit([event], FAIL_FAST).catch(() => {});
}

/** Runs work under a lease that has been taken, and releases it. */
export async function asOwner<R extends Runtime, T>(
  runtime: R,
  lease: Lease,
  work: (owner: R) => Promise<T>,
): Promise<T> {
  const commit: Commit = (changes, options) => runtime.commit(changes, { ...options, lease });
  if (!lease.lost) return work({ ...runtime, commit, lease }).finally(() => lease.release());
  // `AbortSignal.any` would leave a reference in each of these long-lived signals.
  const sources = [runtime.signal, lease.lost];
  const ending = new AbortController();
  const end = (): void => ending.abort(sources.find(({ aborted }) => aborted)?.reason);
  setMaxListeners(0, ending.signal);
  for (const source of sources) source.addEventListener("abort", end);
  if (sources.some(({ aborted }) => aborted)) end();
  try {
    return await work({ ...runtime, commit, lease, signal: ending.signal });
  } catch (error) {
    throw lease.lost.aborted ? lease.lost.reason : error;
  } finally {
    for (const source of sources) source.removeEventListener("abort", end);
    lease.release();
  }
}

/**
 * Runs work as the sole owner of a resource. Unfinished rows that the work finds were left by an
 * owner that is gone, so it may recover them. Its commits fail once the lease has ended.
 */
export async function withLease<R extends Runtime, T>(
  runtime: R,
  resource: string,
  work: (owner: R) => Promise<T>,
): Promise<T> {
  return asOwner(runtime, await runtime.acquire(resource, runtime.signal), work);
}
