import { createHash, randomInt } from "node:crypto";

/** No 0, 1, I or O: people read these out and type them. */
const ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

export const randomCode = (length: number): string =>
  Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");

/** An id that starts with the time, so new rows lie side by side in an index and a commit writes few pages. */
export const newId = (): string => Date.now().toString(36) + randomCode(8).toLowerCase();

/** 22 URL-safe characters that stand for these values. */
export const digest = (...values: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(values)).digest("base64url").slice(0, 22);
