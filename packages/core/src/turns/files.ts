/** Which of a history's files go to the model. Each one that does is uploaded with every request. */
import type { History } from "../conversations/history.ts";
import type { Core } from "../core.ts";
import type { UserBlock } from "../ports/model.ts";
import type { Block, Entry, FileBlock } from "../records/history.ts";

const MB = 1024 * 1024;
/** As base64, this leaves room for the text in a request of 32 MB. */
const ROOM_FOR_NEWEST = 22 * MB;
/** Older files come along while they and the newest fit in this. */
const ROOM_FOR_ALL = 8 * MB;
/** With more images than this in a request, the API refuses large ones that it took before. */
const MOST_FILES = 20;

export const filesOf = (entry: Entry): FileBlock[] =>
  entry.kind === "user" ? entry.blocks.filter((block) => block.type === "file") : [];

/** The choice changes only when a file arrives or is refused, so the prompt cache serves the rest. */
export function filesInView({
  entries,
  conversation: { refusedFiles = [] },
}: History): FileBlock[] {
  const chosen: FileBlock[] = [];
  let bytes = 0;
  for (const entry of entries.toReversed()) {
    const room = chosen.length === 0 ? ROOM_FOR_NEWEST : ROOM_FOR_ALL;
    for (const file of filesOf(entry)) {
      if (refusedFiles.includes(file.id)) continue;
      if (bytes + file.size > room || chosen.length === MOST_FILES) continue;
      bytes += file.size;
      chosen.push(file);
    }
  }
  return chosen;
}

/** Gives a function that loads a block's file, or words why the model does not get it. */
export function blockReader(core: Core, history: History): (block: Block) => Promise<UserBlock> {
  const inView = new Set(filesInView(history).map(({ id }) => id));
  return async (block) => {
    if (block.type === "text") return block;
    const { id, name, mediaType } = block;
    const bytes = inView.has(id) ? await core.store.readFile(id) : undefined;
    if (bytes) return { type: "file", name, mediaType, bytes };
    const why =
      inView.has(id) || history.conversation.refusedFiles?.includes(id)
        ? "could not be read"
        : "is left out, to make room for other files. If you need it, ask for it again";
    return { type: "text", text: `[The file "${name}" ${why}.]` };
  };
}
