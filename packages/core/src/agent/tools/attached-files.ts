/** Stores the files that a user's tool has attached, each with the form in which the model reads it. */
import { isUtf8 } from "node:buffer";
import { reasonOf } from "@forkline/sdk";
import type { Context, ModelRuntime } from "../../kernel/context.ts";
import type { Change } from "../../kernel/events.ts";
import type { ToolOutcome } from "../../kernel/tool.ts";
import type { ToolCallContext } from "../../kernel/turn.ts";
import { putFile } from "../../ports/changes.ts";
import { UnusableFile } from "../../ports/media.ts";
import type { AttachedFile } from "../../ports/toolbox.ts";
import type { FileBlock } from "../../records/content.ts";
import type { ResultFile } from "../../records/entries.ts";
import { newId } from "../../support/ids.ts";
import { formatSize } from "../../support/strings.ts";
import { contentOf } from "../model/file-content.ts";
import { cleanFileName, nameAndType } from "./file-names.ts";
import { sendFiles } from "./send-files.ts";

export const MOST_FILES = 20;
export const MOST_BYTES = 100 * 1024 * 1024;
/** The bytes of text that the model reads of one call's files, shared evenly among them. */
const TEXT_ROOM = 100_000;

interface StoredFile {
  file: ResultFile;
  changes: Change[];
  /** Tells the model why it cannot read the file. */
  note?: string;
}

/** Stores bytes as a new file. */
export function newFile(
  { name, mediaType }: Pick<FileBlock, "name" | "mediaType">,
  bytes: Uint8Array,
): { file: FileBlock; changes: Change[] } {
  const id = newId();
  const file: FileBlock = { type: "file", id, name, mediaType, size: bytes.length };
  return { file, changes: [putFile(id, bytes)] };
}

/** A text file can reach the model and the chat, so it loses secrets as a result's text does. */
export function withoutSecrets({ redact }: Context, bytes: Uint8Array): Uint8Array {
  if (!isUtf8(bytes)) return bytes;
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
  const redacted = redact(text, { knownOnly: true });
  return redacted === text ? bytes : Buffer.from(redacted);
}

async function storeFile(
  runtime: ModelRuntime,
  signal: AbortSignal,
  attached: AttachedFile,
  textRoom: number,
): Promise<StoredFile> {
  const givenName = runtime.redact(attached.name, { knownOnly: true });
  const bytes = withoutSecrets(runtime, attached.bytes);
  const { file, changes } = newFile(await nameAndType(givenName, attached.mediaType), bytes);
  if (attached.isInText) return { file, changes };
  try {
    const { media } = runtime;
    const content = await contentOf({ media, signal }, { name: file.name, bytes }, textRoom);
    // The store keeps equal bytes once, so a file that needed no conversion takes no more room.
    const readable = newFile(content, withoutSecrets(runtime, content.bytes));
    return {
      file: { ...file, readable: readable.file },
      changes: [...changes, ...readable.changes],
    };
  } catch (error) {
    runtime.signal.throwIfAborted();
    const why =
      error instanceof UnusableFile
        ? error.message
        : `could not be converted (${reasonOf(error)}).`;
    const note = `[You cannot read "${file.name}", though it can be sent. It ${runtime.redact(why)}]`;
    return { file, changes, note };
  }
}

/** The files that fit within one call's limits, and the names of the rest. */
function withinLimits(attached: AttachedFile[]): { kept: AttachedFile[]; leftOut: AttachedFile[] } {
  const kept: AttachedFile[] = [];
  const leftOut: AttachedFile[] = [];
  let room = MOST_BYTES;
  for (const file of attached) {
    const fits = kept.length < MOST_FILES && file.bytes.length <= room;
    if (fits) room -= file.bytes.length;
    (fits ? kept : leftOut).push(file);
  }
  return { kept, leftOut };
}

function leftOutNote(leftOut: AttachedFile[]): string[] {
  const [first] = leftOut;
  if (!first) return [];
  const others = leftOut.length > 1 ? ` and ${leftOut.length - 1} more` : "";
  const limits = `${MOST_FILES} files and ${formatSize(MOST_BYTES)}`;
  return [`[Left out: ${cleanFileName(first.name)}${others}. A result may have ${limits}.]`];
}

/** A tool's result with its files. The result is an error if a file that was to be sent is not. */
export async function resultWithFiles(
  runtime: ModelRuntime,
  call: ToolCallContext,
  text: string,
  attached: AttachedFile[],
): Promise<ToolOutcome> {
  const { kept, leftOut } = withinLimits(attached);
  const stored: StoredFile[] = [];
  const textRoom = Math.floor(TEXT_ROOM / kept.length);
  for (const file of kept) stored.push(await storeFile(runtime, call.signal, file, textRoom));
  const files = stored.map(({ file }) => file);
  const changes = stored.flatMap((file) => file.changes);
  const notes = [...stored.flatMap(({ note }) => note ?? []), ...leftOutNote(leftOut)];

  const toSend = call.signal.aborted ? [] : files.filter((_, index) => kept[index]?.send);
  const sending = toSend.length > 0 ? await sendFiles(runtime, call, toSend) : undefined;
  if (sending?.allowed) {
    changes.push(...sending.changes);
    for (const file of toSend) file.isSent = true;
  } else if (sending) {
    notes.push(`[Not sent to the chat: ${sending.reason}]`);
  }
  const isError = sending?.allowed === false || leftOut.some(({ send }) => send);
  const told = [text, ...notes].filter(Boolean).join("\n");
  return { kind: "result", text: told, files, isError, changes };
}
