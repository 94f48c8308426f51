import type { ButtonPress, InboundMessage, MessageEdit, Reaction } from "@forkline/sdk";
import type { CallbackQuery, Message, MessageOrigin, Update } from "grammy/types";
import { attachmentsOf } from "./files.ts";
import { addedReactions } from "./reactions.ts";
import { referenceOf } from "./references.ts";
import { nameOf, senderOf } from "./senders.ts";
import { addressedText, type Self, textOf } from "./text.ts";
import { placeOf } from "./threading.ts";
import type { Upgrade } from "./upgrades.ts";

export type InboundEvent =
  | { type: "message"; message: InboundMessage }
  | { type: "edit"; edit: MessageEdit }
  | { type: "reactions"; reactions: Reaction[] }
  | { type: "press"; press: ButtonPress }
  | { type: "upgrade"; upgrade: Upgrade };

/** Converts an update for the host. Returns undefined for joins, pins and the like. */
export function toEvent(update: Update, me: Self): InboundEvent | undefined {
  const upgrade = update.message && toUpgrade(update.message);
  if (upgrade) return { type: "upgrade", upgrade };
  const press = update.callback_query && toPress(update.callback_query);
  if (press) return { type: "press", press };
  const edit = update.edited_message && toEdit(update.edited_message, update.update_id, me);
  if (edit) return { type: "edit", edit };
  const reactions = update.message_reaction && addedReactions(update.message_reaction);
  if (reactions) return { type: "reactions", reactions };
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
    chatTitle: message.chat.title,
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

/**
 * Telegram also reports a moving live location and a ticked checklist as edits, and repeats a
 * never-edited message, with no `edit_date`, when a link preview or a reaction appears on it.
 */
function toEdit(edited: Message, updateId: number, me: Self): MessageEdit | undefined {
  const changesByItself = edited.location || edited.checklist || edited.poll;
  if (!edited.edit_date || changesByItself || edited.from?.id === me.id) return undefined;
  const message = toMessage(edited, updateId, me);
  return message && { message, editedAt: edited.edit_date * 1000 };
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
