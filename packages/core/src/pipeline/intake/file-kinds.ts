/** Which files the model can read. A file's kind is taken from its bytes, never from its name. */
import { decodeText } from "../../text/decode.ts";

const MB = 1024 * 1024;
/** What a model takes: as base64, 10 MB for an image and 32 MB in all; text of 100,000 tokens. */
const LARGEST: Record<string, number> = {
  image: 7 * MB,
  "application/pdf": 22 * MB,
  "text/plain": 0.4 * MB,
};
/** No encoding takes more bytes than this for what is one byte in UTF-8. */
const WIDEST_ENCODING = 4;

export const READABLE_KINDS = "I can read images (PNG, JPEG, GIF, WebP), PDFs and text files";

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

/** The message completes the sentence "I left out the file: …". */
export class UnusableFile extends Error {}

export function checkSize(size: number, limit: number): void {
  if (size <= limit) return;
  throw new UnusableFile(`it is larger than ${Number((limit / MB).toPrecision(2))} MB`);
}

const kindOf = (mediaType: string): string => mediaType.replace(/^image\/.*/, "image");

/** Apps convert images and keep their names, so one image format may stand in for another. */
function checkName(name: string, mediaType: string): void {
  const claimed = ENDINGS.find(([, ending]) => ending.test(name))?.[0];
  if (claimed && claimed !== kindOf(mediaType)) {
    throw new UnusableFile("its content is not what its name says");
  }
}

/** Reads only as much as could still be within the limit, since detection takes time. */
async function asUtf8(bytes: Uint8Array, limit: number): Promise<Uint8Array> {
  const text = await decodeText(bytes.subarray(0, Math.ceil(limit + 8) * WIDEST_ENCODING));
  if (text === undefined) throw new UnusableFile(READABLE_KINDS);
  return Buffer.from(text);
}

export async function recogniseFile(
  name: string,
  downloaded: Uint8Array,
): Promise<{ mediaType: string; bytes: Uint8Array }> {
  if (downloaded.length === 0) throw new UnusableFile("it is empty");
  const start = Buffer.from(downloaded.subarray(0, 12)).toString("hex");
  const mediaType = SIGNATURES.find(([, signature]) => signature.test(start))?.[0] ?? "text/plain";
  checkName(name, mediaType);
  const limit = LARGEST[kindOf(mediaType)] ?? Infinity;
  const bytes = mediaType === "text/plain" ? await asUtf8(downloaded, limit) : downloaded;
  checkSize(bytes.length, limit);
  return { mediaType, bytes };
}
