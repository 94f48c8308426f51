/** How large a context is, and where to cut it. */
import type { Core } from "../core.ts";
import type { Entry, EntryBody, FileBlock } from "../records/history.ts";
import { type Agent, requestOf } from "../turns/agent.ts";
import { inReadingOrder } from "../turns/request.ts";

export const textTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / 4);

function fileTokens({ mediaType, size }: FileBlock): number {
  if (mediaType.startsWith("image/")) return 1600;
  return Math.ceil(mediaType === "text/plain" ? size / 4 : Math.min(size / 30, 100_000));
}

/** A rough size in tokens, which needs no call to the provider. */
export function estimate(entries: EntryBody[]): number {
  let tokens = 0;
  for (const entry of entries) {
    if (entry.kind === "user") {
      for (const block of entry.blocks)
        tokens += block.type === "text" ? textTokens(block.text) : fileTokens(block);
    } else {
      tokens += textTokens(
        entry.text + (entry.kind === "assistant" ? JSON.stringify(entry.calls) : ""),
      );
    }
  }
  return tokens;
}

/** The count at the latest reply or compaction, plus an estimate for what came after. */
export function contextTokens(entries: Entry[]): number {
  const index = entries.findLastIndex(
    (entry) => entry.kind === "compaction" || (entry.kind === "assistant" && entry.usage),
  );
  return sizeAt(entries[index]) + estimate(entries.slice(index + 1));
}

function sizeAt(entry: Entry | undefined): number {
  if (entry?.kind === "compaction") return entry.tokens;
  if (entry?.kind !== "assistant" || !entry.usage) return 0;
  const { input, cacheRead, cacheWrite, output } = entry.usage;
  return input + cacheRead + cacheWrite + output;
}

/** Real tokens for each estimated one. The estimate knows neither the tokenizer nor the thinking. */
export function scaleOf(entries: Entry[], agent: Agent): number {
  const fixed = textTokens(JSON.stringify(requestOf(agent, [])));
  return Math.max(
    1,
    (contextTokens(entries) - fixed) / Math.max(1, estimate(inReadingOrder(entries))),
  );
}

/** No model has a smaller window than this, so a smaller context needs no question about it. */
const SMALLEST_WINDOW = 4000;

export async function thresholdFor(core: Core, model: string, tokens = Infinity): Promise<number> {
  const window = tokens > 0.8 * SMALLEST_WINDOW ? await core.model.contextWindow(model) : undefined;
  return Math.floor(Math.min(core.config().compaction.thresholdTokens, 0.8 * (window ?? Infinity)));
}

export interface Cut {
  /** What the summary replaces, an earlier summary included. */
  replaced: Entry[];
  keepDepth: number;
}

/**
 * Keeps the latest turns that fit in `room`, and always the last one. A turn starts at a user
 * entry, so the cut never parts a call from its result. Nothing if there is nothing to replace.
 */
export function planCut(entries: Entry[], room: number): Cut | undefined {
  const ordered = inReadingOrder(entries);
  let cut = -1;
  let size = 0;
  for (let index = ordered.length - 1; index >= 0; index--) {
    size += estimate(ordered.slice(index, index + 1));
    if (cut !== -1 && size > room) break;
    if (ordered[index]?.kind === "user") cut = index;
  }
  const replaced = ordered.slice(0, Math.max(cut, 0));
  const first = ordered[cut];
  if (!first || replaced.every(({ kind }) => kind === "compaction")) return undefined;
  return { replaced, keepDepth: first.depth };
}
