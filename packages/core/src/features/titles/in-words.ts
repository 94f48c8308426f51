/** Recognises a request to rename in plain words. Anything that could be a prompt goes to the model. */
import { oneLine } from "../../support/strings.ts";

export const MOST_TITLE_WORDS = 5;

/** "The thread" may be a program's, and a branch, topic or fork may be git's or a subject's. */
const THIS_ONE = "this (?:thread|conversation|chat)";
const THE_ONE = `(?:${THIS_ONE}|the (?:conversation|chat))`;

const request = (start: string): RegExp =>
  new RegExp(`^(?:please,? )?(?:${start}) (.+?)(?:,? please)?[.!]?$`, "i");

/** A word or a colon sets the name apart. */
const SET_APART = request(`rename ${THE_ONE}(?: to| as|:)|(?:call|name|title) ${THIS_ONE}:`);
/** Nothing sets the name apart, so the noun may go on, as in "Name this thread pool class". */
const RUN_ON = request(`(?:call|name|title|rename) ${THIS_ONE}`);
const IN_QUOTES = /^["“„'‘].+["”“'’]$/;
/** Words that follow such a request without being a name. */
const NO_NAME = /^(?:please|again|for me|(?:some|any)thing\b.*)$|\?$/i;

export const cleanTitle = (text: string): string =>
  oneLine(text.trim().replace(/^["“”„'‘’*#\s]+|["“”'‘’*.]+$/g, ""));

/** One word, or several that start and end with a capital, as "Trip to Rome" does and "API with curl" not. */
const looksLikeTitle = (name: string): boolean =>
  !/\s/.test(name) || /^\p{Lu}.*\s[^\s\p{Ll}]\S*$/u.test(name);

/** A run-on name counts in quotes, or if only its capital marks it, after a plain "call this thread". */
function runOnName(text: string): string | undefined {
  const name = RUN_ON.exec(text)?.[1];
  if (!name || IN_QUOTES.test(name)) return name;
  const isCalled = /^(?:[Pp]lease,? )?[Cc]all this [a-z]+ /.test(text);
  return isCalled && !/^\p{Ll}/u.test(name) ? name : undefined;
}

/** The name in "Call this thread Taxes" and the like. */
export function renameInWords(message: string): string | undefined {
  if (message.length >= 200) return undefined;
  const text = message.trim();
  const name = SET_APART.exec(text)?.[1] ?? runOnName(text) ?? "";
  const isMarked = IN_QUOTES.test(name) || text.includes(`: ${name}`);
  if (!isMarked && !looksLikeTitle(name)) return undefined;
  const title = name && !NO_NAME.test(name) ? cleanTitle(name) : undefined;
  return title && title.split(" ").length <= MOST_TITLE_WORDS ? title : undefined;
}
