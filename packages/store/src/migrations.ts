/**
 * The schema, as numbered steps. A released step is never edited: add one.
 *
 * A row is a JSON document. The fields that rows are found by are generated columns, so they cannot
 * disagree with the document. Platform ids are TEXT throughout.
 */

function documents(table: string, fields: string[], ...indexes: string[]): string {
  const columns = fields.map((field) => `, "${field}" ANY AS (data ->> '$.${field}')`).join("");
  return [
    `CREATE TABLE ${table} (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, data TEXT NOT NULL${columns}) STRICT`,
    ...indexes.map((index, number) => `CREATE INDEX ${table}_${number + 1} ON ${table} ${index}`),
  ].join(";\n");
}

export const MIGRATIONS: string[] = [
  [
    documents(
      "conversations",
      ["scope", "kind", "state", "seatKey", "at"],
      "(scope)",
      "(scope, kind)",
      "(kind)",
      "(seatKey) WHERE seatKey IS NOT NULL",
    ),
    "CREATE UNIQUE INDEX one_open_fork ON conversations (seatKey) WHERE state = 'open'",
    documents(
      "entries",
      ["parentId", "depth", "keepDepth", "conversationId", "kind"],
      "(conversationId) WHERE kind = 'compaction'",
    ),
    documents("updates", ["conversationId"], "(conversationId)"),
    documents("bindings", []),
    documents("places", ["accountKey", "chatKey", "at"], "(accountKey)", "(chatKey)"),
    documents("profiles", []),
    documents("usage", ["personId"], "(personId)"),
    documents("grants", []),
    documents("codes", ["kind", "at"]),
    documents(
      "inbox",
      ["state", "chatKey", "accountKey", "at"],
      "(state, chatKey)",
      "(state, chatKey, at)",
    ),
    documents("queue", ["conversationId"], "(conversationId)"),
    documents("turns", ["conversationId"], "(conversationId)"),
    documents(
      "parts",
      ["state", "placeKey", "turnId", "slot", "at"],
      "(state, placeKey)",
      "(turnId)",
    ),
    documents("links", ["placeKey"], "(placeKey)"),
    documents("questions", ["conversationId", "state", "kind", "at"], "(conversationId, state)"),
    documents("timers", ["kind", "scope", "at"], "(at)", "(scope) WHERE scope IS NOT NULL"),
    "CREATE TABLE files (id TEXT PRIMARY KEY, bytes BLOB NOT NULL) STRICT",
    "CREATE VIRTUAL TABLE words USING fts5(scope, text, content = '', tokenize = 'porter unicode61 remove_diacritics 2')",
  ].join(";\n"),
];
