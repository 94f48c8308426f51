/** Reading files of formats that a model cannot take, and turning speech into text and back. */
import { formatSize } from "../support/strings.ts";
import type { FetchedPage } from "./toolbox.ts";

/** Why a file cannot be used. The message follows the word "it", and names the cause and the fix. */
export class UnusableFile extends Error {
  override readonly name = "UnusableFile";
}

export const READABLE_KINDS = "I can read images, PDFs, office documents and text files";

export interface FileData {
  mediaType: string;
  /** The usual ending of such a file's name, without the dot. */
  extension: string;
  bytes: Uint8Array;
}

/** What a file is, going by its bytes. */
export type ReadFile =
  /** PNG, JPEG, GIF or WebP, small enough for a model. */
  | ({ kind: "image" } & FileData)
  | { kind: "pdf"; bytes: Uint8Array }
  | { kind: "document"; markdown: string }
  /** Text, or a format that is not read. */
  | { kind: "other" };

export interface Media {
  /** Rejects with `UnusableFile` for a file that is damaged, encrypted, empty or over a limit. */
  read(bytes: Uint8Array, signal: AbortSignal): Promise<ReadFile>;
  /**
   * Gives a web page's main text or a PDF's text as Markdown, and a text file as it is. Undefined for
   * any other file, and for a PDF of scanned pages. Rejects as `read` does.
   */
  readPage?(page: FetchedPage, signal: AbortSignal): Promise<string | undefined>;
}

export interface Recording extends FileData {
  /** Undefined where the file does not tell. */
  durationMs?: number;
}

export interface Transcriber {
  /** The longest recording that `transcribe` takes. */
  maxDurationMs: number;
  /** Returns the words, or "" for silence. Rejects with `UnusableFile` if the file is at fault. */
  transcribe(bytes: Uint8Array, signal: AbortSignal): Promise<string>;
}

/** A member is undefined while the config lacks its key. Each call ends by itself at a time limit. */
export interface Speech {
  readonly transcriber?: Transcriber | undefined;
  /** Reads up to 4,096 characters of plain text aloud. A server is asked for Opus in Ogg. */
  readonly speak?: ((text: string, signal: AbortSignal) => Promise<Recording>) | undefined;
}

export function checkSize(size: number, limit: number): void {
  if (size <= limit) return;
  throw new UnusableFile(
    `is larger than ${formatSize(limit)}, which is the limit (it has ${formatSize(size)}). Send a smaller file.`,
  );
}

const formatDuration = (ms: number): string =>
  ms < 120_000 ? `${Math.ceil(ms / 1000)} seconds` : `${Math.ceil(ms / 60_000)} minutes`;

export function checkDuration(durationMs: number, limitMs: number): void {
  if (durationMs <= limitMs) return;
  throw new UnusableFile(
    `is too long (${formatDuration(durationMs)}). The limit is ${formatDuration(limitMs)}. Send it in shorter pieces.`,
  );
}
