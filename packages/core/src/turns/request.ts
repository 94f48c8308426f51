/** A stored history as the model is to see it. The same entries always give the same messages. */
import type { History } from "../conversations/history.ts";
import type { Core } from "../core.ts";
import type { ModelMessage, UserBlock } from "../ports/model.ts";
import type { Block, Entry, FileBlock } from "../records/history.ts";

/** The latest summary first, then the entries that it kept and those that came after. */
export function inReadingOrder(entries: Entry[]): Entry[] {
  const summary = entries.findLast((entry) => entry.kind === "compaction");
  const rest = entries.filter((entry) => entry.kind !== "compaction" && entry.kind !== "marker");
  return summary ? [summary, ...rest] : rest;
}

async function userBlock(core: Core, block: Block, refused: string[] = []): Promise<UserBlock> {
  if (block.type === "text") return block;
  const bytes = refused.includes(block.id) ? undefined : await core.store.readFile(block.id);
  return bytes
    ? { type: "file", name: block.name, mediaType: block.mediaType, bytes }
    : { type: "text", text: `[The file "${block.name}" could not be read.]` };
}

export async function messagesOf(
  core: Core,
  { entries, conversation }: History,
): Promise<ModelMessage[]> {
  const messages: ModelMessage[] = [];
  const unanswered = new Set<string>();
  // A fork can start between a call and its result, and every call needs one.
  const answerTheRest = (): void => {
    for (const callId of unanswered)
      messages.push({ role: "tool", callId, text: "Not run.", isError: true });
    unanswered.clear();
  };
  for (const entry of inReadingOrder(entries)) {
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
      const content = await Promise.all(
        blocks.map((block) => userBlock(core, block, conversation.refusedFiles)),
      );
      messages.push({ role: "user", content });
    }
  }
  answerTheRest();
  return messages;
}

/** The files that the provider has not accepted yet, or if there are none, all that are still sent. */
export function suspectFiles({ entries, conversation }: History): FileBlock[] {
  const filesIn = (some: Entry[]): FileBlock[] =>
    some
      .flatMap((entry) => (entry.kind === "user" ? entry.blocks : []))
      .flatMap((block) =>
        block.type === "file" && !conversation.refusedFiles?.includes(block.id) ? block : [],
      );
  const fresh = filesIn(
    entries.slice(entries.findLastIndex(({ kind }) => kind === "assistant") + 1),
  );
  return fresh.length > 0 ? fresh : filesIn(entries);
}
