/** Builds the steps of a commit, with their fields checked against the table's rows. */
import type { StoreChange, Table, Tables, Where } from "./store.ts";

const rowChange =
  (op: "insert" | "put" | "add") =>
  <T extends Table>(table: T, row: Tables[T]): StoreChange => ({
    op,
    table,
    id: row.id,
    fields: { ...row },
  });

const fieldChange =
  (op: "update" | "expect") =>
  <T extends Table>(table: T, id: string, fields: Partial<Tables[T]>): StoreChange => ({
    op,
    table,
    id,
    fields,
  });

/** Adds a row. The commit fails with a `Conflict` if the row exists. */
export const insert = rowChange("insert");

/** Adds a row, or sets these fields of the one that exists. `undefined` clears a field. */
export const put = rowChange("put");

/** Like `put`, but numbers are added to the stored ones. */
export const add = rowChange("add");

/** Sets fields of a row, if the row exists. */
export const update = fieldChange("update");

/** Fails the commit with a `Conflict` unless the row has these values. A missing row has none. */
export const expectRow = fieldChange("expect");

/** Fails the commit with a `Conflict` unless this many rows match, and so notices added rows. */
export const expectCount = <T extends Table>(
  table: T,
  where: Where<T>,
  count: number,
): StoreChange => ({ op: "expectCount", table, where, count });

export const remove = (table: Table, id: string): StoreChange => ({ op: "remove", table, id });

/** Removes a row, and fails the commit with a `Conflict` if something else has removed it first. */
export const take = (table: Table, id: string): StoreChange[] => [
  expectRow(table, id, { id }),
  remove(table, id),
];

/** Removes the matching rows whose `at` lies before a time. */
export const removeOlder = <T extends Table>(
  table: T,
  where: Where<T>,
  before: number,
): StoreChange => ({ op: "removeOlder", table, where, before });

export const putFile = (id: string, bytes: Uint8Array): StoreChange => ({
  op: "putFile",
  id,
  bytes,
});

export const removeFile = (id: string): StoreChange => ({ op: "removeFile", id });
