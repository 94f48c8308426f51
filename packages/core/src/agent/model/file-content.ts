/** Turns a file into what a model can read: an image, a PDF or UTF-8 text. */
import {
  checkSize,
  type Media,
  READABLE_KINDS,
  type ReadFile,
  UnusableFile,
} from "../../ports/media.ts";
import { formatCount } from "../../support/strings.ts";
import { decodeText } from "../../text/decode.ts";

/** As base64, this leaves room for the text in a request of 32 MB. */
const LARGEST_PDF = 22 * 1024 * 1024;
/** No encoding takes more bytes than this for what is one byte in UTF-8. */
const WIDEST_ENCODING = 4;

const IMAGE_ENDING = /\.(png|jpe?g|gif|webp|hei[cf]|avif|tiff?)$/i;
const DOCUMENT_ENDING = /\.(docx?|xlsx?|pptx?|od[tsp])$/i;
const TEXT_ENDING = /\.(txt|md|csv|json|log)$/i;

export interface FileContent {
  /** Where the format has changed, the name says so. */
  name: string;
  mediaType: string;
  bytes: Uint8Array;
  /** For text that was cut: how much of it is kept, as in "the first 120 lines". */
  kept?: string;
}

/** Apps convert images and keep their names, so one image format may stand in for another. */
function contradictsName(name: string, kind: ReadFile["kind"]): boolean {
  if (IMAGE_ENDING.test(name)) return kind !== "image";
  if (/\.pdf$/i.test(name)) return kind !== "pdf";
  return TEXT_ENDING.test(name) && (kind === "image" || kind === "pdf");
}

/** Cuts at the end of a line, unless that would lose more than half of the room. */
function textContent(name: string, text: string, room: number): FileContent {
  const whole = Buffer.from(text);
  if (whole.length <= room) return { name, mediaType: "text/plain", bytes: whole };
  const lineEnd = whole.lastIndexOf("\n", room);
  const atLine = lineEnd > room / 2;
  const start = whole.toString("utf8", 0, atLine ? lineEnd : room).replace(/\uFFFD$/, "");
  const kept = atLine
    ? `the first ${formatCount(start.split("\n").length)} lines`
    : `the first ${formatCount(start.length)} characters`;
  const bytes = Buffer.from(`${start}\n[The file is cut here. You have only ${kept}.]`);
  return { name, mediaType: "text/plain", bytes, kept };
}

async function plainText(name: string, bytes: Uint8Array, room: number): Promise<FileContent> {
  // Detecting the encoding takes time, so only as much is decoded as could fit.
  const text = await decodeText(bytes.subarray(0, (room + 8) * WIDEST_ENCODING));
  if (text?.trim()) return textContent(name, text, room);
  if (text !== undefined) throw new UnusableFile("is empty. Check the file, and send it again.");
  throw new UnusableFile(
    DOCUMENT_ENDING.test(name)
      ? "is damaged, or is not a document. Save it again, or send it as a PDF."
      : `is of a kind that I cannot open. ${READABLE_KINDS}.`,
  );
}

/** Text is cut to `room` bytes. Rejects with `UnusableFile` for a file that cannot be used. */
export async function contentOf(
  { media, signal }: { media: Media; signal: AbortSignal },
  { name, bytes }: { name: string; bytes: Uint8Array },
  room: number,
): Promise<FileContent> {
  const read = await media.read(bytes, signal);
  if (contradictsName(name, read.kind)) {
    throw new UnusableFile(
      "is damaged, or is not what its name says. Check it, and send it again.",
    );
  }
  switch (read.kind) {
    case "image": {
      const newName = `${name.replace(IMAGE_ENDING, "")}.${read.extension}`;
      const { mediaType } = read;
      return { name: read.bytes === bytes ? name : newName, mediaType, bytes: read.bytes };
    }
    case "pdf":
      checkSize(bytes.length, LARGEST_PDF);
      return { name, mediaType: "application/pdf", bytes: read.bytes };
    case "document":
      return textContent(`${name}.md`, read.markdown, room);
    case "other":
      return plainText(name, bytes, room);
  }
}
