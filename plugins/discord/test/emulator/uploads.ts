/** The files of a multipart send, and the rules for them. */
import { extname } from "node:path/posix";
import type { SeenFile } from "@forkline/testkit";
import type { MessageBody } from "./messages.ts";
import { invalid, Refusal } from "./refusal.ts";
import { ROOM_TYPES, type Room, type World } from "./world.ts";

export type Upload = Omit<SeenFile, "shownAs"> & { field: string };

const FILE_BYTES = 10 * 1024 * 1024;
const IS_VOICE_MESSAGE = 1 << 13;

/** Reads `payload_json`, and puts the form's files beside its fields as `uploads`. */
export async function parseForm(body: Buffer, contentType: string): Promise<MessageBody> {
  const form = await new Response(body, { headers: { "content-type": contentType } }).formData();
  const uploads: Upload[] = [];
  for (const [field, file] of form) {
    if (typeof file === "string") continue;
    const bytes = new Uint8Array(await file.arrayBuffer());
    uploads.push({ field, name: file.name, mediaType: file.type, bytes });
  }
  return { ...JSON.parse(String(form.get("payload_json") ?? "{}")), uploads };
}

/** Checks and stores a send's files. Gives them as the API lists them, and as people get them. */
export function storeUploads(
  world: World,
  room: Room,
  body: MessageBody,
): { attachment: object; seen: SeenFile }[] {
  const { uploads = [], attachments = [], flags = 0 } = body;
  const lacks = (name: "AttachFiles" | "SendVoiceMessages"): boolean =>
    room.type !== ROOM_TYPES.dm && world.missingPermissions.includes(name);
  const isVoice = (flags & IS_VOICE_MESSAGE) !== 0;
  if (isVoice && lacks("SendVoiceMessages")) {
    throw new Refusal(400, 50173, "You cannot send voice messages in this channel");
  }
  if (isVoice && (body.content || body.components?.length)) {
    throw new Refusal(400, 50159, "Voice messages do not support additional content");
  }
  if (isVoice && (uploads.length !== 1 || !uploads[0]?.mediaType.startsWith("audio/"))) {
    throw new Refusal(400, 50160, "Voice messages must have a single audio attachment");
  }
  return uploads.map(({ field, mediaType, bytes, ...upload }) => {
    if (lacks("AttachFiles")) throw new Refusal(403, 50013, "Missing Permissions");
    if (bytes.length > FILE_BYTES) throw new Refusal(413, 40005, "Request entity too large");
    const listed = attachments.find(({ id }) => `files[${id}]` === field);
    if (!listed) throw invalid("attachments", "ATTACHMENT_NOT_FOUND");
    const { filename: name = upload.name, duration_secs, waveform } = listed;
    if (isVoice && !(duration_secs && waveform)) {
      throw new Refusal(400, 50161, "Voice messages must have supporting metadata");
    }
    const filename = name.replaceAll(" ", "_").replace(/[^\w.-]/g, "");
    const attachment = {
      ...world.storeFile(room, { name: filename, mediaType, bytes }),
      ...(filename !== name && { title: name.slice(0, name.length - extname(name).length) }),
      ...(isVoice && { duration_secs, waveform }),
    };
    const isImage = /^image\/(png|jpeg|gif|webp)$/.test(mediaType);
    const shownAs = isVoice ? "voice" : isImage ? "image" : "document";
    return { attachment, seen: { name, mediaType, bytes, shownAs } };
  });
}
