/** Fetches a message's files at once, since their links expire, and goes by their bytes alone. */
import { isUtf8 } from "node:buffer";
import type { Attachment } from "@forkline/sdk";
import { patiently } from "../accounts/call.ts";
import { accountOf, type Core } from "../core.ts";
import type { Change } from "../ports/store.ts";
import type { FileBlock } from "../records/history.ts";
import type { Address } from "../records/route.ts";
import { newId } from "../support/ids.ts";
import { oneLine, reasonOf } from "../support/words.ts";

const MOST_FILES = 10;
const MB = 1024 * 1024;
/** What a model takes: 10 MB as base64 for an image, and text of about 100,000 tokens. */
const LARGEST = { image: 7 * MB, text: 0.4 * MB };
const KINDS = "I can read images (PNG, JPEG, GIF, WebP), PDFs and text files";

const SIGNATURES: [mediaType: string, start: RegExp][] = [
  ["image/png", /^89504e470d0a1a0a/],
  ["image/jpeg", /^ffd8ff/],
  ["image/gif", /^474946383[79]61/],
  ["image/webp", /^52494646.{8}57454250/],
  ["application/pdf", /^255044462d/],
];

class Unusable extends Error {}

const megabytes = (bytes: number): string => `${Number((bytes / MB).toPrecision(2))} MB`;

function checkSize(size: number, limit: number): void {
  if (size > limit) throw new Unusable(`it is larger than ${megabytes(limit)}`);
}

function mediaTypeOf({ name, mediaType = "" }: Attachment, bytes: Uint8Array): string {
  const start = Buffer.from(bytes.subarray(0, 12)).toString("hex");
  const found = SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
  if (found?.startsWith("image/")) checkSize(bytes.length, LARGEST.image);
  if (found) return found;
  if (bytes.length === 0) throw new Unusable("it is empty");
  if (
    /\.(png|jpe?g|gif|webp|pdf)$/i.test(name) ||
    SIGNATURES.some(([type]) => type === mediaType)
  ) {
    throw new Unusable("its content is not what its name says");
  }
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Unusable(KINDS);
  checkSize(bytes.length, LARGEST.text);
  return "text/plain";
}

async function download(core: Core, at: Address, attachment: Attachment): Promise<Uint8Array> {
  const limit = core.config().limits.attachmentBytes;
  const api = accountOf(core, at)?.api;
  if (/^(audio|video)\/|sticker/.test(attachment.mediaType ?? "")) throw new Unusable(KINDS);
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
      const bytes = await download(core, at, attachment);
      const id = newId();
      fetched.files.push({
        type: "file",
        id,
        name,
        mediaType: mediaTypeOf(attachment, bytes),
        size: bytes.length,
      });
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
