/** Small helpers for the text of messages. */

export const shorten = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "")}…`;

/** For a name or title: one line, of bounded length. */
export const oneLine = (text: string, length = 80): string =>
  shorten(text.replace(/\s+/g, " ").trim(), length);

export const quoted = (text: string): string => text.replace(/^/gm, "> ");

/** A message as the model is shown it when a person quotes it. */
export const asQuote = (text: string): string => quoted(shorten(text, 2000));

/** Markdown that shows this text as it is written. A backslash before a bracket would open a formula. */
export const escapeMarkdown = (text: string): string =>
  text.replace(/[!-'*-/:-@[-`{-~]/g, (mark) =>
    "[]".includes(mark) ? `&#${mark.charCodeAt(0)};` : `\\${mark}`,
  );

/** Such as "12,345". */
export const formatCount = (value: number): string => value.toLocaleString("en-US");

/** Such as "19.5 MB" or "6 KB". */
export function formatSize(bytes: number): string {
  const [size, unit] = bytes < 1000 * 1024 ? [bytes / 1024, "KB"] : [bytes / 2 ** 20, "MB"];
  return `${Number(size.toPrecision(3))} ${unit}`;
}

/** A code block that no text inside it can close. */
export function fenced(text: string, language = ""): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}
