import type {
  CommitOptions,
  Entry,
  FindOptions,
  Lease,
  Logger,
  PeerListener,
  Peers,
  Store,
  StoreChange,
  Table,
  Tables,
  Where,
} from "@forkline/core";
import { StoreError } from "../errors.ts";
import type { StoreProblem } from "../health.ts";
import { Connection } from "./connection.ts";
import { describeUrl, withClient } from "./driver.ts";
import { decodeJson, encodeText, wordsOf } from "./encoding.ts";
import { AdvisoryLeases } from "./leases.ts";
import { GATEWAY_PREFIX, gatewayName, PostgresPeers } from "./peers.ts";
import { CURRENT_FORMAT, formatOf, migrate } from "./schema.ts";
import { Writer } from "./writer.ts";

export interface PostgresOptions {
  url: string;
  /** How long a gateway may be silent before the others take over its work. */
  takeoverMs: number;
}

const MOST_SEARCH_WORDS = 20;

/** Walks up from the head, `$1`. `floor` is the depth at which to stop: `$2`, or the first compaction's. */
const PATH = `
  WITH RECURSIVE path (id, parent, depth, floor, data) AS (
    SELECT id, "parentId", depth, coalesce($2::int, "keepDepth"), data FROM forkline.entries WHERE id = $1
    UNION ALL
    SELECT e.id, e."parentId", e.depth, coalesce(path.floor, e."keepDepth"), e.data
    -- The limit keeps the planner from reading the whole table for each step.
    FROM path, LATERAL (SELECT * FROM forkline.entries WHERE id = path.parent LIMIT 1) e
    WHERE path.depth > coalesce(path.floor, 0)
  )`;

const SEARCH = `
  SELECT e.data::text FROM forkline.entries e
  JOIN forkline.conversations c ON c.id = e."conversationId", plainto_tsquery('forkline.words', $2) query
  WHERE c.scope = $1 AND e.kind IN ('user', 'assistant') AND e.words @@ query
  ORDER BY ts_rank(e.words, query, 1) DESC, e.seq LIMIT $3`;

/** Field names come from core's types, and values are always bound. */
function whereClause(where: object): { sql: string; values: unknown[] } {
  const conditions = Object.entries(where).map(([field, value], index) =>
    Array.isArray(value) ? `"${field}" = ANY ($${index + 1})` : `"${field}" = $${index + 1}`,
  );
  const values = Object.values(where).map((value) =>
    Array.isArray(value) ? value.map(encodeText) : encodeText(value),
  );
  return { sql: conditions.join(" AND ") || "TRUE", values };
}

export class PostgresStore implements Store {
  readonly peers: Peers;
  readonly #url: string;
  readonly #connection: Connection;
  readonly #leases: AdvisoryLeases;
  readonly #writer: Writer;

  private constructor(
    connection: Connection,
    listeners: PeerListener[],
    url: string,
    log?: Logger,
  ) {
    this.#url = url;
    this.#connection = connection;
    this.#leases = new AdvisoryLeases(connection);
    this.#writer = new Writer(connection, url, log);
    this.peers = new PostgresPeers(connection, this.#leases, listeners);
  }

  /** Brings the database's format up to date, and joins the gateways on it. */
  static async forGateway(options: PostgresOptions, log?: Logger): Promise<PostgresStore> {
    const { url, takeoverMs } = options;
    await withClient(url, async (client) => {
      await client.query(`BEGIN; SET LOCAL idle_in_transaction_session_timeout = ${takeoverMs}`);
      await migrate(client, url);
      await client.query("COMMIT");
    });
    return PostgresStore.#connect(options, GATEWAY_PREFIX + gatewayName(), log);
  }

  /** Gives undefined if no gateway has run yet, because a command neither makes nor upgrades tables. */
  static async forCommand(options: PostgresOptions): Promise<PostgresStore | undefined> {
    const { url } = options;
    const format = await withClient(url, (client) => formatOf(client, url));
    if (format === 0) return undefined;
    if (format < CURRENT_FORMAT) {
      throw new StoreError(
        `${describeUrl(url)} has an older format. Start a gateway of this release first.`,
      );
    }
    return PostgresStore.#connect(options, "forkline command");
  }

  static async #connect(
    options: PostgresOptions,
    applicationName: string,
    log?: Logger,
  ): Promise<PostgresStore> {
    const listeners: PeerListener[] = [];
    const onMessage = (text: string): void => {
      for (const listener of listeners) listener.message(text);
    };
    const connection = await Connection.open({ ...options, applicationName, onMessage }, log);
    return new PostgresStore(connection, listeners, options.url, log);
  }

  /** Why the store is failing now, if it is. */
  get problem(): StoreProblem | undefined {
    const away = this.#connection.failure;
    if (away) return { kind: "unreachable", message: away.message };
    return this.#writer.failure && { kind: "unwritable", message: this.#writer.failure.message };
  }

  async get<T extends Table>(table: T, id: string): Promise<Tables[T] | undefined> {
    const sql = `SELECT data::text FROM forkline.${table} WHERE id = $1`;
    return (await this.#documents<Tables[T]>(sql, encodeText(id)))[0];
  }

  find<T extends Table>(
    table: T,
    where: Where<T>,
    options: FindOptions = {},
  ): Promise<Tables[T][]> {
    const { sql, values } = whereClause(where);
    const bind = (value: unknown): string => `$${values.push(value)}`;
    const direction = options.newestFirst ? "DESC" : "ASC";
    const order = `${options.by ? `${options.by} ${direction}, ` : ""}seq ${direction}`;
    const paging =
      options.before === undefined
        ? ""
        : `AND seq < (SELECT seq FROM forkline.${table} WHERE id = ${bind(encodeText(options.before))})`;
    const limit = options.limit === undefined ? "ALL" : bind(Math.trunc(options.limit));
    return this.#documents(
      `SELECT data::text FROM forkline.${table} WHERE ${sql} ${paging} ORDER BY ${order} LIMIT ${limit}`,
      ...values,
    );
  }

  async count<T extends Table>(table: T, where: Where<T>): Promise<number> {
    const { sql, values } = whereClause(where);
    const query = `SELECT count(*) FROM forkline.${table} WHERE ${sql}`;
    return Number((await this.#read<{ count: string }>(query, ...values))[0]?.count);
  }

  async path(head: string, extent: "whole" | "context"): Promise<Entry[]> {
    const floor = extent === "whole" ? 0 : null;
    const sql = `${PATH} SELECT data::text FROM path`;
    const entries = await this.#documents<Entry>(sql, encodeText(head), floor);
    return entries.sort((a, b) => a.depth - b.depth);
  }

  async isAncestor(ancestor: string, of: string): Promise<boolean> {
    const entry = await this.get("entries", ancestor);
    if (!entry) return false;
    const sql = `${PATH} SELECT FROM path WHERE id = $3`;
    return (await this.#read(sql, encodeText(of), entry.depth, encodeText(ancestor))).length > 0;
  }

  async search(scope: string, words: string, limit: number): Promise<Entry[]> {
    const terms = wordsOf(words).slice(0, MOST_SEARCH_WORDS).join(" ");
    return terms ? this.#documents(SEARCH, encodeText(scope), terms, limit) : [];
  }

  async readFile(id: string): Promise<Uint8Array | undefined> {
    const sql = "SELECT bytes FROM forkline.files JOIN forkline.blobs USING (hash) WHERE id = $1";
    return (await this.#read<{ bytes: Buffer }>(sql, encodeText(id)))[0]?.bytes;
  }

  commit(changes: StoreChange[], options?: CommitOptions): Promise<void> {
    return this.#writer.commit(changes, options);
  }

  acquire(resource: string, signal: AbortSignal): Promise<Lease> {
    return this.#leases.acquire(resource, signal);
  }

  /** The server's write-ahead log keeps what was removed until the server reuses those files. */
  purge(signal: AbortSignal): Promise<void> {
    return withClient(this.#url, async (client) => {
      const { rows } = await client.query(
        "SELECT tablename FROM pg_tables WHERE schemaname = 'forkline'",
      );
      for (const { tablename } of rows) {
        signal.throwIfAborted();
        await client.query(`VACUUM (FULL, ANALYZE) forkline.${client.escapeIdentifier(tablename)}`);
      }
    });
  }

  /** A value that all gateways must agree on. The first to offer one decides it. */
  async agreeOn(name: string, offer: string): Promise<string> {
    const sql = `INSERT INTO forkline.settings VALUES ($1, $2)
      ON CONFLICT (name) DO UPDATE SET value = settings.value RETURNING value`;
    const [row] = await this.#connection.session.query<{ value: string }>(sql, [name, offer]);
    return row?.value ?? offer;
  }

  async close(): Promise<void> {
    await this.#writer.close();
    this.#connection.close();
  }

  #read<Row>(sql: string, ...values: unknown[]): Promise<Row[]> {
    return this.#connection.session.read<Row>(sql, values);
  }

  async #documents<Row>(sql: string, ...values: unknown[]): Promise<Row[]> {
    const rows = await this.#read<{ data: string }>(sql, ...values);
    return rows.map(({ data }) => JSON.parse(decodeJson(data)));
  }
}
