/** Fills an empty PostgreSQL database from SQLite. It is one transaction, so a failure leaves nothing. */
import { createHash } from "node:crypto";
import { SEARCHABLE_FIELDS, type Table } from "@forkline/core";
import type pg from "pg";
import { StoreError } from "../errors.ts";
import { hashOf } from "../files.ts";
import type { SqliteStore } from "../store.ts";
import { indexedWords } from "./commit-function.ts";
import { describeUrl, withClient } from "./driver.ts";
import { decodeJson, encodeJson, encodeText } from "./encoding.ts";
import { COMMIT_LOCK, migrate } from "./schema.ts";

const TABLES = Object.keys(SEARCHABLE_FIELDS) as Table[];
const BATCH = 200;

/** How many rows of each table, and how many files, were copied. */
export type Copied = Record<string, number>;

const differs = (what: string): StoreError =>
  new StoreError(
    `The copy of ${what} differs from the original, so nothing was kept. Run \`forkline doctor\` on the original.`,
  );

async function refuseIfUsed(client: pg.Client, url: string): Promise<void> {
  for (const table of [...TABLES, "files"]) {
    if ((await client.query(`SELECT FROM forkline.${table} LIMIT 1`)).rowCount === 0) continue;
    throw new StoreError(
      `${describeUrl(url)} has Forkline's data already. Name an empty database, and start no gateway on it before this.`,
    );
  }
}

/** Reads a table back in its order, as the store would. */
async function digestOfCopy(client: pg.Client, table: Table): Promise<string> {
  const digest = createHash("sha256");
  const sql = `SELECT seq, data::text FROM forkline.${table} WHERE seq > $1 ORDER BY seq LIMIT ${BATCH}`;
  for (let after = 0; ; ) {
    const { rows } = await client.query(sql, [after]);
    if (rows.length === 0) return digest.digest("hex");
    for (const { data } of rows) digest.update(JSON.stringify(JSON.parse(decodeJson(data))));
    after = rows.at(-1).seq;
  }
}

async function copyTable(source: SqliteStore, client: pg.Client, table: Table): Promise<number> {
  const [column, value] =
    table === "entries" ? [", words", ", to_tsvector('forkline.words', words)"] : ["", ""];
  const sql = `INSERT INTO forkline.${table} (id, data${column})
    SELECT id, data${value} FROM unnest($1::text[], $2::json[], $3::text[]) WITH ORDINALITY _(id, data, words, place)
    ORDER BY place`;
  const digest = createHash("sha256");
  let count = 0;
  for (const rows of source.pagesOf(table, BATCH)) {
    const documents = rows.map((row) => JSON.stringify(row));
    for (const document of documents) digest.update(document);
    const ids = rows.map(({ id }) => encodeText(id));
    const words = rows.map((row) => indexedWords(table, { ...row }));
    await client.query(sql, [ids, documents.map(encodeJson), words]);
    count += rows.length;
  }
  if (digest.digest("hex") !== (await digestOfCopy(client, table))) throw differs(table);
  return count;
}

async function copyFiles(source: SqliteStore, client: pg.Client): Promise<number> {
  const ids = source.fileIds();
  for (const id of ids) {
    const bytes = await source.readFile(id);
    if (!bytes) throw differs(`the file ${id}`);
    const hash = hashOf(bytes);
    const blob = "INSERT INTO forkline.blobs VALUES ($1, $2) ON CONFLICT DO NOTHING";
    await client.query(blob, [hash, bytes]);
    await client.query("INSERT INTO forkline.files VALUES ($1, $2)", [encodeText(id), hash]);
  }
  const wrong = "SELECT FROM forkline.blobs WHERE encode(sha256(bytes), 'hex') <> hash";
  if ((await client.query(wrong)).rowCount !== 0) throw differs("a file");
  return ids.length;
}

/** Nothing may write to `source` meanwhile. `agreed` holds values that `agreeOn` is to give. */
export function copyToPostgres(
  source: SqliteStore,
  url: string,
  agreed: Record<string, string> = {},
): Promise<Copied> {
  return withClient(url, async (client) => {
    await client.query("BEGIN");
    await migrate(client, url);
    await client.query(`SELECT pg_advisory_xact_lock(${COMMIT_LOCK})`);
    await refuseIfUsed(client, url);
    const copied: Copied = {};
    for (const table of TABLES) copied[table] = await copyTable(source, client, table);
    copied.files = await copyFiles(source, client);
    for (const setting of Object.entries(agreed)) {
      await client.query(
        "INSERT INTO forkline.settings VALUES ($1, $2) ON CONFLICT DO NOTHING",
        setting,
      );
    }
    await client.query("COMMIT");
    return copied;
  });
}
