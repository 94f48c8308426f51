/**
 * The tables, all in the schema `forkline`. A row is a `json` document, which unlike `jsonb` keeps the
 * order of its keys. The fields that rows are found by are generated columns.
 */
import type pg from "pg";
import { StoreError } from "../errors.ts";
import { describeUrl } from "./driver.ts";

const column = (field: string, type = "text"): string =>
  `"${field}" ${type} GENERATED ALWAYS AS ((data ->> '${field}')::${type}) STORED`;

/** Each index names its columns with spaces between. `seq` is added, since results are sorted by it. */
function documentTable(table: string, fields: string[], ...indexes: string[]): string {
  const columns = [column("at", "float8"), ...fields.map((field) => column(field))];
  const quoted = (index: string): string =>
    `${index} seq`.replace(/\w+/g, '"$&"').replaceAll(" ", ", ");
  return [
    `CREATE TABLE forkline.${table} (
      id text PRIMARY KEY, seq bigint GENERATED ALWAYS AS IDENTITY UNIQUE, data json NOT NULL, ${columns.join()})`,
    ...indexes.map((index) => `CREATE INDEX ON forkline.${table} (${quoted(index)})`),
  ].join(";\n");
}

const FORMAT_2_TABLES = [
  documentTable(
    "conversations",
    ["scope", "kind", "state", "bindingKey"],
    "scope kind",
    "scope state",
    "kind",
    "bindingKey",
  ),
  documentTable("entries", ["conversationId", "kind"], "conversationId", "kind"),
  documentTable("updates", ["conversationId"], "conversationId"),
  documentTable("bindings", []),
  documentTable("places", ["accountKey", "chatKey"], "accountKey", "chatKey"),
  documentTable("profiles", ["name"], "name"),
  documentTable("usage", ["personId"], "personId"),
  documentTable("grants", []),
  documentTable("codes", ["kind"]),
  documentTable("inbox", ["state", "chatKey", "accountKey"], "state chatKey", "chatKey"),
  documentTable("queue", ["conversationId"], "conversationId"),
  documentTable("turns", ["conversationId"], "conversationId"),
  documentTable(
    "parts",
    ["state", "placeKey", "turnId", "slot"],
    "state placeKey",
    "placeKey",
    "turnId",
  ),
  documentTable("links", ["placeKey", "entryId", "shownIn"], "placeKey", "entryId", "shownIn"),
  documentTable("questions", ["conversationId", "state", "kind"], "conversationId state"),
  documentTable("timers", ["kind", "scope"], "at", "scope"),
  documentTable("effects", ["state", "waiterId", "loopKey"], "waiterId", "loopKey"),
  documentTable("uploads", []),
  documentTable("accounts", []),
  documentTable("moves", []),
  documentTable("storage", ["accountKey"], "accountKey"),
];

const FORMAT_2 = `
  CREATE SCHEMA IF NOT EXISTS forkline;
  CREATE TABLE forkline.settings (name text PRIMARY KEY, value text NOT NULL);
  CREATE TABLE forkline.files (id text PRIMARY KEY, hash text NOT NULL);
  CREATE INDEX ON forkline.files (hash);
  CREATE TABLE forkline.blobs (hash text PRIMARY KEY, bytes bytea NOT NULL);
  ${FORMAT_2_TABLES.join(";\n")};
  CREATE UNIQUE INDEX one_open_fork ON forkline.conversations ("bindingKey") WHERE state = 'open';
  ALTER TABLE forkline.entries
    ADD ${column("parentId")}, ADD ${column("depth", "int")}, ADD ${column("keepDepth", "int")},
    ADD words tsvector;
  CREATE INDEX ON forkline.entries USING gin (words);
  -- The planner's samples would keep words and files that have been erased.
  ALTER TABLE forkline.entries ALTER words SET STATISTICS 0;
  ALTER TABLE forkline.blobs ALTER bytes SET STATISTICS 0;
  -- PostgreSQL's own English drops common words, which people search for too.
  CREATE TEXT SEARCH DICTIONARY forkline.stems (TEMPLATE = snowball, LANGUAGE = english);
  CREATE TEXT SEARCH CONFIGURATION forkline.words (COPY = simple);
  ALTER TEXT SEARCH CONFIGURATION forkline.words ALTER MAPPING FOR asciiword WITH forkline.stems`;

/**
 * The steps to each format, numbered as SQLite's are. A released step is never edited. A new one only
 * adds, because gateways of the release before keep running while it is applied.
 */
const MIGRATIONS: [format: number, sql: string][] = [[2, FORMAT_2]];

export const CURRENT_FORMAT = Math.max(...MIGRATIONS.map(([format]) => format));

/** Advisory locks with two numbers never meet the leases, which have one. */
export const MIGRATION_LOCK = "1718383468, 1";
export const COMMIT_LOCK = "1718383468, 2";

/** 0 if no gateway has run on this database. Refuses a format that is newer than this release. */
export async function formatOf(client: pg.Client, url: string): Promise<number> {
  const tables = await client.query(
    "SELECT FROM pg_tables WHERE schemaname = 'forkline' AND tablename = 'settings'",
  );
  if (tables.rowCount === 0) return 0;
  const { rows } = await client.query("SELECT value FROM forkline.settings WHERE name = 'format'");
  const format = Number(rows[0].value);
  if (format <= CURRENT_FORMAT) return format;
  throw new StoreError(
    `${describeUrl(url)} has format ${format}, and this Forkline knows formats up to ${CURRENT_FORMAT}. It was left untouched. Upgrade Forkline, or restore a backup.`,
  );
}

/** Call this in a transaction. Of gateways that start together, one migrates and the others wait. */
export async function migrate(client: pg.Client, url: string): Promise<void> {
  await client.query(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
  const found = await formatOf(client, url);
  if (found === CURRENT_FORMAT) return;
  for (const [format, sql] of MIGRATIONS) if (format > found) await client.query(sql);
  await client.query(
    "INSERT INTO forkline.settings VALUES ('format', $1) ON CONFLICT (name) DO UPDATE SET value = $1",
    [CURRENT_FORMAT],
  );
}
