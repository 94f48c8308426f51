import type { OutboundFile } from "@forkline/sdk";
import type { Message } from "grammy/types";
import type { Client } from "./client.ts";
import { hasStatus } from "./errors.ts";

const PHOTO_BYTES = 10_000_000;

/** Telegram turns a photo into a still JPEG, so a GIF or an SVG goes as a document. */
const PHOTO_TYPES = ["image/jpeg", "image/png", "image/webp"];

/** Refusals of a file as a photo or voice message: its shape, or what the chat permits. */
const REFUSED_AS_MEDIA = /PHOTO_|IMAGE_|VOICE_|photo|voice/;

/** A file with the other fields of its message. */
export interface Upload {
  file: OutboundFile;
  bytes: Uint8Array;
  fields: Record<string, unknown>;
  signal: AbortSignal;
}

/** Sends a file as a photo or voice message where Telegram takes it so, and else as a document. */
export async function uploadFile(
  client: Client,
  { file, bytes, fields, signal }: Upload,
): Promise<Message> {
  const content = new File([bytes as Uint8Array<ArrayBuffer>], file.name, { type: file.mediaType });
  const isPhoto =
    file.showAs === "image" && PHOTO_TYPES.includes(file.mediaType) && bytes.length <= PHOTO_BYTES;
  try {
    if (isPhoto) return await client.upload("sendPhoto", { ...fields, photo: content }, signal);
    if (file.showAs === "voice") {
      return await client.upload("sendVoice", { ...fields, voice: content }, signal);
    }
  } catch (error) {
    if (!hasStatus(error, 400) || !REFUSED_AS_MEDIA.test(error.message)) throw error;
  }
  const document = { ...fields, document: content, disable_content_type_detection: true };
  return client.upload("sendDocument", document, signal);
}
