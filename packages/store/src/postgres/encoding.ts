/**
 * PostgreSQL's text holds neither U+0000 nor half of a surrogate pair, and people's messages can have
 * both. Each is stored as the noncharacter U+FFFF followed by its code, and so is U+FFFF itself.
 */

/** In JSON: an escaped backslash, which is passed over, or one of the characters to replace. */
const UNSTORABLE = /\\\\|\\u(?:0000|d[89a-f][\da-f]{2})|\uffff/g;

export const encodeJson = (json: string): string =>
  json.replace(UNSTORABLE, (found) =>
    found === "\\\\" ? found : `\uffff${found.slice(2) || "ffff"}`,
  );

export const decodeJson = (stored: string): string => stored.replaceAll("\uffff", "\\u");

/** An id or a searchable field, as its column holds it. */
export const encodeText = (text: unknown): string =>
  JSON.parse(encodeJson(JSON.stringify(String(text))));

const MOST_INDEXED_CHARACTERS = 200_000;

/** The words of a text without their accents, which PostgreSQL removes only with an extension. */
export const wordsOf = (text: string): string[] =>
  text
    .slice(0, MOST_INDEXED_CHARACTERS)
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
