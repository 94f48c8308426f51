import { type Attachment, DeliveryError, readUpTo } from "@forkline/sdk";
import type { Message } from "grammy/types";
import { type Client, forGrammy } from "./client.ts";
import { ApiError } from "./errors.ts";
import { allBlocks } from "./rich.ts";

const DOWNLOAD_TIMEOUT_MS = 60_000;

interface Media {
  file_id: string;
  file_name?: string;
  mime_type?: string;
  file_size?: number;
  /** In seconds. */
  duration?: number;
}

/** A message, a rich block, or what comes with a reply from another topic or chat. */
type MediaHolder = Pick<
  Message,
  | "photo"
  | "live_photo"
  | "animation"
  | "document"
  | "voice"
  | "audio"
  | "video"
  | "video_note"
  | "sticker"
  | "rich_message"
>;

/** A message's files. Kinds that the model cannot read are listed too, so the host can say so. */
export function attachmentsOf(message: MediaHolder): Attachment[] | undefined {
  const blocks = allBlocks(message.rich_message?.blocks ?? []).map((block) =>
    block.type === "voice_note" ? { voice: block.voice_note } : (block as MediaHolder),
  );
  const attachments = [message, ...blocks].flatMap(fileOf);
  return attachments.length > 0 ? attachments : undefined;
}

function fileOf(message: MediaHolder): Attachment[] {
  const sizes = message.photo ?? message.live_photo?.photo;
  const kinds: [Media | undefined, name: string, mediaType?: string][] = [
    [sizes?.toSorted((a, b) => a.width - b.width).at(-1), "photo.jpg", "image/jpeg"],
    // An animation fills in `document` as well.
    [message.animation, "animation", "video/mp4"],
    [message.document, "file"],
    [message.voice, "voice note", "audio/ogg"],
    [message.audio, "audio", "audio/mpeg"],
    [message.video, "video", "video/mp4"],
    [message.video_note, "video note", "video/mp4"],
    // One type for all stickers: a still one is a WebP, but is not sent as a picture to read.
    [message.sticker, "sticker", "application/x-tgsticker"],
  ];
  const [file, name = "file", mediaType] = kinds.find(([media]) => media) ?? [];
  if (!file) return [];
  return [
    {
      handle: file.file_id,
      name: file.file_name ?? name,
      mediaType: file.mime_type ?? mediaType,
      bytes: file.file_size,
      ...((file === message.voice || file === message.video_note) && { voice: true }),
      ...(file.duration ? { durationMs: file.duration * 1000 } : {}),
    },
  ];
}

/** Gives a file's bytes, and stops reading once there are more than `maxBytes` or `stop` aborts. */
export async function download(
  client: Client,
  { handle }: Attachment,
  maxBytes: number,
  stop?: AbortSignal,
): Promise<Uint8Array> {
  const { file_path: path } = await client.call((api) =>
    api.getFile(handle, stop && forGrammy(stop)),
  );
  if (!path) throw new DeliveryError("forbidden", "Telegram no longer has this file");
  return client.call(async () => {
    // Node 20 may garbage-collect an `AbortSignal.timeout` that only `AbortSignal.any` refers to.
    const timeout = new AbortController();
    const timer = setTimeout(
      () => timeout.abort(new Error("The download timed out")),
      DOWNLOAD_TIMEOUT_MS,
    );
    try {
      const signal = AbortSignal.any(stop ? [stop, timeout.signal] : [timeout.signal]);
      const response = await fetch(client.fileUrl(path), { signal });
      if (response.ok) return await readUpTo(response, maxBytes);
      await response.body?.cancel();
      throw new ApiError(response.status, "The file could not be fetched");
    } finally {
      clearTimeout(timer);
    }
  });
}
