/** Which of a history's files go to the model. */
import type { History } from "../../kernel/history.ts";
import type { UserBlock } from "../../ports/model.ts";
import type { FileReader } from "../../ports/store.ts";
import { type Block, type FileBlock, textBlock } from "../../records/content.ts";
import { type Entry, type EntryBody, filesIn, type ResultFile } from "../../records/entries.ts";
import { ownValue } from "../../support/objects.ts";

const MB = 1024 * 1024;
/** As base64, this leaves room for the text in a request of 32 MB. */
const ROOM_FOR_NEWEST = 22 * MB;
/** Older files come along while they and the newest fit in this. */
const ROOM_FOR_ALL = 8 * MB;
/** With more images than this in a request, the API refuses large ones that it took before. */
const MOST_FILES = 20;

export interface FileSelection {
  sent: FileBlock[];
  refusedIds: string[];
  /** The provider's ids for the files that it holds, by `copyKey`. Their bytes are not read. */
  uploadIds?: Map<string, string>;
}

/** The files of an entry that the model can read. The API takes no file in an error result. */
export function filesOf(entry: EntryBody): FileBlock[] {
  if (entry.kind === "user") return filesIn(entry);
  if (entry.kind !== "result") return [];
  return entry.isError ? [] : filesIn(entry).flatMap(({ readable }) => readable ?? []);
}

/** Tells the model the id by which it can send a file. */
export const fileLabel = ({ name, id, isSent, original }: ResultFile): string =>
  `[File ${JSON.stringify(original?.name ?? name)}, id ${id}${isSent ? ", sent to the chat" : ""}]`;

/** A sandbox's copy of a file has the file's name, and so is a copy of its own. */
export const copyKey = ({ id, forSandbox }: Pick<FileBlock, "id" | "forSandbox">): string =>
  forSandbox ? `${id} in a sandbox` : id;

export const refusedFileIds = ({ conversation }: History, model: string): string[] =>
  ownValue(conversation.refusedFiles, model) ?? [];

/** Whether the model would get all of these files if they came in one prompt. */
export const fitInOneRequest = (files: FileBlock[]): boolean =>
  files.length <= MOST_FILES && files.reduce((sum, { size }) => sum + size, 0) <= ROOM_FOR_NEWEST;

/** The choice changes only when a file arrives or is refused, so the prompt cache serves the rest. */
export function selectFiles(entries: Entry[], refusedIds: string[]): FileSelection {
  const sent: FileBlock[] = [];
  let bytes = 0;
  for (const entry of entries.toReversed()) {
    const room = sent.length === 0 ? ROOM_FOR_NEWEST : ROOM_FOR_ALL;
    for (const file of filesOf(entry)) {
      if (refusedIds.includes(file.id)) continue;
      if (bytes + file.size > room || sent.length === MOST_FILES) continue;
      bytes += file.size;
      sent.push(file);
    }
  }
  return { sent, refusedIds };
}

/** Loads a block's file, or says in its place why the model does not get it. */
export async function readBlock(
  files: FileReader,
  { sent, refusedIds, uploadIds }: FileSelection,
  block: Block,
): Promise<UserBlock> {
  if (block.type === "text") return block;
  const { id, name, mediaType } = block;
  const uploadId = uploadIds?.get(copyKey(block));
  if (block.forSandbox) {
    if (uploadId) return { type: "upload", name, mediaType, uploadId, forSandbox: true };
    return textBlock(`[The file "${name}" could not be put into the sandbox.]`);
  }
  if (uploadId) return { type: "upload", name, mediaType, uploadId };
  const isSent = sent.some((file) => file.id === id);
  const bytes = isSent ? await files.readFile(id) : undefined;
  if (bytes) return { type: "file", name, mediaType, bytes };
  const why =
    isSent || refusedIds.includes(id)
      ? "could not be read"
      : "is left out, to make room for other files. If you need it, ask for it again";
  return textBlock(`[The file "${name}" ${why}.]`);
}
