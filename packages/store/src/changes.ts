/** Applies one change inside a transaction. */
import { Conflict, type Fields, type StoreChange } from "@forkline/core";
import { codeOf } from "./errors.ts";
import { putFile, removeFile } from "./files.ts";
import { type Statements, whereClause } from "./statements.ts";

function sum(stored: Fields, added: Fields): Fields {
  const entries = Object.entries(added).map(([key, value]) => [
    key,
    typeof value === "number" ? value + Number(stored[key] ?? 0) : value,
  ]);
  return Object.fromEntries(entries);
}

function writeRow(sql: Statements, change: Extract<StoreChange, { fields: Fields }>): void {
  const { op, table, id, fields } = change;
  const [stored] =
    op === "insert" ? [] : sql.documents<Fields>(`SELECT data FROM ${table} WHERE id = ?`, id);
  if (op === "expect") {
    const differs = Object.keys(fields).find(
      (key) => JSON.stringify(stored?.[key]) !== JSON.stringify(fields[key]),
    );
    if (differs) throw new Conflict(`${table} ${id} has another ${differs} than expected`);
  } else if (stored) {
    const data = JSON.stringify({ ...stored, ...(op === "add" ? sum(stored, fields) : fields) });
    sql.get(`UPDATE ${table} SET data = ? WHERE id = ?`).run(data, id);
  } else if (op !== "update") {
    sql.get(`INSERT INTO ${table} (id, data) VALUES (?, ?)`).run(id, JSON.stringify(fields));
  }
}

export function applyChange(sql: Statements, change: StoreChange): void {
  if (change.op === "putFile") {
    putFile(sql, change.id, change.bytes);
  } else if (change.op === "removeFile") {
    removeFile(sql, change.id);
  } else if (change.op === "remove") {
    sql.get(`DELETE FROM ${change.table} WHERE id = ?`).run(change.id);
  } else if (change.op === "expectCount") {
    const where = whereClause(change.where);
    const query = `SELECT count(*) FROM ${change.table} WHERE ${where.sql}`;
    const count = sql.get(query).get(...where.values);
    if (count !== change.count) {
      throw new Conflict(`${change.table} has ${count} such rows, and not ${change.count}`);
    }
  } else if (change.op === "removeOlder") {
    const where = whereClause(change.where);
    sql
      .get(`DELETE FROM ${change.table} WHERE ${where.sql} AND at < ?`)
      .run(...where.values, change.before);
  } else {
    try {
      writeRow(sql, change);
    } catch (error) {
      if (codeOf(error) !== "SQLITE_CONSTRAINT_UNIQUE") throw error;
      throw new Conflict(`${change.table} already has a row like ${change.id}`, { cause: error });
    }
  }
}
