/** What a file is, by its bytes. */

export interface FileFormat {
  kind: "image" | "document" | "recording" | "other";
  mediaType: string;
  extension: string;
}

const IMAGES = ["png", "jpg", "gif", "webp", "heic", "avif", "tif"];
/**
 * `cfb` is the container of the old Office formats, and of the new ones when they are encrypted.
 * A document whose parts come in an unusual order is taken for a `zip`.
 */
const DOCUMENTS = [
  ...["docx", "docm", "dotx", "xlsx", "xlsm", "xltx", "pptx", "pptm", "ppsx", "potx"],
  ...["odt", "ott", "ods", "ots", "odp", "otp", "cfb", "rtf", "epub", "zip"],
];

function kindOf(extension: string, mediaType: string): FileFormat["kind"] {
  if (IMAGES.includes(extension)) return "image";
  if (DOCUMENTS.includes(extension)) return "document";
  return /^(audio|video)\//.test(mediaType) ? "recording" : "other";
}

/** Text can start with these formats' short signatures, as "GIFT,price" does. */
const SHORT_SIGNATURE = /^(audio|video)\/|^image\/gif/;

/** The library gives a PNG no type if a chunk is odd, and an animated one a type that models lack. */
const PNG_SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");

/** Web shops and banks often print a blank line or a byte order mark ahead of a PDF's header. */
const PDF_START = /^((?:\s|\xEF\xBB\xBF)*)%PDF-\d/;

/** Gives a PDF from its header on, or undefined for any other file. */
export function asPdf(bytes: Uint8Array): Uint8Array | undefined {
  const lead = PDF_START.exec(Buffer.from(bytes.subarray(0, 1024)).toString("latin1"))?.[1];
  return lead === undefined ? undefined : bytes.subarray(lead.length);
}

export async function recognise(bytes: Uint8Array): Promise<FileFormat | undefined> {
  const { fileTypeFromBuffer } = await import("file-type");
  const found = PNG_SIGNATURE.equals(bytes.subarray(0, 8))
    ? { ext: "png", mime: "image/png" }
    : await fileTypeFromBuffer(bytes);
  if (!found || (SHORT_SIGNATURE.test(found.mime) && !bytes.includes(0))) return undefined;
  const { ext: extension, mime } = found;
  const mediaType = mime.replace(/;.*/, "");
  return { kind: kindOf(extension, mediaType), mediaType, extension };
}
