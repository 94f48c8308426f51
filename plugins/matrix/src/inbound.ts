/** Turns a room's events into the messages, edits, reactions and deletions that the host takes. */
import type { InboundMessage, Listener, Sender } from "@forkline/sdk";
import type { Account } from "./account.ts";
import { readContent } from "./content.ts";
import { placeIn, type Room } from "./directory.ts";
import { ENCRYPTED, eventIdOf, type RoomEvent, relationOf, stringOf, timeOf } from "./events.ts";
import { applyEdit, fetchEvent, handleOf, inTheClear } from "./history.ts";
import { isEmoji } from "./reactions.ts";

/** Hands one event to the host. */
export type Report = (listener: Listener) => Promise<void> | undefined;

const senderOf = (room: Room, id: string): Sender => ({
  id,
  name: room.members.get(id)?.name || id,
});

/** The part of a message that an encrypted event shows in the clear. */
export function envelopeOf(room: Room, event: RoomEvent): InboundMessage {
  const { threadRoot, replyTo } = relationOf(event);
  return {
    id: event.event_id,
    place: placeIn(room, event.sender, threadRoot),
    sender: senderOf(room, event.sender),
    text: "",
    sentAt: timeOf(event),
    ...(replyTo && { replyTo: { messageId: replyTo } }),
    ...(threadRoot && { threadRoot }),
    ...(room.name && !room.isDirect && { chatTitle: room.name }),
  };
}

async function messageOf(
  { directory, settings }: Account,
  room: Room,
  event: RoomEvent,
): Promise<InboundMessage | undefined> {
  const { userId } = await directory.login();
  const written = readContent(event, { userId, name: room.members.get(userId)?.name });
  if (!written) return undefined;
  const { text, mentioned, file } = written;
  const message = { ...envelopeOf(room, event), text, mentioned };
  const isTopLevel = message.place.chatType !== "direct" && !message.threadRoot;
  return {
    ...message,
    // Bots write notices, so that two of them do not answer each other for ever.
    ...(event.content.msgtype === "m.notice" && { sender: { ...message.sender, isBot: true } }),
    ...(settings.autoThread && mentioned && isTopLevel && { wantsThread: true }),
    ...(file && { attachments: [{ ...file, handle: handleOf(room.id, event.event_id) }] }),
  };
}

async function readEdit(
  account: Account,
  room: Room,
  edit: RoomEvent,
  originalId: string,
  wasEncrypted: boolean,
): Promise<Report | undefined> {
  const stored = await fetchEvent(account, room.id, originalId);
  // A homeserver could forge an edit in the clear.
  if (!stored || (stored.type === ENCRYPTED && !wasEncrypted)) return undefined;
  // An edit holds the whole new content, so it can be read even if its original cannot.
  const original = (await inTheClear(account, room.id, stored)) ?? { ...stored, type: edit.type };
  const edited = applyEdit(original, edit);
  const message = edited && (await messageOf(account, room, edited));
  const editedAt = timeOf(edit) ?? Date.now();
  return message && ((listener) => listener.edited?.({ message, editedAt }));
}

async function readReaction(
  account: Account,
  room: Room,
  event: RoomEvent,
): Promise<Report | undefined> {
  const { annotates, key } = relationOf(event);
  const target = annotates && key && (await fetchEvent(account, room.id, annotates));
  if (!target || !key) return undefined;
  // The key may be any text, or the address of a custom emoji's image.
  const name = stringOf(event.content["com.beeper.reaction.shortcode"]) ?? key;
  const reaction = {
    id: event.event_id,
    place: placeIn(room, event.sender, relationOf(target).threadRoot),
    sender: senderOf(room, event.sender),
    messageId: target.event_id,
    emoji: isEmoji(key) ? key : `:${name.replaceAll(":", "").slice(0, 40)}:`,
  };
  return (listener) => listener.reacted?.(reaction);
}

/** Reads an event in the clear. Returns undefined for one that is of no concern to the host. */
export async function readEvent(
  account: Account,
  room: Room,
  event: RoomEvent,
  wasEncrypted: boolean,
): Promise<Report | undefined> {
  if (event.type === "m.room.redaction") {
    // Room version 11 moved the target into the content. An older room's content is unchecked.
    const messageId = eventIdOf(event.redacts ?? event.content.redacts);
    if (!messageId || wasEncrypted) return undefined;
    return (listener) => listener.deleted?.({ place: placeIn(room), messageId });
  }
  if (event.type === "m.reaction") return readReaction(account, room, event);
  const { replaces } = relationOf(event);
  if (replaces) return readEdit(account, room, event, replaces, wasEncrypted);
  const message = await messageOf(account, room, event);
  return message && ((listener) => listener.message(message));
}
