import { parseBuffer } from "music-metadata";
import type { Job } from "./jobs.ts";

/** A file that cannot be parsed here may still be one that the transcriber reads. */
export async function durationOf({ bytes }: Job): Promise<number | undefined> {
  const options = { duration: true, skipCovers: true };
  const parsed = await parseBuffer(bytes, { size: bytes.length }, options).catch(() => undefined);
  const seconds = parsed?.format.duration;
  return seconds ? Math.round(seconds * 1000) : undefined;
}
