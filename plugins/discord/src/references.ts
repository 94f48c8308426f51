import type { MessageId, Place, Reference } from "@forkline/sdk";
import { type APIMessage, MessageType, Routes } from "discord.js";
import type { Account } from "./account.ts";
import { isForum } from "./directory.ts";
import { ignoreUnreachable } from "./errors.ts";
import { attachmentsOf } from "./files.ts";
import type { Names } from "./markup.ts";
import { allMarkup, mentionsSelf, shownText, withTitle } from "./text.ts";
import { channelOf } from "./threading.ts";

/** What a reply points at. Forwards and thread starters have a reference too, but are no replies. */
export function replyOf(message: APIMessage, names: Names): Reference | undefined {
  const messageId = message.message_reference?.message_id;
  const target = message.referenced_message;
  if (message.type !== MessageType.Reply || !messageId || target === null) return undefined;
  return target ? toReference(target, names) : { messageId };
}

/** Adds a reply's target where Discord did not look it up. Null stands for a deleted one. */
export async function withTarget(account: Account, message: APIMessage): Promise<APIMessage> {
  const { message_id: id, channel_id: channelId } = message.message_reference ?? {};
  const missing = message.type === MessageType.Reply && message.referenced_message === undefined;
  if (!missing || !id) return message;
  try {
    const target = await fetchMessage(account, channelId ?? message.channel_id, id);
    return { ...message, referenced_message: target ?? null };
  } catch {
    // The host gets only the id, and asks for the text later.
    return message;
  }
}

export async function resolveReference(
  account: Account,
  place: Place,
  messageId: MessageId,
): Promise<Reference | undefined> {
  // A thread's root is in the channel above it, but a forum post holds its own first message.
  const isRoot = messageId === channelOf(place);
  const chat = isRoot && (await account.directory.room(place.chatId).catch(ignoreUnreachable));
  const channelId = chat && !isForum(chat) ? place.chatId : channelOf(place);
  const message = await fetchMessage(account, channelId, messageId);
  if (!message) return undefined;
  const reference = toReference(message, await namesFor(account, message));
  if (!chat || !isForum(chat)) return reference;
  const post = await account.directory.room(channelId);
  return { ...reference, text: withTitle(reference.text ?? "", message, post) };
}

/** Looks up what the markup in a message, and in the message that it quotes, refers to. */
export async function namesFor({ directory }: Account, message: APIMessage): Promise<Names> {
  const markup = [message, message.referenced_message ?? []].flat().map(allMarkup).join("\n");
  const room = markup.includes("<@&") ? await directory.room(message.channel_id) : undefined;
  return directory.namesIn(markup, room?.guild_id);
}

export function toReference(message: APIMessage, names: Names): Reference {
  const attachments = attachmentsOf(message);
  return {
    messageId: message.id,
    text: shownText(message, names),
    ...(attachments.length > 0 && { attachments }),
    fromSelf: message.author.id === names.self.userId,
    mentionsSelf: mentionsSelf(message, names),
  };
}

function fetchMessage(
  { api }: Account,
  channelId: string,
  id: string,
): Promise<APIMessage | undefined> {
  return api.get<APIMessage>(Routes.channelMessage(channelId, id)).catch(ignoreUnreachable);
}
