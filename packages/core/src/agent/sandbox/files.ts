/** Which of a conversation's files go into the sandbox, and where a request names them. */
import type { FileBlock } from "../../records/content.ts";
import { type Entry, filesIn } from "../../records/entries.ts";
import { endingOf } from "../tools/file-names.ts";

const MOST_FILES = 20;

export interface SandboxFile {
  file: FileBlock;
  /** The depth of the entry that added the file. */
  depth: number;
}

/** Numbers a name that is taken, since apps call every photo the same. */
function freeName(name: string, taken: Set<string>): string {
  const ending = endingOf(name);
  let free = name;
  for (let number = 2; taken.has(free); number++) {
    free = `${name.slice(0, name.length - ending.length)}-${number}${ending}`;
  }
  taken.add(free);
  return free;
}

/** Each file of these entries once, oldest first, as it was sent or made. */
export function filesOnPath(entries: Entry[]): SandboxFile[] {
  const found = new Map<string, SandboxFile>();
  const names = new Set<string>();
  for (const entry of entries) {
    for (const block of filesIn(entry)) {
      const { id, name, mediaType, size } = block.original ?? block;
      // The result of `send_file` would bring back the name of a file whose message is deleted.
      const wasOnlySent = entry.kind === "result" && block.isSent && !block.readable;
      if (found.has(id) || size === 0 || wasOnlySent) continue;
      const file = { type: "file", id, name: freeName(name, names), mediaType, size } as const;
      found.set(id, { file: { ...file, forSandbox: true }, depth: entry.depth });
    }
  }
  return [...found.values()];
}

export const newestFiles = (files: SandboxFile[]): SandboxFile[] => files.slice(-MOST_FILES);

/**
 * The provider gives a container only the files that the current turn names. So each prompt names all
 * files so far, which serves a fork's new container and an expired one's successor alike, and keeps
 * every request the start of the next. Files from tools are named after their results as well.
 */
export function withSandboxFiles(entries: Entry[], files: SandboxFile[]): Entry[] {
  const between = (from: number, to: number): FileBlock[] =>
    files.filter(({ depth }) => depth > from && depth <= to).map(({ file }) => file);
  let replyDepth = -1;
  return entries.flatMap((entry, index): Entry[] => {
    if (entry.kind === "user") {
      return [{ ...entry, blocks: [...between(-1, entry.depth), ...entry.blocks] }];
    }
    if (entry.kind === "assistant") replyDepth = entry.depth;
    const endsResults = entry.kind === "result" && entries[index + 1]?.kind !== "result";
    const blocks = endsResults ? between(replyDepth, entry.depth) : [];
    if (blocks.length === 0) return [entry];
    return [entry, { ...entry, kind: "user", speaker: "", text: "", blocks }];
  });
}
