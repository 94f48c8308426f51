/** The first schema. Platform ids are TEXT throughout. */
import { documentTable } from "./schema.ts";

export const FORMAT_1: string = [
  documentTable(
    "conversations",
    ["scope", "kind", "state", "seatKey", "at"],
    "(scope)",
    "(scope, kind)",
    "(kind)",
    "(seatKey) WHERE seatKey IS NOT NULL",
  ),
  "CREATE UNIQUE INDEX one_open_fork ON conversations (seatKey) WHERE state = 'open'",
  documentTable(
    "entries",
    ["parentId", "depth", "keepDepth", "conversationId", "kind"],
    "(conversationId) WHERE kind = 'compaction'",
  ),
  documentTable("updates", ["conversationId"], "(conversationId)"),
  documentTable("bindings", []),
  documentTable("places", ["accountKey", "chatKey", "at"], "(accountKey)", "(chatKey)"),
  documentTable("profiles", []),
  documentTable("usage", ["personId"], "(personId)"),
  documentTable("grants", []),
  documentTable("codes", ["kind", "at"]),
  documentTable(
    "inbox",
    ["state", "chatKey", "accountKey", "at"],
    "(state, chatKey)",
    "(state, chatKey, at)",
  ),
  documentTable("queue", ["conversationId"], "(conversationId)"),
  documentTable("turns", ["conversationId"], "(conversationId)"),
  documentTable(
    "parts",
    ["state", "placeKey", "turnId", "slot", "at"],
    "(state, placeKey)",
    "(turnId)",
  ),
  documentTable("links", ["placeKey"], "(placeKey)"),
  documentTable("questions", ["conversationId", "state", "kind", "at"], "(conversationId, state)"),
  documentTable("timers", ["kind", "scope", "at"], "(at)", "(scope) WHERE scope IS NOT NULL"),
  "CREATE TABLE files (id TEXT PRIMARY KEY, bytes BLOB NOT NULL) STRICT",
  "CREATE VIRTUAL TABLE words USING fts5(scope, text, content = '', tokenize = 'porter unicode61 remove_diacritics 2')",
].join(";\n");
