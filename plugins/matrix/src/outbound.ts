/** Sends, edits and redacts the assistant's messages. */
import { randomUUID } from "node:crypto";
import { DeliveryError, type MessageId, type OutboundPart, type Place } from "@forkline/sdk";
import type { Account } from "./account.ts";
import { path } from "./api.ts";
import type { Room } from "./directory.ts";
import { NO_KEYS_NOTICE } from "./encryption/notices.ts";
import { type Content, ENCRYPTED, MESSAGE } from "./events.ts";
import { fetchEvent } from "./history.ts";
import { textContent } from "./render.ts";

/** With this in an event, homeservers do not look for names or `@room` in its text. */
const NO_PINGS = { "m.mentions": {} };

/** Refuses a room that was a direct chat and is one no longer, so that others do not read the part. */
export async function roomToWriteIn({ directory }: Account, place: Place): Promise<Room> {
  const room = await directory.room(place.chatId);
  if (place.chatType !== "direct" || !room.peer) return room;
  if (!room.members.has(room.peer)) {
    throw new DeliveryError("forbidden", `${room.peer} has left the direct chat.`);
  }
  if (room.isDirect) return room;
  throw new DeliveryError("forbidden", `Others have been invited to the chat with ${room.peer}.`);
}

/** Sends a message event, encrypted if its room is. A repeated `transaction` sends nothing new. */
export async function sendEvent(
  { api, keys }: Account,
  room: Room,
  transaction: string,
  content: Content,
): Promise<MessageId> {
  const clear = { ...content, ...NO_PINGS };
  // An account without keys has no other way to say so, and this fixed text holds no secret.
  const isClear = !room.encryption || (keys.areMissing && content.body === NO_KEYS_NOTICE);
  const route = path`/rooms/${room.id}/send/${isClear ? MESSAGE : ENCRYPTED}/${transaction}`;
  const body = isClear ? clear : await keys.encrypt(room, clear);
  return (await api.put<{ event_id: string }>(route, body)).event_id;
}

/** In a thread, a part that quotes nothing still names the root, for apps that have no threads. */
export function relationFor({ place: { threadId }, replyToId }: OutboundPart): Content {
  const target = replyToId ?? threadId;
  if (!target) return {};
  const thread = threadId && {
    rel_type: "m.thread",
    event_id: threadId,
    is_falling_back: !replyToId,
  };
  return { "m.relates_to": { ...thread, "m.in_reply_to": { event_id: target } } };
}

export async function send(account: Account, part: OutboundPart): Promise<MessageId> {
  const room = await roomToWriteIn(account, part.place);
  const content = { msgtype: "m.text", ...textContent(part.content), ...relationFor(part) };
  return sendEvent(account, room, part.key, content);
}

export async function edit(account: Account, id: MessageId, part: OutboundPart): Promise<void> {
  const room = await roomToWriteIn(account, part.place);
  // A homeserver accepts an edit of a redacted message, and no app shows it.
  if (!part.preview && !(await fetchEvent(account, room.id, id))) {
    throw new DeliveryError("target-gone", "The message has been removed.");
  }
  await sendEvent(account, room, randomUUID(), {
    msgtype: "m.text",
    body: `* ${part.content.text}`,
    "m.new_content": { msgtype: "m.text", ...textContent(part.content), ...NO_PINGS },
    "m.relates_to": { rel_type: "m.replace", event_id: id },
  });
}

export async function redact({ api }: Account, { chatId }: Place, id: MessageId): Promise<void> {
  await api.put(path`/rooms/${chatId}/redact/${id}/${`redact-${id}`}`, {});
}
