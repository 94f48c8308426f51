/** Fetches a message's files at once, since their links expire, and goes by their bytes alone. */
import { isUtf8 } from "node:buffer";
import type { Attachment } from "@forkline/sdk";
import { reasonOf } from "@forkline/sdk";
import { patiently } from "../accounts/call.ts";
import { accountOf, type Core } from "../core.ts";
import type { Change } from "../ports/store.ts";
import type { FileBlock } from "../records/history.ts";
import type { Address } from "../records/route.ts";
import { newId } from "../support/ids.ts";
import { oneLine } from "../support/words.ts";

const MOST_FILES = 10;
const MB = 1024 * 1024;
/** What a model takes: as base64, 10 MB for an image and 32 MB in all; text of 100,000 tokens. */
const LARGEST: Record<string, number> = {
  image: 7 * MB,
  "application/pdf": 22 * MB,
  "text/plain": 0.4 * MB,
};
const KINDS = "I can read images (PNG, JPEG, GIF, WebP), PDFs and text files";

const SIGNATURES: [mediaType: string, start: RegExp][] = [
  ["image/png", /^89504e470d0a1a0a/],
  ["image/jpeg", /^ffd8ff/],
  ["image/gif", /^474946383[79]61/],
  ["image/webp", /^52494646.{8}57454250/],
  ["application/pdf", /^255044462d/],
];

const ENDINGS: [kind: string, ending: RegExp][] = [
  ["image", /\.(png|jpe?g|gif|webp)$/i],
  ["application/pdf", /\.pdf$/i],
  ["text/plain", /\.(txt|md|csv|json|log)$/i],
];

class Unusable extends Error {}

const megabytes = (bytes: number): string => `${Number((bytes / MB).toPrecision(2))} MB`;

function checkSize(size: number, limit: number): void {
  if (size > limit) throw new Unusable(`it is larger than ${megabytes(limit)}`);
}

const kindOf = (mediaType: string): string => mediaType.replace(/^image\/.*/, "image");

/** Apps convert images and keep their names, so one image format may stand in for another. */
function checkName(name: string, mediaType: string | undefined): void {
  const claimed = ENDINGS.find(([, ending]) => ending.test(name))?.[0];
  if (claimed && claimed !== kindOf(mediaType ?? "text/plain")) {
    throw new Unusable("its content is not what its name says");
  }
}

/** Windows programs save text as UTF-16, with a mark at its start. */
function asUtf8(bytes: Uint8Array): Uint8Array {
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  const text = isUtf16 ? Buffer.from(new TextDecoder("utf-16le").decode(bytes)) : bytes;
  if (!isUtf8(text) || text.includes(0)) throw new Unusable(KINDS);
  return text;
}

function recognise(name: string, bytes: Uint8Array): { mediaType: string; bytes: Uint8Array } {
  if (bytes.length === 0) throw new Unusable("it is empty");
  const start = Buffer.from(bytes.subarray(0, 12)).toString("hex");
  const mediaType = SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
  checkName(name, mediaType);
  const file = mediaType ? { mediaType, bytes } : { mediaType: "text/plain", bytes: asUtf8(bytes) };
  checkSize(file.bytes.length, LARGEST[kindOf(file.mediaType)] ?? Infinity);
  return file;
}

/** Apps take a TypeScript file for a video stream, which has the same ending. */
export const isRecording = ({ name, mediaType = "" }: Attachment): boolean =>
  /^(audio|video)\/|sticker/.test(mediaType) && !/\.m?ts$/i.test(name);

async function download(core: Core, at: Address, attachment: Attachment): Promise<Uint8Array> {
  const limit = core.config().limits.attachmentBytes;
  const api = accountOf(core, at)?.api;
  if (isRecording(attachment)) throw new Unusable(KINDS);
  checkSize(attachment.bytes ?? 0, limit);
  const bytes = await patiently(core, () => api?.download?.(attachment, limit), 90_000);
  if (!bytes) throw new Unusable("this channel cannot pass files on");
  checkSize(bytes.length, limit);
  return bytes;
}

export interface Fetched {
  files: FileBlock[];
  /** A sentence for each file that was left out. */
  refusals: string[];
  changes: Change[];
}

export async function fetchAttachments(
  core: Core,
  at: Address,
  attachments: Attachment[] = [],
): Promise<Fetched> {
  const fetched: Fetched = { files: [], refusals: [], changes: [] };
  for (const attachment of attachments.slice(0, MOST_FILES)) {
    const name = oneLine(attachment.name);
    try {
      const downloaded = await download(core, at, attachment);
      const { mediaType, bytes } = recognise(attachment.name, downloaded);
      const id = newId();
      fetched.files.push({ type: "file", id, name, mediaType, size: bytes.length });
      fetched.changes.push({ op: "file", id, bytes });
    } catch (error) {
      core.signal.throwIfAborted();
      const reason =
        error instanceof Unusable ? error.message : `the download failed (${reasonOf(error)})`;
      fetched.refusals.push(`I left out “${name}”: ${core.redact(reason)}.`);
    }
  }
  if (attachments.length > MOST_FILES)
    fetched.refusals.push(`I took the first ${MOST_FILES} files only.`);
  return fetched;
}
