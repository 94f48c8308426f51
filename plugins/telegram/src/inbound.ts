import type { ButtonPress, InboundMessage, Sender } from "@forkline/sdk";
import type { CallbackQuery, Chat, Message, MessageOrigin, Update, User } from "grammy/types";
import { attachmentsOf } from "./files.ts";
import { referenceOf } from "./references.ts";
import { addressedText, type Self, textOf } from "./text.ts";
import { placeOf } from "./threading.ts";
import type { Upgrade } from "./upgrades.ts";

export type InboundEvent =
  | { type: "message"; message: InboundMessage }
  | { type: "press"; press: ButtonPress }
  | { type: "upgrade"; upgrade: Upgrade };

/** Converts an update for the host. Returns undefined for joins, pins, edits and the like. */
export function toEvent(update: Update, me: Self): InboundEvent | undefined {
  const upgrade = update.message && toUpgrade(update.message);
  if (upgrade) return { type: "upgrade", upgrade };
  const press = update.callback_query && toPress(update.callback_query);
  if (press) return { type: "press", press };
  const message = update.message && toMessage(update.message, update.update_id, me);
  return message && { type: "message", message };
}

/** Reads either of the two service messages, since they can arrive in any order. */
function toUpgrade({
  chat,
  migrate_from_chat_id: from,
  migrate_to_chat_id: to,
}: Message): Upgrade | undefined {
  return from || to ? { from: String(from ?? chat.id), to: String(to ?? chat.id) } : undefined;
}

function toMessage(message: Message, updateId: number, me: Self): InboundMessage | undefined {
  // An anonymous admin or a channel writes through a `from` that all of their kind share.
  const author = message.sender_chat ?? message.from;
  if (!author || message.is_automatic_forward) return undefined;
  const attachments = attachmentsOf(message);
  const text = textOf(message);
  if (!text && !attachments) return undefined;

  // Ephemeral and scheduled messages all have the id 0, and cannot be replied to.
  const invisible = message.message_id === 0;
  const substituteId = `0-${author.id}-${message.date}-${message.ephemeral_message_id ?? updateId}`;
  return {
    id: invisible ? substituteId : String(message.message_id),
    place: placeOf(message),
    sender: senderOf(author),
    sentAt: message.date * 1000,
    // Someone else wrote forwarded text, so it counts as neither a mention nor a command.
    ...(message.forward_origin
      ? { text: quoteForward(message.forward_origin, text) }
      : addressedText(message, me)),
    invisible: invisible || undefined,
    replyTo: referenceOf(message, me),
    attachments,
    albumId: message.media_group_id,
  };
}

function toPress({ id, from, message, data }: CallbackQuery): ButtonPress | undefined {
  if (!message || data === undefined) return undefined;
  return {
    id,
    place: placeOf(message),
    sender: senderOf(from),
    messageId: String(message.message_id),
    value: data,
  };
}

/** A username can pass to someone else, so it is no alias. */
function senderOf(author: User | Chat): Sender {
  return {
    id: String(author.id),
    name: nameOf(author),
    isBot: "is_bot" in author && author.is_bot,
  };
}

function nameOf(author: User | Chat): string {
  if ("title" in author && author.title) return author.title;
  return [author.first_name, author.last_name].filter(Boolean).join(" ") || String(author.id);
}

function quoteForward(origin: MessageOrigin, text: string): string {
  const heading = `Forwarded from ${originName(origin)}`;
  return text ? `${heading}:\n${text.replace(/^/gm, "> ")}` : heading;
}

function originName(origin: MessageOrigin): string {
  switch (origin.type) {
    case "user":
      return nameOf(origin.sender_user);
    case "hidden_user":
      return origin.sender_user_name;
    case "chat":
      return nameOf(origin.sender_chat);
    case "channel":
      return nameOf(origin.chat);
    default:
      return "someone else";
  }
}
