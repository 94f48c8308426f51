/**
 * A row is a JSON document, stored as text so that its keys keep their order. The fields that rows
 * are found by are generated columns, so they cannot disagree with the document.
 */

export const column = (field: string): string => `"${field}" ANY AS (data ->> '$.${field}')`;

export function documentTable(table: string, fields: string[], ...indexes: string[]): string {
  const columns = fields.map((field) => `, ${column(field)}`).join("");
  return [
    `CREATE TABLE ${table} (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, data TEXT NOT NULL${columns}) STRICT`,
    ...indexes.map((index, number) => `CREATE INDEX ${table}_${number + 1} ON ${table} ${index}`),
  ].join(";\n");
}
