/** Writes `.env` lines. The format has no escapes, so each line is tried on the loader itself. */
import { Variables } from "@forkline/gateway";
import { Refusal } from "../failure.ts";

const QUOTES = ["'", "`", '"'];
const HEADER = "# Forkline's secrets. Keep this file out of version control.\n";

const read = (text: string, name: string): string | undefined => new Variables({}, text).get(name);

/** The value in a form that reads back as it is, if there is one. */
function quoted(value: string): string | undefined {
  if (/^[\w.:/@+=-]+$/.test(value)) return value;
  // dotenv reads past a closing quote that follows a backslash. A quote in a comment stops it.
  const stop = (quote: string): string => (value.endsWith("\\") ? ` # the ${quote} ends it` : "");
  return QUOTES.filter((quote) => !value.includes(quote))
    .map((quote) => `${quote}${value}${quote}${stop(quote)}`)
    .find((form) => read(`A=${form}`, "A") === value);
}

/** A value that no quotes can hold is spread over NAME_1, NAME_2, …, which the config joins. */
export function piecesOf(name: string, value: string): [name: string, value: string][] {
  if (/\p{Cc}/u.test(value)) {
    throw new Refusal(`${name} holds a line break or a control character. Copy it again.`);
  }
  if (quoted(value)) return [[name, value]];
  const pieces: string[] = [];
  // A blank variable counts as not set, so spaces stay with the character after them.
  for (const next of value.match(/\s*\S/gu) ?? []) {
    const longer = `${pieces.at(-1)}${next}`;
    if (pieces.length > 0 && quoted(longer)) pieces.splice(-1, 1, longer);
    else pieces.push(next);
  }
  return pieces.map((piece, index) => [`${name}_${index + 1}`, piece]);
}

/** The variables to which a file gives another value. */
export const conflictsIn = (text: string, variables: Map<string, string>): string[] =>
  [...variables].flatMap(([name, value]) => ((read(text, name) ?? value) === value ? [] : name));

/** The file with these variables set, and all its other lines as they were. */
export function withVariables(before: string, variables: Map<string, string>): string {
  let text = before ? before.replace(/\n?$/, "\n") : HEADER;
  for (const [name, value] of variables) {
    if (read(text, name) === value) continue;
    const line = `${name}=${quoted(value)}`;
    const old = new RegExp(`^([ \\t]*(?:export[ \\t]+)?)${name}[ \\t]*=.*$`, "gm");
    const others = (text.match(/[\w.-]+(?=\s*[=:])/g) ?? []).filter((other) => other !== name);
    const isRight = (next: string): boolean =>
      read(next, name) === value &&
      others.every((other) => read(next, other) === read(text, other));
    // Of two lines for a name the later counts, so adding one works where replacing does not.
    const next = [text.replace(old, (_, start) => `${start}${line}`), `${text}${line}\n`].find(
      isRight,
    );
    if (!next) throw new Refusal(`Cannot add ${name} to .env. Close the open quote in that file.`);
    text = next;
  }
  return text;
}
