/** What an interactive fork tells its parent when it closes. */
import { summarise, whyNoSummary } from "../compaction/summary.ts";
import type { History } from "../conversations/history.ts";
import { plainLine } from "../conversations/transcript.ts";
import type { Core } from "../core.ts";
import type { Change } from "../ports/store.ts";
import type { Entry, ForkDetails } from "../records/history.ts";
import type { CommandInput } from "../records/work.ts";
import { inReadingOrder } from "../turns/request.ts";
import { leaveUpdate } from "./updates.ts";

const PURPOSE =
  "this side conversation in a few sentences for the main one: what the person asked, and what was found, decided or left open.";

/** A prompt also holds the parent's own pending updates, which must not reach it a second time. */
function ownWords(entry: Entry): Entry {
  if (entry.kind !== "user") return entry;
  const files = entry.blocks.filter(({ type }) => type === "file");
  return { ...entry, blocks: [...files, { type: "text", text: entry.text }] };
}

/** Leaves what was said since the fork's last report as a pending update, if anything was. */
export async function report(
  core: Core,
  { argument, route }: CommandInput,
  history: History,
  details: ForkDetails,
  signal: AbortSignal,
): Promise<Change[]> {
  const { conversation: fork, entries } = history;
  const { reportedDepth = -1 } = details;
  const fresh = inReadingOrder(entries)
    .filter(({ conversationId, depth }) => conversationId === fork.id && depth > reportedDepth)
    .map(ownWords);
  if (fresh.length === 0) return [];

  const inFull = (error: unknown): string =>
    `No summary (${whyNoSummary(core, error, signal)}). What was said:\n${fresh.map(plainLine).join("\n")}`;
  const order = { purpose: PURPOSE, person: route.person, signal };
  // The argument is the summary that the model gave to its tool.
  const text = argument.trim() || (await summarise(core, fresh, order).catch(inFull));
  return [
    leaveUpdate(core, fork, details, text),
    history.set({ fork: { ...details, reportedDepth: entries.at(-1)?.depth } }),
  ];
}
