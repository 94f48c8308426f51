/** The one way to write, and the leases that say who may. */
import type { CommitOptions, Store } from "../ports/store.ts";
import type { Commit, Runtime } from "./context.ts";
import type { Events } from "./events.ts";

/** For a commit whose caller is outside the gateway, and has to be told that nothing was stored. */
export const FAIL_FAST: CommitOptions = { retryUntil: undefined };

/**
 * Events are emitted after the write, so no loop ever acts on something that was not stored.
 * A commit waits out a full disk or a lock, so that its loop loses no reply, file or receipt.
 */
export function createCommit(store: Store, events: Events, stopping: AbortSignal): Commit {
  return async (changes, options) => {
    const writes = changes.filter((change) => change.op !== "emit");
    if (writes.length > 0) await store.commit(writes, { retryUntil: stopping, ...options });
    for (const change of changes) {
      if (change.op === "emit") events.emit(change.name, change.payload);
    }
    const tables = writes.flatMap((write) =>
      "table" in write && write.op !== "expect" && write.op !== "expectCount" ? write.table : [],
    );
    if (tables.length > 0) events.emit("committed", { tables });
  };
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
  const lease = await runtime.acquire(resource, runtime.signal);
  const commit: Commit = (changes, options) => runtime.commit(changes, { ...options, lease });
  try {
    return await work({ ...runtime, commit });
  } finally {
    lease.release();
  }
}
