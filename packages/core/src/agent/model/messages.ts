/** A stored history as the model is to see it. The same entries always give the same messages. */
import type { ModelMessage } from "../../ports/model.ts";
import type { FileReader } from "../../ports/store.ts";
import { textBlock } from "../../records/content.ts";
import type { Entry } from "../../records/entries.ts";
import { type FileSelection, readBlock } from "./files.ts";

/** The latest summary first, then the entries that it kept and those that came after. */
export function inReadingOrder(entries: Entry[]): Entry[] {
  const summary = entries.findLast((entry) => entry.kind === "compaction");
  const rest = entries.filter((entry) => entry.kind !== "compaction" && entry.kind !== "marker");
  return summary ? [summary, ...rest] : rest;
}

export async function toModelMessages(
  files: FileReader,
  entries: Entry[],
  selection: FileSelection,
): Promise<ModelMessage[]> {
  const messages: ModelMessage[] = [];
  const unanswered = new Set<string>();
  // A fork can start between a call and its result, and every call needs a result.
  const closeOpenCalls = (): void => {
    for (const callId of unanswered) {
      messages.push({ role: "tool", callId, text: "Not run.", isError: true });
    }
    unanswered.clear();
  };
  for (const entry of inReadingOrder(entries)) {
    if (entry.kind === "result") {
      const { callId, text, isError } = entry;
      if (unanswered.delete(callId)) messages.push({ role: "tool", callId, text, isError });
      continue;
    }
    closeOpenCalls();
    if (entry.kind === "assistant") {
      messages.push({ role: "assistant", text: entry.text, calls: entry.calls, raw: entry.raw });
      for (const { id } of entry.calls) unanswered.add(id);
    } else {
      const blocks =
        entry.kind === "user"
          ? entry.blocks
          : [textBlock(`[Summary of the conversation so far:\n${entry.text}]`)];
      const content = await Promise.all(blocks.map((block) => readBlock(files, selection, block)));
      messages.push({ role: "user", content });
    }
  }
  closeOpenCalls();
  return messages;
}
