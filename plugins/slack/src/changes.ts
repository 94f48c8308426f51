/** Maps people's edits and deletions. */
import type { Listener, MessageEdit, Place } from "@forkline/sdk";
import type { Directory } from "./directory.ts";
import { type SlackMessage, toInbound } from "./inbound.ts";
import { placeOf } from "./threading.ts";
import { toMicros } from "./timestamps.ts";

/** A `message_changed` or `message_deleted` event. Its `ts` is the time of the change. */
export interface ChangeEvent {
  ts?: string;
  message?: SlackMessage;
  previous_message?: SlackMessage;
  deleted_ts?: string;
}

export async function storeChange(
  { ts = "", message, previous_message: before, deleted_ts: deletedTs }: ChangeEvent,
  chat: Place,
  directory: Directory,
  listener: Listener,
): Promise<void> {
  // A deleted root that has replies is changed into a tombstone.
  const messageId = message?.subtype === "tombstone" ? message.ts : deletedTs;
  if (messageId) {
    const place = placeOf(chat.chatId, chat.chatType, { ...before, ts: messageId });
    return listener.deleted?.({ place, messageId });
  }
  // A link preview, a pin or a new reply changes a message too, but neither `edited` nor the text.
  if (!message?.edited) return;
  if (before?.edited?.ts === message.edited.ts && before?.text === message.text) return;
  // The event's time is used, because `edited.ts` has whole seconds and cannot order quick edits.
  const edit = await toEdit(message, ts, chat, directory);
  if (edit) await listener.edited?.(edit);
}

/** Returns undefined for a bot's message, the assistant's included. */
export async function toEdit(
  edited: SlackMessage,
  editedTs: string,
  chat: Place,
  directory: Directory,
): Promise<MessageEdit | undefined> {
  const message = await toInbound(edited, chat, directory);
  if (!message || message.sender.isBot) return undefined;
  return { message, editedAt: Math.floor(toMicros(editedTs) / 1000) };
}
