/** A stored history as the model is to see it. The same entries always give the same messages. */
import type { ModelMessage, UserBlock } from "../../ports/model.ts";
import type { FileReader } from "../../ports/store.ts";
import { type Block, textBlock } from "../../records/content.ts";
import { type Entry, filesIn, type ResultBody } from "../../records/entries.ts";
import { type FileSelection, fileLabel, readBlock } from "./files.ts";

/**
 * Leaves out each turn that the model refused, since it would refuse every later request that held
 * it. Earlier turns that it never got to accept, because they were stopped or failed, go too.
 */
export function withoutRefusedTurns(entries: Entry[]): Entry[] {
  const refusedTurnIds = new Set<string>();
  let suspectTurnIds: string[] = [];
  for (const entry of entries) {
    if (entry.kind === "user" || entry.kind === "result") suspectTurnIds.push(entry.turnId);
    // The partial text of a stopped call has no usage, and shows nothing about the prompt.
    if (entry.kind !== "assistant" || !entry.usage) continue;
    if (entry.stop === "refusal")
      for (const id of [...suspectTurnIds, entry.turnId]) refusedTurnIds.add(id);
    suspectTurnIds = [];
  }
  return entries.filter(({ kind, turnId }) => kind === "compaction" || !refusedTurnIds.has(turnId));
}

/** The latest summary first, then the entries that it kept and those that came after. */
export function inReadingOrder(entries: Entry[]): Entry[] {
  const summary = entries.findLast((entry) => entry.kind === "compaction");
  const rest = withoutRefusedTurns(entries).filter(
    (entry) => entry.kind !== "compaction" && entry.kind !== "marker",
  );
  return summary ? [summary, ...rest] : rest;
}

const withLabel = (block: Block): Block[] =>
  block.type === "file" && !block.forSandbox ? [textBlock(fileLabel(block)), block] : [block];

/** A result's text with the ids of the files that the model does not read, and the blocks of the rest. */
function resultContent({ text, files = [], isError }: ResultBody): {
  text: string;
  blocks: Block[];
} {
  const unread = files.filter(({ readable }) => isError || !readable);
  const blocks = files.flatMap((file) =>
    file.readable && !isError ? [textBlock(fileLabel(file)), file.readable] : [],
  );
  return { text: [text, ...unread.map(fileLabel)].filter(Boolean).join("\n"), blocks };
}

export async function toModelMessages(
  files: FileReader,
  entries: Entry[],
  selection: FileSelection,
): Promise<ModelMessage[]> {
  const messages: ModelMessage[] = [];
  const unanswered = new Set<string>();
  // Nothing may come between a reply and its results, so its files are named in the next prompt.
  const madeFiles: Block[] = [];
  const read = (blocks: Block[]): Promise<UserBlock[]> =>
    Promise.all(blocks.map((block) => readBlock(files, selection, block)));
  // A fork can start between a call and its result, and every call needs a result.
  const closeOpenCalls = (): void => {
    for (const callId of unanswered) {
      messages.push({ role: "tool", callId, text: "Not run.", isError: true });
    }
    unanswered.clear();
  };
  for (const entry of inReadingOrder(entries)) {
    if (entry.kind === "result") {
      const { callId, isError } = entry;
      if (!unanswered.delete(callId)) continue;
      const { text, blocks } = resultContent(entry);
      messages.push({ role: "tool", callId, text, content: await read(blocks), isError });
      continue;
    }
    closeOpenCalls();
    if (entry.kind === "assistant") {
      messages.push({ role: "assistant", text: entry.text, calls: entry.calls, raw: entry.raw });
      for (const { id } of entry.calls) unanswered.add(id);
      madeFiles.push(...filesIn(entry).map((file) => textBlock(fileLabel(file))));
    } else {
      const blocks =
        entry.kind === "user"
          ? [...madeFiles.splice(0), ...entry.blocks.flatMap(withLabel)]
          : [textBlock(`[Summary of the conversation so far:\n${entry.text}]`)];
      messages.push({ role: "user", content: await read(blocks) });
    }
  }
  closeOpenCalls();
  return messages;
}
