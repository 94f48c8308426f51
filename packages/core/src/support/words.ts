/** Small pieces of wording. */

export const shorten = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "")}…`;

/** For a name or title: one line, of bounded length. */
export const oneLine = (text: string, length = 80): string =>
  shorten(text.replace(/\s+/g, " ").trim(), length);

export const quoted = (text: string): string => text.replace(/^/gm, "> ");

/** Markdown that shows this text as it is written. */
export const literal = (text: string): string => text.replace(/[!-/:-@[-`{-~]/g, "\\$&");

export const count = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ",");

/** A code block that no text inside it can close. */
export function fenced(text: string, language = ""): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}
