/** Which of a history's files go to the model. Each one that does is uploaded with every request. */
import type { History } from "../conversations/history.ts";
import type { Core } from "../core.ts";
import { notice } from "../delivery/compose.ts";
import type { Run } from "../feature.ts";
import { ModelError, type UserBlock } from "../ports/model.ts";
import type { Block, Entry, FileBlock } from "../records/history.ts";

const MB = 1024 * 1024;
/** As base64, this leaves room for the text in a request of 32 MB. */
const ROOM_FOR_NEWEST = 22 * MB;
/** Older files come along while they and the newest fit in this. */
const ROOM_FOR_ALL = 8 * MB;
/** With more images than this in a request, the API refuses large ones that it took before. */
const MOST_FILES = 20;

const filesOf = (entry: Entry): FileBlock[] =>
  entry.kind === "user" ? entry.blocks.filter((block) => block.type === "file") : [];

/** The choice changes only when a file arrives or is refused, so the prompt cache serves the rest. */
function filesInView({ entries, conversation: { refusedFiles = [] } }: History): FileBlock[] {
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

/** The files that the provider has not accepted yet, or if there are none, all that are sent. */
function suspectFiles(history: History): FileBlock[] {
  const { entries } = history;
  const unanswered = entries.slice(entries.findLastIndex(({ kind }) => kind === "assistant") + 1);
  const sent = filesInView(history);
  const fresh = unanswered.flatMap(filesOf).filter((file) => sent.includes(file));
  return fresh.length > 0 ? fresh : sent;
}

const refusing = ({ conversation }: History, files: FileBlock[]): string[] => [
  ...(conversation.refusedFiles ?? []),
  ...files.map(({ id }) => id),
];

/** Leaves out the files that the provider may have refused, so that they break no later turn. */
export async function dropFiles(
  core: Core,
  { turn }: Run,
  history: History,
  reason: string,
  files = suspectFiles(history),
): Promise<boolean> {
  if (files.length === 0) return false;
  const refusedFiles = refusing(history, files);
  const names = files.map(({ name }) => `“${name}”`).join(", ");
  const slot = { turnId: turn.id, route: turn.route, slot: `refused ${refusedFiles.length}` };
  const told = await notice(core, slot, `I left out ${names}. ${core.redact(reason)}`);
  await core.journal.commit([history.set({ refusedFiles }), ...told]);
  return true;
}

/** A refusal need not say that a file caused it. The files are to blame if it works without them. */
export async function retryWithoutFiles<T>(
  core: Core,
  run: Run,
  history: History,
  refusal: ModelError,
  send: () => Promise<T>,
): Promise<T> {
  const files = suspectFiles(history);
  const wasOutage = refusal.cause instanceof ModelError;
  if (files.length === 0 || wasOutage) throw refusal;
  const { refusedFiles } = history.conversation;
  history.set({ refusedFiles: refusing(history, files) });
  const reply = await send().finally(() => history.set({ refusedFiles }));
  await dropFiles(core, run, history, refusal.message, files);
  return reply;
}
