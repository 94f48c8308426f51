/// <reference path="./libheif.d.ts" />
import sharp, { type Sharp } from "sharp";
import {
  LARGEST_IMAGE,
  LONGEST_SIDE,
  MOST_PIXELS_AT_ONCE,
  MOST_PIXELS_IN_STRIPS,
} from "../limits.ts";
import { type Job, type JobResults, Refusal } from "./jobs.ts";

interface Opened {
  image: Sharp;
  isPng: boolean;
}

function checkPixels({ width, height }: { width: number; height: number }, most: number): void {
  if (width * height <= most) return;
  throw new Refusal(
    `has too many pixels (${width} × ${height}). The limit is ${most / 1e6} million. Send a smaller copy.`,
  );
}

/**
 * Sharp's own build has no HEVC decoder. libheif turns the picture upright as it decodes. Sharp reads
 * the pixels in libheif's memory, since a copy would take 4 MB more for each million of them.
 */
async function openHeic(bytes: Uint8Array): Promise<Opened> {
  const { default: libheif } = await import("libheif-js/wasm-bundle.js");
  const [first] = new libheif.HeifDecoder().decode(bytes);
  if (!first) throw new Error("The file holds no image");
  checkPixels({ width: first.get_width(), height: first.get_height() }, MOST_PIXELS_AT_ONCE);
  const { channels: [pixels] = [] } = await libheif.heif_js_decode_image2(
    first.handle,
    libheif.heif_colorspace.heif_colorspace_RGB,
    libheif.heif_chroma.heif_chroma_interleaved_RGBA,
  );
  if (!pixels) throw new Error("The image cannot be decoded");
  const { data, stride, width, height } = pixels;
  const padded = sharp(data, { raw: { width: stride / 4, height, channels: 4 } });
  return { image: padded.extract({ left: 0, top: 0, width, height }), isPng: false };
}

async function open(bytes: Uint8Array): Promise<Opened> {
  // Cameras write files that decode with a warning, so only errors count.
  const image = sharp(bytes, { limitInputPixels: false, failOn: "error", autoOrient: true });
  const metadata = await image.metadata();
  const { format, isProgressive } = metadata;
  const inStrips = (format === "jpeg" || format === "png") && !isProgressive;
  checkPixels(metadata, inStrips ? MOST_PIXELS_IN_STRIPS : MOST_PIXELS_AT_ONCE);
  return { image, isPng: format === "png" };
}

async function encode({ image, isPng }: Opened): Promise<JobResults["image"]> {
  image.resize(LONGEST_SIDE, LONGEST_SIDE, { fit: "inside", withoutEnlargement: true });
  // A screenshot stays a PNG if it can, because JPEG blurs small print.
  const png = isPng ? await image.png().toBuffer() : undefined;
  if (png && png.length <= LARGEST_IMAGE) return { format: "png", bytes: png };
  const jpeg = (png ? sharp(png) : image).flatten({ background: "white" }).jpeg({ quality: 85 });
  return { format: "jpeg", bytes: await jpeg.toBuffer() };
}

/** Gives an upright JPEG or PNG within the limits on bytes and pixels. */
export async function shrinkImage({ bytes, mediaType }: Job): Promise<JobResults["image"]> {
  sharp.cache(false);
  try {
    return await encode(await (mediaType.startsWith("image/hei") ? openHeic(bytes) : open(bytes)));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal("is a damaged image. Send it again, or send a screenshot of it.");
  }
}
