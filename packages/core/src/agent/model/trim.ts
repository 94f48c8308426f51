/** Fits one request into a window without a summary. The stored history stays whole. */
import { textBlock } from "../../records/content.ts";
import type { Entry } from "../../records/entries.ts";
import { shorten } from "../../support/strings.ts";
import { estimateTokens, planCut } from "../compaction/measure.ts";
import { inReadingOrder } from "./messages.ts";

const LEFT_OUT = "[Earlier messages are left out, since they do not fit your context window.]";
const SHORTENED = "\n[The rest is left out, since it does not fit your context window.]";
/** A tool result is never cut below this many characters. */
const SHORTEST_RESULT = 400;

/** Keeps the latest turns that fit in `room` tokens, always the last one, and a summary if it fits. */
export function withoutOldTurns(entries: Entry[], room: number): Entry[] {
  const ordered = inReadingOrder(entries);
  if (estimateTokens(ordered) <= room) return entries;
  const cut = planCut(entries, room);
  const kept = cut ? ordered.slice(cut.replaced.length) : ordered;
  const summaries = ordered.filter(({ kind }) => kind === "compaction");
  const [first, ...rest] = kept.filter(({ kind }) => kind !== "compaction");
  if (first?.kind !== "user" || (!cut && summaries.length === 0)) return entries;
  const turns = [{ ...first, blocks: [textBlock(LEFT_OUT), ...first.blocks] }, ...rest];
  return estimateTokens([...summaries, ...turns]) <= room ? [...summaries, ...turns] : turns;
}

/** Shortens the longest tool results until the entries fit in `room` tokens, or can shrink no more. */
export function withShorterResults(entries: Entry[], room: number): Entry[] {
  let fitted = entries;
  let longest = entries.reduce(
    (most, { kind, text }) => (kind === "result" ? Math.max(most, text.length) : most),
    0,
  );
  while (longest > SHORTEST_RESULT && estimateTokens(inReadingOrder(fitted)) > room) {
    const length = Math.max(SHORTEST_RESULT, Math.floor(longest * 0.75));
    fitted = entries.map((entry) =>
      entry.kind === "result" && entry.text.length > length
        ? { ...entry, text: shorten(entry.text, length) + SHORTENED }
        : entry,
    );
    longest = length;
  }
  return fitted;
}
