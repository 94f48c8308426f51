/**
 * A batch of commits is one call of a function on the server. So it takes one round trip, and a gateway
 * that freezes never holds a transaction open. The function is temporary: each session defines its own,
 * and gateways of different releases do not disturb each other.
 */
import type { Fields, StoreChange } from "@forkline/core";
import { hashOf } from "../files.ts";
import { encodeJson, wordsOf } from "./encoding.ts";
import { COMMIT_LOCK } from "./schema.ts";

export const EVENT_CHANNEL = "forkline";

/** PostgreSQL refuses a notification of 8,000 bytes. Events that wake a loop hold only ids. */
const LONGEST_MESSAGE = 7999;

export const DEFINE_FUNCTIONS = `
CREATE OR REPLACE FUNCTION pg_temp.merged(stored json, fields json, cleared text[], adds bool) RETURNS json
LANGUAGE plpgsql AS $$ BEGIN RETURN (
  SELECT '{' || string_agg(to_json(key) || ':' || CASE
      WHEN adds AND json_typeof(given.value) = 'number' AND json_typeof(kept.value) = 'number'
      THEN (given.value::text::numeric + kept.value::text::numeric)::float8::text
      ELSE coalesce(given.value, kept.value)::text
    END, ',' ORDER BY kept.ordinality, given.ordinality) || '}'
  FROM json_each(stored) WITH ORDINALITY kept FULL JOIN json_each(fields) WITH ORDINALITY given USING (key)
  WHERE key <> ALL (cleared)
); END $$;

CREATE OR REPLACE FUNCTION pg_temp.condition(fields json) RETURNS text
LANGUAGE plpgsql AS $$ BEGIN RETURN (
  SELECT coalesce(string_agg(format('%I = ANY (%L)', key, ARRAY(SELECT json_array_elements_text(value))), ' AND '), 'TRUE')
  FROM json_each(fields)
); END $$;

CREATE OR REPLACE FUNCTION pg_temp.apply(changes json, contents bytea[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  c record; target text; stored json; differs text; counted bigint; freed text;
BEGIN
  FOR c IN SELECT * FROM json_to_recordset(changes) AS _(
    op text, "table" text, id text, fields json, cleared text[], words text,
    "where" json, count bigint, before float8, hash text, content int)
  LOOP
    target := 'forkline.' || quote_ident(c.table);
    CASE c.op
    WHEN 'putFile' THEN
      INSERT INTO forkline.blobs VALUES (c.hash, contents[c.content]) ON CONFLICT DO NOTHING;
      INSERT INTO forkline.files VALUES (c.id, c.hash);
    WHEN 'removeFile' THEN
      DELETE FROM forkline.files WHERE id = c.id RETURNING hash INTO freed;
      DELETE FROM forkline.blobs WHERE hash = freed AND NOT EXISTS (SELECT FROM forkline.files WHERE hash = freed);
    WHEN 'remove' THEN
      EXECUTE format('DELETE FROM %s WHERE id = $1', target) USING c.id;
    WHEN 'removeOlder' THEN
      EXECUTE format('DELETE FROM %s WHERE %s AND at < $1', target, pg_temp.condition(c.where)) USING c.before;
    WHEN 'expectCount' THEN
      EXECUTE format('SELECT count(*) FROM %s WHERE %s', target, pg_temp.condition(c.where)) INTO counted;
      IF counted <> c.count THEN RAISE '% has % such rows, and not %', c.table, counted, c.count; END IF;
    WHEN 'expect' THEN
      EXECUTE format('SELECT data FROM %s WHERE id = $1', target) INTO stored USING c.id;
      SELECT key INTO differs FROM (SELECT json_object_keys(c.fields) UNION ALL SELECT unnest(c.cleared)) _(key)
      WHERE (stored -> key)::text IS DISTINCT FROM (c.fields -> key)::text;
      IF FOUND THEN RAISE '% % has another % than expected', c.table, c.id, differs; END IF;
    ELSE
      counted := 0;
      IF c.op <> 'insert' THEN
        EXECUTE format('UPDATE %s SET data = pg_temp.merged(data, $2, $3, $4) WHERE id = $1', target)
        USING c.id, c.fields, c.cleared, c.op = 'add';
        GET DIAGNOSTICS counted = ROW_COUNT;
      END IF;
      IF counted = 0 AND c.op <> 'update' THEN
        EXECUTE format('INSERT INTO %s (id, data) VALUES ($1, $2)', target) USING c.id, c.fields;
      END IF;
      IF c.words IS NOT NULL THEN
        UPDATE forkline.entries SET words = to_tsvector('forkline.words', c.words) WHERE id = c.id;
      END IF;
    END CASE;
  END LOOP;
END $$;

CREATE OR REPLACE FUNCTION pg_temp.commit_all(batch json, contents bytea[], syncs bool)
RETURNS TABLE (refusal text, is_conflict bool) LANGUAGE plpgsql AS $$
DECLARE one record;
BEGIN
  IF NOT syncs THEN PERFORM set_config('synchronous_commit', 'off', true); END IF;
  FOR one IN SELECT * FROM json_to_recordset(batch) AS _(changes json, publish text[]) LOOP
    -- Commits take turns, as in SQLite, so what one expects still holds when it ends.
    IF one.changes::text <> '[]' THEN PERFORM pg_advisory_xact_lock(${COMMIT_LOCK}); END IF;
    refusal := NULL;
    BEGIN
      PERFORM pg_temp.apply(one.changes, contents);
      PERFORM pg_notify('${EVENT_CHANNEL}', message) FROM unnest(one.publish) message
      WHERE octet_length(message) <= ${LONGEST_MESSAGE};
    EXCEPTION
      WHEN raise_exception OR unique_violation THEN refusal := SQLERRM; is_conflict := true;
      WHEN data_exception OR integrity_constraint_violation OR program_limit_exceeded
        OR syntax_error_or_access_rule_violation THEN refusal := SQLERRM; is_conflict := false;
    END;
    RETURN NEXT;
  END LOOP;
END $$`;

export interface Commit {
  changes: StoreChange[];
  publish?: string[];
  repeatable?: boolean;
}

/** The function returns one of these for each commit. */
export interface Outcome {
  refusal: string | null;
  is_conflict: boolean;
}

/** The words by which an entry is found, if these fields set its text. */
export const indexedWords = (table: string, fields: Fields): string | undefined =>
  table === "entries" && "text" in fields
    ? wordsOf(String(fields.text ?? "")).join(" ")
    : undefined;

/** A change as the function reads it. A file's bytes are added to `contents`. */
function argumentFor(change: StoreChange, contents: Uint8Array[]): object {
  if (change.op === "putFile") {
    const { op, id, bytes } = change;
    return { op, id, hash: hashOf(bytes), content: contents.push(bytes) };
  }
  if ("where" in change) {
    const lists = Object.entries(change.where).map(([field, value]) => [field, [value].flat()]);
    return { ...change, where: Object.fromEntries(lists) };
  }
  if (!("fields" in change)) return change;
  const { table, fields } = change;
  const cleared = Object.keys(fields).filter((key) => fields[key] === undefined);
  return { ...change, cleared, words: indexedWords(table, fields) };
}

export function callFor(batch: Commit[]): [sql: string, values: unknown[]] {
  const contents: Uint8Array[] = [];
  const commits = batch.map(({ changes, publish }) => ({
    changes: changes.map((change) => argumentFor(change, contents)),
    publish,
  }));
  const syncs = batch.some(({ changes, repeatable }) => changes.length > 0 && !repeatable);
  return [
    "SELECT * FROM pg_temp.commit_all($1, $2, $3)",
    [encodeJson(JSON.stringify(commits)), contents, syncs],
  ];
}
