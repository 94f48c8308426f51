import { type Media, type ReadFile, UnusableFile } from "@forkline/core";
import { type Convert, type ConverterOptions, createConverter } from "./convert.ts";
import { LARGEST_IMAGE, LONGEST_SIDE } from "./limits.ts";
import { readPage } from "./page.ts";
import { asPdf, type FileFormat, recognise } from "./recognise.ts";

const MODELS_TAKE = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/** Reads only the header, so an ordinary photo from a chat app starts no process. */
async function fitsAsItIs(bytes: Uint8Array, mediaType: string): Promise<boolean> {
  if (!MODELS_TAKE.includes(mediaType) || bytes.length > LARGEST_IMAGE) return false;
  const { imageMeta } = await import("image-meta");
  try {
    const { width = 0, height = 0, orientation = 1 } = imageMeta(bytes);
    // Models ignore the mark that says how a camera was held.
    return Math.max(width, height) <= LONGEST_SIDE && orientation <= 1;
  } catch {
    // The header is odd. The model's own decoder has the last word on such a file.
    return true;
  }
}

async function readImage(
  convert: Convert,
  bytes: Uint8Array,
  { mediaType, extension }: FileFormat,
  signal: AbortSignal,
): Promise<ReadFile> {
  if (await fitsAsItIs(bytes, mediaType)) return { kind: "image", mediaType, extension, bytes };
  const { format, bytes: shrunk } = await convert({ kind: "image", bytes, mediaType }, signal);
  const ending = format === "jpeg" ? "jpg" : format;
  return { kind: "image", mediaType: `image/${format}`, extension: ending, bytes: shrunk };
}

export function createMedia(options: ConverterOptions = {}): Media {
  const convert = createConverter(options);
  return {
    readPage: (page, signal) => readPage(convert, page, signal),
    async read(bytes, signal) {
      const pdf = asPdf(bytes);
      if (pdf) return { kind: "pdf", bytes: pdf };
      const format = await recognise(bytes);
      switch (format?.kind) {
        case "image":
          return readImage(convert, bytes, format, signal);
        case "document": {
          const { mediaType } = format;
          const markdown = await convert({ kind: "document", bytes, mediaType }, signal);
          if (markdown === undefined) return { kind: "other" };
          if (markdown.trim()) return { kind: "document", markdown };
          throw new UnusableFile("has no text in it. If it holds pictures, send it as a PDF.");
        }
        default:
          return { kind: "other" };
      }
    },
  };
}
