/** Adds effects, uploads, stable person ids, tagged events and shared blobs, and renames some fields. */
import type Database from "better-sqlite3";
import { hashOf } from "../files.ts";
import { column, documentTable } from "./schema.ts";

// biome-ignore lint/suspicious/noExplicitAny: a migration reads rows whose types no longer exist
type Row = Record<string, any>;

const BATCH = 500;

/** Changes the matching documents in place. */
function rewrite(
  db: Database.Database,
  table: string,
  where: string,
  change: (row: Row) => void,
): void {
  const read = db.prepare<[number], { seq: number; data: string }>(
    `SELECT seq, data FROM ${table} WHERE seq > ? AND (${where}) ORDER BY seq LIMIT ${BATCH}`,
  );
  const write = db.prepare(`UPDATE ${table} SET data = ? WHERE seq = ?`);
  for (let rows = read.all(0); rows.length > 0; rows = read.all(rows.at(-1)?.seq ?? 0)) {
    for (const { seq, data } of rows) {
      const row = JSON.parse(data);
      change(row);
      write.run(JSON.stringify(row), seq);
    }
  }
}

function rename(row: Row, from: string, to: string): void {
  row[to] = row[from];
  row[from] = undefined;
}

const has = (path: string): string => `data ->> '$.${path}' IS NOT NULL`;

function rewriteRows(db: Database.Database): void {
  const renameNotes = (input: Row): void => rename(input, "notes", "preface");
  rewrite(db, "queue", has("notes"), renameNotes);
  rewrite(db, "turns", "TRUE", (turn) => turn.inputs.forEach(renameNotes));
  rewrite(db, "questions", has("data.pivot"), ({ data }) => data.pivot.forEach(renameNotes));
  rewrite(db, "conversations", has("seatKey"), (fork) => rename(fork, "seatKey", "bindingKey"));
  rewrite(db, "links", has("fromJob"), (link) => rename(link, "fromJob", "unprompted"));
  rewrite(db, "parts", has("source.fromJob"), ({ source }) =>
    rename(source, "fromJob", "unprompted"),
  );
  rewrite(db, "places", has("albumId"), (place) => {
    place.albumIds = [place.albumId];
    place.albumId = undefined;
  });
  rewrite(db, "inbox", has("event"), ({ event }) => {
    event.kind = event.message ? "message" : "press";
  });
  // A listed person's id was their name. It now stays their id, whatever they are called later.
  rewrite(db, "profiles", has("identities"), (profile) => {
    profile.name = profile.id;
  });
  // Format 1 did not record which model refused a file. Where it was not a chosen one, it is asked again.
  rewrite(db, "conversations", has("refusedFiles"), (conversation) => {
    const { model, refusedFiles } = conversation;
    conversation.refusedFiles = model ? { [model]: refusedFiles } : undefined;
  });
}

/** Gives each notice, command and job's message of the web chat the conversation that was last used. */
function placeHostedMessages(db: Database.Database): void {
  const parentOfJob = db
    .prepare("SELECT data ->> '$.job.parentId' FROM conversations WHERE id = ?")
    .pluck();
  const homeOf = (id: string): unknown => parentOfJob.get(id) ?? id;
  const withConversation = `${has("copy")} AND ${has("conversationId")}`;
  const first = db
    .prepare<[], string>(
      `SELECT data ->> '$.conversationId' FROM links WHERE ${withConversation} ORDER BY seq LIMIT 1`,
    )
    .pluck()
    .get();
  let current = first && homeOf(first);
  rewrite(db, "links", has("copy"), (link) => {
    if (link.conversationId) current = homeOf(link.conversationId);
    if (link.entryId && !link.unprompted) return;
    link.shownIn = current;
    link.isNotice = (link.fromSelf && !link.unprompted) || undefined;
  });
}

function shareBlobs(db: Database.Database): void {
  db.function("hash_of", { deterministic: true }, (bytes) => hashOf(bytes as Buffer));
  db.exec(`
    ALTER TABLE files RENAME TO old_files;
    CREATE TABLE files (id TEXT PRIMARY KEY, hash TEXT NOT NULL) STRICT;
    CREATE INDEX files_1 ON files (hash);
    CREATE TABLE blobs (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL) STRICT;
    INSERT INTO files SELECT id, hash_of(bytes) FROM old_files;
    INSERT OR IGNORE INTO blobs SELECT hash, bytes FROM old_files JOIN files USING (id);
    DROP TABLE old_files`);
}

export function toFormat2(db: Database.Database): void {
  // SQLite preferred this index on `scope` to the one on scope and kind, and so read every job's run.
  db.exec("DROP INDEX conversations_1");
  db.exec(`
    DROP INDEX one_open_fork;
    DROP INDEX conversations_4;
    ALTER TABLE conversations DROP COLUMN seatKey`);
  rewriteRows(db);
  placeHostedMessages(db);
  shareBlobs(db);
  // Format 1's index could not forget a row. The new one fills itself before the first search.
  db.exec(`
    DROP TABLE words;
    CREATE VIRTUAL TABLE words USING fts5(scope, text, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2')`);
  db.exec(`
    ALTER TABLE conversations ADD COLUMN ${column("bindingKey")};
    CREATE INDEX conversations_4 ON conversations (bindingKey) WHERE bindingKey IS NOT NULL;
    CREATE INDEX conversations_5 ON conversations (scope, state);
    CREATE UNIQUE INDEX one_open_fork ON conversations (bindingKey) WHERE state = 'open';
    ALTER TABLE links ADD COLUMN ${column("entryId")};
    CREATE INDEX links_by_entry ON links (entryId) WHERE entryId IS NOT NULL;
    ALTER TABLE links ADD COLUMN ${column("shownIn")};
    CREATE INDEX links_by_page ON links (shownIn) WHERE shownIn IS NOT NULL;
    ALTER TABLE profiles ADD COLUMN ${column("name")};
    CREATE INDEX profiles_1 ON profiles (name) WHERE name IS NOT NULL;
    ${documentTable("accounts", [])};
    ${documentTable("moves", [])};
    ${documentTable("storage", ["accountKey"], "(accountKey)")};
    ${documentTable("uploads", ["at"])};
    ${documentTable("effects", ["state", "waiterId", "loopKey", "at"], "(waiterId)", "(loopKey)")}`);
}
