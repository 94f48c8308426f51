/** What a fork tells its parent when it closes. */
import { summarise, whyNoSummary } from "../../agent/compaction/summary.ts";
import { inReadingOrder } from "../../agent/model/messages.ts";
import { leaveUpdate } from "../../conversations/pending-updates.ts";
import { plainLine } from "../../conversations/transcript.ts";
import type { QueuedCommand } from "../../kernel/command.ts";
import type { ModelRuntime } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import { fileBlocks, textBlock } from "../../records/content.ts";
import type { ForkDetails } from "../../records/conversations.ts";
import type { Entry } from "../../records/entries.ts";

const PURPOSE =
  "this side conversation in a few sentences for the main one: what the person asked, and what was found, decided or left open.";

/** A prompt also holds the parent's own pending updates, which must not reach it a second time. */
function withoutPreface(entry: Entry): Entry {
  if (entry.kind !== "user") return entry;
  return { ...entry, blocks: [...fileBlocks(entry.blocks), textBlock(entry.text)] };
}

/** Leaves what was said since the fork's last report as a pending update, if anything was. */
export async function report(
  runtime: ModelRuntime,
  { input, history, signal }: QueuedCommand,
  details: ForkDetails,
): Promise<Change[]> {
  const { conversation: fork, entries } = history;
  const { reportedDepth = -1 } = details;
  const fresh = inReadingOrder(entries)
    .filter(({ conversationId, depth }) => conversationId === fork.id && depth > reportedDepth)
    .map(withoutPreface);
  if (fresh.length === 0) return [];

  const inFull = (error: unknown): string =>
    `No summary (${whyNoSummary(runtime, error, signal)}). What was said:\n${fresh.map(plainLine).join("\n")}`;
  const caller = { person: input.route.person, assistant: input.route.assistant, signal };
  // The command's argument is the summary that the model gave to its tool.
  const text =
    input.argument.trim() || (await summarise(runtime, caller, PURPOSE, fresh).catch(inFull));
  return [
    ...(await leaveUpdate(runtime, fork, details, text)),
    history.set({ fork: { ...details, reportedDepth: entries.at(-1)?.depth } }),
  ];
}
