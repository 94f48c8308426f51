/** Loads the driver, and explains why a connection failed. No message holds the password. */
import type pg from "pg";
import { codeOf, StoreError } from "../errors.ts";

export type Driver = typeof pg;

const CONNECT_TIMEOUT_MS = 5000;
/** The first version with `idle_session_timeout`, which ends a frozen gateway's session. */
const OLDEST_SERVER = 14;

export async function loadDriver(): Promise<Driver> {
  try {
    return (await import("pg")).default;
  } catch (error) {
    throw new StoreError(
      "database.url needs the package pg, which cannot be loaded. Run `npm install pg` where Forkline is installed.",
      { cause: error },
    );
  }
}

/** The server and database of a URL, without the user, the password or any option. */
export function describeUrl(url: string): string {
  const { host, pathname } = new URL(url.replace("@/", "@localhost/"));
  return `PostgreSQL at ${host || "localhost"}${pathname}`;
}

export const clientOptions = (url: string): pg.ClientConfig => ({
  connectionString: url,
  connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  fallback_application_name: "forkline",
  keepAlive: true,
});

const FIXES: [code: RegExp, fix: string][] = [
  [/^28/, "Check the user and the password in the URL, and the server's pg_hba.conf."],
  [/^3D/, "Create that database, or correct its name in the URL."],
  [/^42501/, "Make the user in the URL the owner of the database."],
  [/^53300/, "Raise the server's max_connections."],
  [/^53/, "Make room on the server."],
  [/CERT|TLS|SSL/, "Check the server's certificate, and sslmode and sslrootcert in the URL."],
];
const USUAL_FIX = "Check that the server runs, and that the URL names it rightly.";

export function explain(url: string, error: unknown): StoreError {
  if (error instanceof StoreError) return error;
  const code = codeOf(error);
  const fix = FIXES.find(([pattern]) => pattern.test(code))?.[1] ?? USUAL_FIX;
  const reason = (error instanceof Error && error.message) || code;
  return new StoreError(`Cannot use ${describeUrl(url)}: ${reason}. ${fix}`, { cause: error });
}

/** Refuses a server on which Forkline could not keep its promises. */
export async function checkServer(client: pg.Client, url: string): Promise<void> {
  const { rows } = await client.query(`
    SELECT current_setting('server_version_num')::int / 10000 AS version,
           current_setting('server_encoding') AS encoding,
           current_setting('transaction_read_only')::bool AS "isReadOnly"`);
  const { version, encoding, isReadOnly } = rows[0];
  const flaw =
    (version < OLDEST_SERVER &&
      `has version ${version}. Upgrade it to ${OLDEST_SERVER} or later`) ||
    (encoding !== "UTF8" && `has the encoding ${encoding}. Create it with ENCODING 'UTF8'`) ||
    (isReadOnly && "is read-only. Name the primary server in the URL");
  if (flaw) throw new StoreError(`${describeUrl(url)} ${flaw}.`);
}

/** Runs `use` on a connection of its own, for work that may take long. */
export async function withClient<T>(
  url: string,
  use: (client: pg.Client) => Promise<T>,
): Promise<T> {
  const { Client } = await loadDriver();
  let client: pg.Client | undefined;
  try {
    // A broken connection also fails the query that is running.
    client = new Client(clientOptions(url)).on("error", () => {});
    await client.connect();
    await checkServer(client, url);
    return await use(client);
  } catch (error) {
    throw explain(url, error);
  } finally {
    await client?.end();
  }
}
