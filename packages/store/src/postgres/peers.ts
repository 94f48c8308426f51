/** The gateways on one database, read from the server's own lists of sessions and locks. */
import { hostname } from "node:os";
import type { Lease, Peer, PeerListener, Peers } from "@forkline/core";
import type { Connection } from "./connection.ts";
import { type AdvisoryLeases, lockKey } from "./leases.ts";

/** A gateway's main connection has this before the gateway's name, as its `application_name`. */
export const GATEWAY_PREFIX = "forkline gateway ";

/** PostgreSQL keeps 63 characters of an `application_name`, in ASCII. */
export const gatewayName = (): string => `${hostname().slice(-36)}:${process.pid}`;

const GATEWAYS = `
  SELECT pid, substr(application_name, ${GATEWAY_PREFIX.length + 1}) AS name,
         extract(epoch FROM backend_start)::float8 * 1000 AS since
  FROM pg_stat_activity
  WHERE datname = current_database() AND starts_with(application_name, '${GATEWAY_PREFIX}')`;

const HOLDERS = `
  SELECT key, name FROM unnest($1::bigint[]) key
  JOIN pg_locks ON locktype = 'advisory' AND granted AND objsubid = 1
    AND (classid::bigint << 32 | objid::bigint) = key
  JOIN (${GATEWAYS}) gateways USING (pid)`;

export class PostgresPeers implements Peers {
  readonly name = gatewayName();
  readonly #connection: Connection;
  readonly #leases: AdvisoryLeases;
  readonly #listeners: PeerListener[];

  /** The connection passes its messages to whoever is in `listeners`. */
  constructor(connection: Connection, leases: AdvisoryLeases, listeners: PeerListener[]) {
    this.#connection = connection;
    this.#leases = leases;
    this.#listeners = listeners;
  }

  listen(listener: PeerListener): void {
    this.#listeners.push(listener);
    this.#connection.events.on("up", () => listener.reconnected());
  }

  tryAcquire(resource: string): Promise<Lease | undefined> {
    return this.#leases.tryAcquire(resource);
  }

  async list(): Promise<Peer[]> {
    const rows = await this.#connection.session.read<Peer>(`${GATEWAYS} ORDER BY since`, []);
    return rows.map(({ name, since }) => ({ name, since: Math.round(since) }));
  }

  async holders(resources: string[]): Promise<Map<string, string>> {
    const byKey = new Map(resources.map((resource) => [lockKey(resource), resource]));
    const rows = await this.#connection.session.read<{ key: string; name: string }>(HOLDERS, [
      [...byKey.keys()],
    ]);
    return new Map(rows.map(({ key, name }) => [byKey.get(key) ?? key, name]));
  }
}
