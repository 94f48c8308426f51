/// <reference path="./heic-decode.d.ts" />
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

/** Sharp's own build has no HEVC decoder. libheif turns the picture upright as it decodes. */
async function openHeic(buffer: Uint8Array): Promise<Opened> {
  const { default: heic } = await import("heic-decode");
  const [first] = await heic.all({ buffer });
  if (!first) throw new Error("The file holds no image");
  checkPixels(first, MOST_PIXELS_AT_ONCE);
  const { data } = await first.decode();
  const raw = { width: first.width, height: first.height, channels: 4 } as const;
  return { image: sharp(data, { raw }), isPng: false };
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
