/** Telegram's formatting: plain text with ranges beside it, so nothing needs escaping. */
import type { Rendered } from "@forkline/sdk";
import { limits } from "./config.ts";

export type Mark =
  | { type: "bold" | "italic" | "strikethrough" | "code" | "blockquote" }
  | { type: "pre"; language?: string }
  | { type: "text_link"; url: string };

export type Entity = Mark & { offset: number; length: number };

/** Telegram ignores entities past this many, which would lose links and let mentions ping. */
const MOST_ENTITIES = 100;
const MENTION = /(?<!\w)@\w+/g;
const INVISIBLE = /^[\s\p{Cc}\p{Default_Ignorable_Code_Point}\u2800]*$/u;

const isStyle = ({ type }: Mark): boolean => ["bold", "italic", "strikethrough"].includes(type);
const isCode = ({ type }: Mark): boolean => type === "code" || type === "pre";

/** Makes written text and its ranges into a message that Telegram takes as it is. */
export function finish(written: string, ranges: Entity[]): Rendered {
  const text = INVISIBLE.test(written) ? "" : written.trimEnd();
  const inside = ranges
    .map((range) => ({ ...range, length: Math.min(range.length, text.length - range.offset) }))
    .filter(({ length }) => length > 0);
  const all = [...inside, ...muteMentions(text, inside)];
  const code = coverage(text, all.filter(isCode));
  const entities = all
    .flatMap((entity) => (isStyle(entity) ? cutAround(code, entity) : entity))
    .sort((a, b) => a.offset - b.offset || b.length - a.length);
  // Too many entities count as too much text, so that the host splits the part.
  const crowding = entities.length > MOST_ENTITIES ? entities.length / MOST_ENTITIES : 0;
  const size = Math.max(text.length, Math.ceil(crowding * limits.textLength));
  return { text, size, extra: { entities } };
}

/** A part's entities. The host's plain-text fallback has none, and must not ping either. */
export function entitiesOf({ text, extra }: Rendered): Entity[] {
  return (extra as { entities?: Entity[] } | undefined)?.entities ?? muteMentions(text, []);
}

/** Telegram notifies any `@name` that it finds outside code and links, and has no switch for it. */
function muteMentions(text: string, entities: Entity[]): Entity[] {
  const muting = entities.filter((entity) => isCode(entity) || entity.type === "text_link");
  const muted = coverage(text, muting);
  return [...text.matchAll(MENTION)]
    .filter(({ 0: name, index }) => !muted.subarray(index, index + name.length).includes(1))
    .map(({ 0: name, index }) => ({ type: "code", offset: index, length: name.length }));
}

/** 1 for each position of the text that is inside one of the entities. */
function coverage(text: string, entities: Entity[]): Uint8Array {
  const covered = new Uint8Array(text.length);
  for (const { offset, length } of entities) covered.fill(1, offset, offset + length);
  return covered;
}

/** A style may not overlap code, so it stops before it and starts again after. */
function cutAround(code: Uint8Array, style: Entity): Entity[] {
  const pieces: Entity[] = [];
  const end = style.offset + style.length;
  let offset = style.offset;
  for (let at = offset; at <= end; at++) {
    if (at < end && !code[at]) continue;
    if (at > offset) pieces.push({ ...style, offset, length: at - offset });
    offset = at + 1;
  }
  return pieces;
}
