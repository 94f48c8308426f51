/** Downloads and uploads. In an encrypted room, a file is encrypted under a key that its event holds. */
import {
  type Attachment,
  DeliveryError,
  type MessageId,
  type OutboundFile,
  type OutboundPart,
  readUpTo,
} from "@forkline/sdk";
import type { Account } from "./account.ts";
import { type Content, recordOf, stringOf } from "./events.ts";
import { fetchEvent, inTheClear } from "./history.ts";
import { relationFor, roomToWriteIn, sendEvent } from "./outbound.ts";
import { textContent } from "./render.ts";

/** Strict, because the match goes into the path of a request that carries the token. */
const MEDIA_ADDRESS = /^mxc:\/\/((?:\w[\w.-]*|\[[\da-f:.]+\])(?::\d+)?\/[\w-]+)$/i;
const OPUS_SAMPLES_PER_MS = 48;

export async function download(
  account: Account,
  { handle }: Attachment,
  maxBytes: number,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  const [roomId, eventId] = JSON.parse(handle) as [string, string];
  const event = await inTheClear(account, roomId, await fetchEvent(account, roomId, eventId));
  if (!event) throw new DeliveryError("target-gone", "Its message has been removed");
  const { url: encryptedUrl, ...secrets } = recordOf(event.content.file);
  const media = MEDIA_ADDRESS.exec(stringOf(encryptedUrl ?? event.content.url) ?? "")?.[1];
  if (!media) throw new DeliveryError("forbidden", "Its address is not one on a homeserver");
  const bytes = await account.api.request(
    `/client/v1/media/download/${media}`,
    { signal, redirect: "follow" },
    (response) => readUpTo(response, maxBytes),
  );
  if (!encryptedUrl || bytes.length > maxBytes) return bytes;
  const { decryptFile } = await import("./encryption/files.ts");
  return decryptFile(bytes, secrets);
}

/** Returns the file's `mxc:` address. */
function upload(
  { api }: Account,
  bytes: Uint8Array,
  mediaType: string,
  signal: AbortSignal,
): Promise<string> {
  const init = { method: "POST", body: bytes, headers: { "content-type": mediaType }, signal };
  return api.request("/media/v3/upload", init, async (response) => {
    return ((await response.json()) as { content_uri: string }).content_uri;
  });
}

/** The last page of an Ogg file holds the number of samples up to its end. */
function voiceDurationMs(bytes: Uint8Array): number {
  const ogg = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const lastPage = ogg.lastIndexOf("OggS\0");
  const hasHeader = lastPage >= 0 && lastPage + 14 <= ogg.length;
  return hasHeader ? Math.round(ogg.readUInt32LE(lastPage + 6) / OPUS_SAMPLES_PER_MS) : 0;
}

function describeFile({ showAs, mediaType }: OutboundFile, bytes: Uint8Array): Content {
  const info = { mimetype: mediaType, size: bytes.length };
  if (showAs !== "voice") return { msgtype: showAs === "image" ? "m.image" : "m.file", info };
  const duration = voiceDurationMs(bytes);
  return {
    msgtype: "m.audio",
    info: { ...info, duration },
    "org.matrix.msc1767.audio": { duration, waveform: [] },
    "org.matrix.msc3245.voice": {},
  };
}

export async function sendFile(
  account: Account,
  part: OutboundPart & { file: OutboundFile },
  bytes: Uint8Array,
  signal: AbortSignal,
): Promise<MessageId> {
  const { file, content } = part;
  const room = await roomToWriteIn(account, part.place);
  const sealed =
    room.encryption && (await (await import("./encryption/files.ts")).encryptFile(bytes));
  const url = sealed
    ? await upload(account, sealed.bytes, "application/octet-stream", signal)
    : await upload(account, bytes, file.mediaType, signal);
  return sendEvent(account, room, part.key, {
    ...describeFile(file, bytes),
    ...(sealed ? { file: { ...sealed.secrets, url } } : { url }),
    filename: file.name,
    ...(content.text ? textContent(content) : { body: file.name }),
    ...relationFor(part),
  });
}
