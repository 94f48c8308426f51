/** How large a context is, and where to cut it. */
import type { ModelRuntime } from "../../kernel/context.ts";
import type { Assistant } from "../../kernel/turn.ts";
import { type Providers, resolveModel } from "../../ports/model.ts";
import type { FileBlock } from "../../records/content.ts";
import type { Entry, EntryBody } from "../../records/entries.ts";
import { turnRequest } from "../assistant.ts";
import { filesOf } from "../model/files.ts";
import { inReadingOrder, withoutRefusedTurns } from "../model/messages.ts";

/** No model of the default provider has a smaller window, so a smaller context needs no question about it. */
const SMALLEST_WINDOW = 4000;
/** A context is compacted when it fills this much of the model's window. */
const WINDOW_SHARE = 0.8;

export const textTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / 4);

function fileTokens({ mediaType, size }: FileBlock): number {
  if (mediaType.startsWith("image/")) return 1600;
  return Math.ceil(mediaType === "text/plain" ? size / 4 : Math.min(size / 30, 100_000));
}

function entryTokens(entry: EntryBody): number {
  if (entry.kind !== "user") {
    const calls = entry.kind === "assistant" ? JSON.stringify(entry.calls) : "";
    const text = textTokens(entry.text + calls);
    return filesOf(entry).reduce((sum, file) => sum + fileTokens(file), text);
  }
  return entry.blocks.reduce(
    (sum, block) => sum + (block.type === "text" ? textTokens(block.text) : fileTokens(block)),
    0,
  );
}

/** A rough size in tokens, which needs no call to the provider. */
export const estimateTokens = (entries: EntryBody[]): number =>
  entries.reduce((sum, entry) => sum + entryTokens(entry), 0);

/** The size of the context up to this entry, if the entry records it. */
function recordedTokens(entry: Entry | undefined): number | undefined {
  if (entry?.kind === "compaction") return entry.tokens;
  if (entry?.kind !== "assistant" || !entry.usage) return undefined;
  const { input, cacheRead, cacheWrite, output } = entry.usage;
  return entry.contextTokens ?? input + cacheRead + cacheWrite + output;
}

/** The count at the latest reply or compaction, plus an estimate for what came after. */
export function contextTokens(all: Entry[]): number {
  const entries = withoutRefusedTurns(all);
  const index = entries.findLastIndex((entry) => recordedTokens(entry) !== undefined);
  return (recordedTokens(entries[index]) ?? 0) + estimateTokens(entries.slice(index + 1));
}

/** The estimate for the system prompt and the tools. */
const fixedTokens = (assistant: Assistant): number =>
  textTokens(JSON.stringify(turnRequest(assistant, [])));

export function windowOf(providers: Providers, model: string): Promise<number | undefined> {
  const { provider, id } = resolveModel(providers, model);
  return provider.contextWindow(id);
}

/** The tokens that entries may take in a request. Infinity if the model's window is not known. */
export async function roomInWindow(providers: Providers, assistant: Assistant): Promise<number> {
  const window = (await windowOf(providers, assistant.model)) ?? Infinity;
  // A model that takes no tools is sent less than the estimate, so some room is always tried.
  return Math.max(WINDOW_SHARE * window - fixedTokens(assistant), window / 4);
}

/** Real tokens for each estimated one. The estimate knows neither the tokenizer nor the thinking. */
export function tokenScale(entries: Entry[], assistant: Assistant): number {
  const fixed = fixedTokens(assistant);
  const estimated = Math.max(1, estimateTokens(inReadingOrder(entries)));
  return Math.max(1, (contextTokens(entries) - fixed) / estimated);
}

/** The size at which a context is compacted. Pass its `tokens` to spare a needless look-up. */
export async function compactionThreshold(
  runtime: Pick<ModelRuntime, keyof Providers | "config">,
  model: string,
  tokens = Infinity,
): Promise<number> {
  const mayFillWindow =
    tokens > WINDOW_SHARE * SMALLEST_WINDOW ||
    resolveModel(runtime, model).provider !== runtime.model;
  const window = mayFillWindow ? await windowOf(runtime, model) : undefined;
  const { thresholdTokens } = runtime.config().compaction;
  return Math.floor(Math.min(thresholdTokens, WINDOW_SHARE * (window ?? Infinity)));
}

export interface CompactionCut {
  /** What the summary replaces, an earlier summary included. */
  replaced: Entry[];
  keepDepth: number;
}

/**
 * Keeps the latest turns that fit in `room`, and always the last one. The cut lies at the start of
 * a turn, so it never parts a call from its result. Returns undefined if there is nothing to replace.
 */
export function planCut(entries: Entry[], room: number): CompactionCut | undefined {
  const ordered = inReadingOrder(entries);
  let cut = -1;
  let size = 0;
  for (const [index, entry] of [...ordered.entries()].reverse()) {
    size += entryTokens(entry);
    if (cut !== -1 && size > room) break;
    if (entry.kind === "user" && !entry.joinsTurn) cut = index;
  }
  const replaced = ordered.slice(0, Math.max(cut, 0));
  const firstKept = ordered[cut];
  if (!firstKept || replaced.every(({ kind }) => kind === "compaction")) return undefined;
  return { replaced, keepDepth: firstKept.depth };
}
