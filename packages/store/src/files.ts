/** A file's row names a blob by the hash of its bytes, so equal files are stored once. */
import { createHash } from "node:crypto";
import type { Statements } from "./statements.ts";

export const hashOf = (bytes: Uint8Array): string =>
  createHash("sha256").update(bytes).digest("hex");

export function putFile(sql: Statements, id: string, bytes: Uint8Array): void {
  const hash = hashOf(bytes);
  sql.get("INSERT OR IGNORE INTO blobs (hash, bytes) VALUES (?, ?)").run(hash, bytes);
  sql.get("INSERT INTO files (id, hash) VALUES (?, ?)").run(id, hash);
}

export function removeFile(sql: Statements, id: string): void {
  const hash = sql.get("DELETE FROM files WHERE id = ? RETURNING hash").get(id) ?? null;
  sql
    .get(
      "DELETE FROM blobs WHERE hash = :hash AND NOT EXISTS (SELECT 1 FROM files WHERE hash = :hash)",
    )
    .run({ hash });
}

export const readFile = (sql: Statements, id: string): Uint8Array | undefined =>
  sql.get("SELECT bytes FROM files JOIN blobs USING (hash) WHERE id = ?").get(id) as
    | Buffer
    | undefined;
