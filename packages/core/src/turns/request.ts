/** A stored history as the model is to see it. The same entries always give the same messages. */
import type { History } from "../conversations/history.ts";
import type { Core } from "../core.ts";
import type { ModelMessage } from "../ports/model.ts";
import type { Block, Entry } from "../records/history.ts";
import { blockReader } from "./files.ts";

/** The latest summary first, then the entries that it kept and those that came after. */
export function inReadingOrder(entries: Entry[]): Entry[] {
  const summary = entries.findLast((entry) => entry.kind === "compaction");
  const rest = entries.filter((entry) => entry.kind !== "compaction" && entry.kind !== "marker");
  return summary ? [summary, ...rest] : rest;
}

export async function messagesOf(core: Core, history: History): Promise<ModelMessage[]> {
  const read = blockReader(core, history);
  const messages: ModelMessage[] = [];
  const unanswered = new Set<string>();
  // A fork can start between a call and its result, and every call needs one.
  const answerTheRest = (): void => {
    for (const callId of unanswered)
      messages.push({ role: "tool", callId, text: "Not run.", isError: true });
    unanswered.clear();
  };
  for (const entry of inReadingOrder(history.entries)) {
    if (entry.kind === "result") {
      const { callId, text, isError } = entry;
      if (unanswered.delete(callId)) messages.push({ role: "tool", callId, text, isError });
      continue;
    }
    answerTheRest();
    if (entry.kind === "assistant") {
      messages.push({ role: "assistant", text: entry.text, calls: entry.calls, raw: entry.raw });
      for (const { id } of entry.calls) unanswered.add(id);
    } else {
      const summary: Block = {
        type: "text",
        text: `[Summary of the conversation so far:\n${entry.text}]`,
      };
      const blocks = entry.kind === "user" ? entry.blocks : [summary];
      const content = await Promise.all(blocks.map(read));
      messages.push({ role: "user", content });
    }
  }
  answerTheRest();
  return messages;
}
