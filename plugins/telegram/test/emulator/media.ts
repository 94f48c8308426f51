/** What Telegram refuses in an upload and in a reaction. */
import type { SeenFile } from "@forkline/testkit";
import type { Message } from "grammy/types";
import type { World } from "./chats.ts";
import { demand } from "./rules.ts";

export type Upload = Omit<SeenFile, "shownAs">;

export const UPLOAD_BYTES = 50 * 1024 * 1024;

const REACTIONS = (
  "👍 👎 ❤ 🔥 🥰 👏 😁 🤔 🤯 😱 🤬 😢 🎉 🤩 🤮 💩 🙏 👌 🕊 🤡 🥱 🥴 😍 🐳 ❤‍🔥 🌚 🌭 💯 🤣 ⚡ 🍌 🏆 💔 🤨 😐 🍓 🍾 " +
  "💋 🖕 😈 😴 😭 🤓 👻 👨‍💻 👀 🎃 🙈 😇 😨 🤝 ✍ 🤗 🫡 🎅 🎄 ☃ 💅 🤪 🗿 🆒 💘 🙉 🦄 😘 💊 🙊 😎 👾 🤷‍♂ 🤷 🤷‍♀ 😡"
).split(" ");

export const isReaction = (emoji: string): boolean => REACTIONS.includes(emoji);

/** Reads a multipart request. Telegram takes objects and numbers in it as JSON. */
export async function parseForm(body: Buffer, contentType: string): Promise<object> {
  const headers = { "content-type": contentType };
  const params: Record<string, unknown> = {};
  for (const [key, value] of await new Response(new Uint8Array(body), { headers }).formData()) {
    if (typeof value !== "string") {
      const bytes = new Uint8Array(await value.arrayBuffer());
      params[key] = { name: value.name, mediaType: value.type, bytes };
    } else if (key === "caption") params[key] = value.replaceAll("\r", "");
    else params[key] = key === "chat_id" ? value : JSON.parse(value);
  }
  return params;
}

/** Checks and keeps an uploaded file, and gives the fields of the message that shows it. */
export function storeUpload(world: World, file: SeenFile): Partial<Message> {
  const { name, mediaType, bytes, shownAs } = file;
  demand(bytes.length > 0, "file must be non-empty");
  const size = shownAs === "image" ? checkPhoto(Buffer.from(bytes)) : undefined;
  demand(shownAs !== "voice" || !world.options.refuseVoice, "VOICE_MESSAGES_FORBIDDEN");
  const file_id = `sent-${world.files.size}`;
  world.files.set(file_id, bytes);
  const stored = { file_id, file_unique_id: file_id, file_size: bytes.length };
  if (size) return { photo: [{ ...stored, ...size }] };
  if (shownAs === "voice") return { voice: { ...stored, duration: 1, mime_type: mediaType } };
  return { document: { ...stored, file_name: name, mime_type: mediaType } };
}

/** Gives a photo's size. Only a PNG is measured. */
function checkPhoto(bytes: Buffer): { width: number; height: number } {
  demand(bytes.length <= 10 * 1024 * 1024, "file is too big for a photo");
  const head = bytes.toString("latin1", 0, 12);
  demand(/^(\x89PNG|\xff\xd8\xff|GIF8|RIFF.{4}WEBP)/s.test(head), "IMAGE_PROCESS_FAILED");
  if (!head.includes("PNG") || bytes.length < 24) return { width: 800, height: 600 };
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  const ratio = Math.max(width / height, height / width);
  demand(width + height <= 10_000 && ratio <= 20, "PHOTO_INVALID_DIMENSIONS");
  return { width, height };
}
