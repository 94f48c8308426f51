/** Sorts SQLite's errors by what can be done about them. */

/** Something about the database or its folder that a person has to mend. The message says what. */
export class StoreError extends Error {
  override readonly name = "StoreError";
}

export const codeOf = (error: unknown): string =>
  error instanceof Error && "code" in error ? String(error.code) : "";

/** Another connection holds the write lock. */
export const isLocked = (error: unknown): boolean => codeOf(error).startsWith("SQLITE_BUSY");

/** Nothing can be written now, and the same write may work later. */
export const isOutage = (error: unknown): boolean =>
  /^SQLITE_(BUSY|FULL|IOERR|READONLY|CANTOPEN)/.test(codeOf(error));

/** Damage inside a long row leaves its pages valid, and shows only as a document that is no JSON. */
export const isDamage = (error: unknown): boolean =>
  /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error)) ||
  error instanceof SyntaxError ||
  (error instanceof Error && error.message === "malformed JSON");
