/**
 * Leases within one process. That is enough for SQLite, because `lockDataDir` lets only one process
 * run a gateway on a database, and the operating system drops that lock when the process dies.
 */
import type { Lease } from "@forkline/core";

export class Leases {
  /** For each resource that is held: its lease, and a callback for each caller that waits for it. */
  readonly #held = new Map<string, { lease: Lease; waiting: Set<() => void> }>();

  async acquire(resource: string, signal: AbortSignal): Promise<Lease> {
    for (let held = this.#held.get(resource); held; held = this.#held.get(resource)) {
      signal.throwIfAborted();
      await untilReleased(held.waiting, signal);
    }
    return this.#grant(resource);
  }

  tryAcquire(resource: string): Lease | undefined {
    return this.#held.has(resource) ? undefined : this.#grant(resource);
  }

  #grant(resource: string): Lease {
    const waiting = new Set<() => void>();
    const lease: Lease = {
      resource,
      release: () => {
        if (!this.isHeld(lease)) return;
        this.#held.delete(resource);
        for (const wake of waiting) wake();
      },
    };
    this.#held.set(resource, { lease, waiting });
    return lease;
  }

  isHeld(lease: Lease): boolean {
    return this.#held.get(lease.resource)?.lease === lease;
  }
}

function untilReleased(waiting: Set<() => void>, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      waiting.delete(wake);
      signal.removeEventListener("abort", wake);
      resolve();
    };
    waiting.add(wake);
    signal.addEventListener("abort", wake);
  });
}
