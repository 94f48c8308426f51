import { findCode } from "./code-ranges.ts";

/** What the tags ahead of a message ask for. `id` wins; `current` is for an id that is unknown. */
export interface ReplyTag {
  id?: string;
  current?: boolean;
}

const GAP = String.raw`\s{0,16}`;
const ID = String.raw`[^\[\]\n]{0,256}`;
const BODY = `${GAP}reply_to(?:_current${GAP}|${GAP}:${ID})`;
/** A tag may be one bracket short, on either side. */
const TAG = new RegExp(String.raw`\[\[${BODY}\]\]?|\[${BODY}\]\]`, "gi");
const LEADING_TAG = new RegExp(String.raw`\s*(${TAG.source})[^\S\n]*`, "giy");

/** A pattern for any beginning of `word`, or all of it and then `rest`. */
const beginningOf = (word: string, rest: string): string =>
  [...word].reduceRight((inner, letter) => `(?:${letter}${inner})?`, rest);
const ENDING = `(?:${beginningOf("_current", `${GAP}\\]?`)}|${GAP}(?::${ID}\\]?)?)`;
/** What could still grow into a tag, or into a longer one, at the end of the text. */
const UNFINISHED_TAG = new RegExp(`\\[\\[?${GAP}${beginningOf("reply_to", ENDING)}$`, "i");
const MAX_TAG_LENGTH = 320;

/**
 * Removes the reply tags from a whole model message, and reads those ahead of its first visible
 * text. Inside code a tag is text. Leading blank lines go too; the first line keeps its indent.
 */
export function readTags(text: string): { text: string; tag?: ReplyTag } {
  const { body, tag } = readLeadingTags(text);
  return { text: removeTags(body, 0, false).text, ...(tag && { tag }) };
}

/** Returns the text without an ending that could still grow into a tag. */
export const beforeUnfinishedTag = (text: string): string =>
  text.slice(0, text.length - (text.slice(-MAX_TAG_LENGTH).match(UNFINISHED_TAG)?.[0].length ?? 0));

/** Removes tags as a message streams. What `take` gives adds up to a beginning of `readTags`. */
export class TagStream {
  tag: ReplyTag | undefined;
  /** The message from its first visible text on, as far as it has been taken. */
  #taken = "";
  #waiting = "";

  push(delta: string): void {
    this.#waiting += delta;
  }

  /** Gives the new text that is sure to be no part of a tag. */
  take(): string {
    let ready = beforeUnfinishedTag(this.#waiting);
    const held = this.#waiting.slice(ready.length);
    if (!this.#taken) {
      const { body, tag } = readLeadingTags(ready);
      this.tag = tag;
      if (!body) return "";
      ready = body;
    }
    const { text, end } =
      ready.search(TAG) < 0
        ? { text: ready, end: this.#taken.length + ready.length }
        : removeTags(this.#taken + ready, this.#taken.length, true);
    const used = end - this.#taken.length;
    this.#taken += ready.slice(0, used);
    this.#waiting = ready.slice(used) + held;
    return text;
  }
}

function readLeadingTags(text: string): { body: string; tag?: ReplyTag } {
  let tag: ReplyTag | undefined;
  let end = 0;
  for (const match of text.matchAll(LEADING_TAG)) {
    const [, id] = match[0].match(/:([^\]]*)/) ?? [];
    if (id === undefined) tag = { ...tag, current: true };
    else if (id.trim()) tag = { ...tag, id: id.trim() };
    end = match.index + match[0].length;
  }
  const rest = text.slice(end);
  const visible = rest.search(/[^\s\p{Default_Ignorable_Code_Point}]/u);
  return { body: visible < 0 ? "" : rest.slice(rest.lastIndexOf("\n", visible) + 1), tag };
}

/** Gives `body` from `from` on without its tags. In a stream, stops at a tag that may be code. */
function removeTags(body: string, from: number, stream: boolean): { text: string; end: number } {
  const matches = [...body.slice(from).matchAll(TAG)];
  const ranges = matches.length > 0 ? findCode(body) : [];
  const code = ranges.filter((range) => !range.undecided);
  const undecided = (stream && ranges.find((range) => range.undecided)) || { start: body.length };
  let text = "";
  let copied = from;
  let next = 0;
  for (const match of matches) {
    const at = from + match.index;
    if (at > undecided.start) return { text: text + body.slice(copied, at), end: at };
    while ((code[next]?.end ?? Infinity) <= at) next++;
    if ((code[next]?.start ?? Infinity) <= at) continue;
    text += body.slice(copied, at);
    copied = at + match[0].length;
  }
  return { text: text + body.slice(copied), end: body.length };
}
