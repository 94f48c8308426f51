/** What core needs from a database. Each call is one transaction. */
import type { Conversation, Entry, Update } from "../records/history.ts";
import type { Binding, Code, DailyUsage, Grant, KnownPlace, Profile } from "../records/people.ts";
import type { InboxItem, Input, Link, Part, Question, Timer, Turn } from "../records/work.ts";

export interface Tables {
  conversations: Conversation;
  entries: Entry;
  updates: Update;
  bindings: Binding;
  places: KnownPlace;
  profiles: Profile;
  usage: DailyUsage;
  grants: Grant;
  codes: Code;
  inbox: InboxItem;
  queue: Input;
  turns: Turn;
  parts: Part;
  links: Link;
  questions: Question;
  timers: Timer;
}

export type Table = keyof Tables;

/** Fields that must be equal. Only top-level strings can be searched for. */
export type Where<T extends Table> = {
  [Key in keyof Tables[T] as Tables[T][Key] extends string | undefined
    ? Key
    : never]?: Tables[T][Key];
};

export interface FindOptions {
  /** `at` sorts by that field. Default: the order in which the rows were first written. */
  by?: "at";
  newestFirst?: boolean;
  /** Only rows that were first written before the row with this id. */
  before?: string;
  limit?: number;
}

type Fields = Record<string, unknown>;

/** One step of a commit. Build these with the functions below, which check the types. */
export type Change =
  | { op: "insert" | "put" | "update" | "add"; table: Table; id: string; fields: Fields }
  | { op: "expect"; table: Table; id: string; fields: Fields }
  | { op: "remove"; table: Table; id: string }
  | { op: "prune"; table: Table; where: Fields; before: number }
  | { op: "file"; id: string; bytes: Uint8Array };

export interface StoreReader {
  get<T extends Table>(table: T, id: string): Promise<Tables[T] | undefined>;
  find<T extends Table>(table: T, where: Where<T>, options?: FindOptions): Promise<Tables[T][]>;
  /** The path down to `head`: all of it, or from what its latest compaction kept. */
  path(head: string, extent: "whole" | "context"): Promise<Entry[]>;
  /** An entry counts as its own ancestor. */
  isAncestor(ancestor: string, of: string): Promise<boolean>;
  /** What people and the assistant said in one scope that has all of these words; best first. */
  search(scope: string, words: string, limit: number): Promise<Entry[]>;
  readFile(id: string): Promise<Uint8Array | undefined>;
}

export interface CommitOptions {
  /**
   * The commit need not reach the disk before it resolves, since a restart would make it again.
   * It still survives a killed process, and reaches the disk with the next ordinary commit.
   */
  repeatable?: boolean;
}

export interface Store extends StoreReader {
  /** Applies all changes in order, or none. */
  commit(changes: Change[], options?: CommitOptions): Promise<void>;
}

/** A commit found the rows other than it expected. Read again, and decide again. */
export class Conflict extends Error {
  override readonly name = "Conflict";
}

const rowChange =
  (op: "insert" | "put" | "add") =>
  <T extends Table>(table: T, row: Tables[T]): Change => ({
    op,
    table,
    id: row.id,
    fields: { ...row },
  });

/** Adds a row. A conflict if it exists. */
export const insert = rowChange("insert");

/** Adds a row, or sets these fields of the one that exists. `undefined` clears a field. */
export const put = rowChange("put");

/** Like `put`, but numbers are added to those that are there. */
export const add = rowChange("add");

/** Sets fields of a row, if it exists. */
export const update = <T extends Table>(
  table: T,
  id: string,
  fields: Partial<Tables[T]>,
): Change => ({
  op: "update",
  table,
  id,
  fields,
});

/** A conflict unless these fields are as given. A missing row has every field `undefined`. */
export const expect = <T extends Table>(
  table: T,
  id: string,
  fields: Partial<Tables[T]>,
): Change => ({
  op: "expect",
  table,
  id,
  fields,
});

export const remove = (table: Table, id: string): Change => ({ op: "remove", table, id });

/** Removes the matching rows whose `at` lies before a time. */
export const prune = <T extends Table>(table: T, where: Where<T>, before: number): Change => ({
  op: "prune",
  table,
  where,
  before,
});
