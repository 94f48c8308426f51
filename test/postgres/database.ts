/** Databases on a test server, and SQL on them from outside the gateway. */
import { randomUUID } from "node:crypto";
import pg from "pg";

export async function query(url: string, sql: string): Promise<Record<string, unknown>[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

/** Returns the URL of a new, empty database. */
export async function createDatabase(serverUrl: string, options = ""): Promise<string> {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await query(serverUrl, `CREATE DATABASE ${name} ${options}`);
  return new URL(`/${name}`, serverUrl).href;
}

/** Ends the connections to a database, or only those of the gateway with this process id. */
export async function cutConnections(url: string, gatewayPid?: number): Promise<void> {
  const whose = gatewayPid ? `AND application_name LIKE '%:${gatewayPid}'` : "";
  await query(
    url,
    `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
     WHERE datname = current_database() AND pid <> pg_backend_pid() ${whose}`,
  );
}
