/** Turns the other config's text into ours without copying a secret or making up a variable. */
import type { SourceKey } from "./source-key.ts";
import type { ReadToken } from "./tokens.ts";

/** Both configs write a variable as `${NAME}`. Any other `${` is plain text there, and needs an escape here. */
export const escapeText = (text: string): string =>
  text.replace(/(?<!\$)\$\{(?![A-Z_][A-Z\d_]*\})/g, () => "$${");

/** A password, a query or a long path segment in an address may be a secret. */
const SECRET_IN_URL = /:\/\/([^/]*@|.*\?|[^/]*\/.*[\w:-]{24})/;

/** Returns the text, or a variable to set if the text is an address that may hold a secret. */
export function readPublic(key: SourceKey, name: string, readToken: ReadToken): string | undefined {
  if (!key.isSet) return undefined;
  const text = String(key.value);
  return SECRET_IN_URL.test(text) ? readToken(key, name) : escapeText(text);
}

export const variableName = (...parts: string[]): string =>
  parts.join("_").toUpperCase().replace(/\W/g, "_").replace(/^\d/, "_$&");
