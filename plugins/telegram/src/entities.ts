/** Telegram's formatting: plain text with ranges beside it, so nothing needs escaping. */
import type { Rendered } from "@forkline/sdk";
import { limits } from "./config.ts";

export type Mark =
  | { type: "bold" | "italic" | "strikethrough" | "code" | "blockquote" }
  | { type: "pre"; language?: string }
  | { type: "text_link"; url: string }
  | { type: "text_mention"; user: { id: number; is_bot: boolean; first_name: string } };

export type Entity = Mark & { offset: number; length: number };

/** Telegram ignores entities past this many, which would lose links and let mentions ping. */
const MAX_ENTITIES = 100;
const MENTION = /(?<!\w)@\w+/g;
/** An address with a handle in its path, such as `youtube.com/@name`. */
const ADDRESS_WITH_HANDLE =
  /(?<![\w./@-])(?:https?:\/\/)?((?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}\/[\w./%~+=&?#-]{0,200}@[\w./%~+=&?#@-]*\w\/?)/gi;
const INVISIBLE = /^[\s\p{Cc}\p{Default_Ignorable_Code_Point}\u2800]*$/u;

const isStyle = ({ type }: Mark): boolean => ["bold", "italic", "strikethrough"].includes(type);
const isCode = ({ type }: Mark): boolean => type === "code" || type === "pre";
const mutesMentions = (mark: Mark): boolean => isCode(mark) || mark.type === "text_link";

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
  return { text, size: sizeOf(text, entities), extra: { entities } };
}

/** Too many entities count as too much text, so that the host splits the part. */
export function sizeOf(text: string, entities: Entity[]): number {
  const crowding = entities.length > MAX_ENTITIES ? entities.length / MAX_ENTITIES : 0;
  return Math.max(text.length, Math.ceil(crowding * limits.textLength));
}

/** A part's entities. The host's plain-text fallback has none, and must not ping either. */
export function entitiesOf({ text, extra }: Rendered): Entity[] {
  return (extra as { entities?: Entity[] } | undefined)?.entities ?? muteMentions(text, []);
}

/** Telegram notifies any `@name` that it finds outside code and links, and has no switch for it. */
function muteMentions(text: string, entities: Entity[]): Entity[] {
  const links = linkAddresses(text, entities);
  const muted = coverage(text, [...entities.filter(mutesMentions), ...links]);
  const names: Entity[] = [...text.matchAll(MENTION)]
    .filter(({ 0: name, index }) => !muted.subarray(index, index + name.length).includes(1))
    .map(({ 0: name, index }) => ({ type: "code", offset: index, length: name.length }));
  return [...links, ...names];
}

/** Makes each address with a handle a link, which reads as written and mutes the handle too. */
function linkAddresses(text: string, entities: Entity[]): Entity[] {
  if (!text.includes("@")) return [];
  return [...text.matchAll(ADDRESS_WITH_HANDLE)].flatMap(({ 0: written, 1: address, index }) => {
    const end = index + written.length;
    // A link may lie inside a style or a quote, but may not cross the edge of one.
    const isFree = entities.every((entity) => {
      const entityEnd = entity.offset + entity.length;
      if (entityEnd <= index || entity.offset >= end) return true;
      return !mutesMentions(entity) && entity.offset <= index && entityEnd >= end;
    });
    const url = written === address ? `https://${address}` : written;
    return isFree ? [{ type: "text_link", url, offset: index, length: written.length }] : [];
  });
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
