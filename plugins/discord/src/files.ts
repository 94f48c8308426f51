import { basename } from "node:path/posix";
import { type Attachment, DeliveryError, networkFailure, readUpTo } from "@forkline/sdk";
import type { APIAttachment, APIMessage } from "discord.js";
import type { Account } from "./account.ts";
import { componentMedia } from "./components.ts";

const CDN_ORIGINS = ["https://cdn.discordapp.com", "https://media.discordapp.net"];
const DOWNLOAD_TIMEOUT_MS = 60_000;

/** An attachment's address is signed, so no token is sent. */
export async function download(
  { settings }: Account,
  { handle, name }: Attachment,
  maxBytes: number,
  stop?: AbortSignal,
): Promise<Uint8Array> {
  const origins = [...CDN_ORIGINS, new URL(settings.apiRoot).origin];
  if (!URL.canParse(handle) || !origins.includes(new URL(handle).origin)) {
    throw new DeliveryError("forbidden", `${name} is not on Discord's file servers`);
  }
  const timeout = AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS);
  const signal = AbortSignal.any([timeout, stop ?? timeout]);
  try {
    // Redirects are not followed, because one could lead off Discord's file servers.
    const response = await fetch(handle, { redirect: "manual", signal });
    if (response.ok) return await readUpTo(response, maxBytes);
    await response.body?.cancel();
    const kind = response.status >= 500 || response.status === 429 ? "not-sent" : "forbidden";
    throw new DeliveryError(kind, `Discord answered with status ${response.status} for ${name}`);
  } catch (error) {
    if (timeout.aborted) {
      throw new DeliveryError("unknown", `Discord took more than a minute to send ${name}`);
    }
    throw DeliveryError.is(error) ? error : networkFailure(error);
  }
}

/** A message's files: uploaded, forwarded, or shown by a component from Discord's file servers. */
export function attachmentsOf(message: APIMessage): Attachment[] {
  const bodies = [message, ...(message.message_snapshots ?? []).map((copy) => copy.message)];
  const uploads = bodies.flatMap((body) => body.attachments);
  const shown = bodies
    .flatMap((body) => componentMedia(body.components))
    .filter((item) => item.attachment_id && URL.canParse(item.url))
    .filter((item) => !uploads.some(({ id }) => id === item.attachment_id))
    .map(({ url, name, content_type: type }) => ({
      handle: url,
      name: name ?? basename(new URL(url).pathname),
      mediaType: type?.split(";")[0],
    }));
  return [...uploads.map(toAttachment), ...shown];
}

function toAttachment(file: APIAttachment): Attachment {
  const mediaType = file.content_type?.split(";")[0];
  return {
    handle: file.url,
    name: file.filename,
    bytes: file.size,
    mediaType,
    // Only a voice message has a waveform.
    ...(file.waveform !== undefined && { voice: true }),
    ...(file.duration_secs ? { durationMs: Math.round(file.duration_secs * 1000) } : {}),
  };
}
