import { createHash, randomInt } from "node:crypto";

/** No 0, 1, I or O: people read these out and type them. */
const ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

export const randomCode = (length: number): string =>
  Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");

export const newId = (): string => randomCode(14).toLowerCase();

/** 22 URL-safe characters that stand for these values. */
export const digest = (...values: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(values)).digest("base64url").slice(0, 22);
