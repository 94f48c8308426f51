import type { Button, MessageId, OutboundPart, Place } from "@forkline/sdk";
import {
  type APIMessage,
  ButtonStyle,
  ComponentType,
  type RESTPostAPIChannelMessageJSONBody as MessageBody,
  MessageFlags,
  RESTJSONErrorCodes,
  Routes,
} from "discord.js";
import type { Account } from "./account.ts";
import { isQuoteRefused, refusalOf } from "./errors.ts";
import { channelOf } from "./threading.ts";

export const NO_PINGS = { parse: [], replied_user: false };

export async function send(account: Account, part: OutboundPart): Promise<MessageId> {
  const message = await post(account, part).catch((error: unknown) => {
    if (!part.replyToId || !isQuoteRefused(error)) throw error;
    return post(account, { ...part, replyToId: undefined });
  });
  account.sentKeys.set(message.id, part.key);
  // A repeated nonce gives the earlier message as it was, and the part may have grown since.
  if (!hasTextOf(message, part)) await edit(account, message.id, part);
  return message.id;
}

export async function edit({ api }: Account, id: MessageId, part: OutboundPart): Promise<void> {
  await api.patch(Routes.channelMessage(channelOf(part.place), id), bodyOf(part));
}

export async function remove({ api }: Account, place: Place, id: MessageId): Promise<void> {
  await api.delete(Routes.channelMessage(channelOf(place), id)).catch((error: unknown) => {
    if (refusalOf(error)?.code !== RESTJSONErrorCodes.UnknownMessage) throw error;
  });
}

export async function typing({ api }: Account, place: Place): Promise<void> {
  await api.post(Routes.channelTyping(channelOf(place)));
}

export async function directChat({ api, directChatIds }: Account, userId: string): Promise<Place> {
  const chatId =
    directChatIds.get(userId) ??
    (await api.post<{ id: string }>(Routes.userChannels(), { recipient_id: userId })).id;
  directChatIds.set(userId, chatId);
  return { chatId, chatType: "direct" };
}

/** Discord trims what it is sent. */
export function hasTextOf(message: APIMessage, part: OutboundPart): boolean {
  return message.content.trim() === part.content.text.trim();
}

function post({ api }: Account, part: OutboundPart): Promise<APIMessage> {
  const { key, place, replyToId } = part;
  return api.post(Routes.channelMessages(channelOf(place)), {
    ...bodyOf(part),
    nonce: key,
    enforce_nonce: true,
    ...(replyToId && { message_reference: { message_id: replyToId, fail_if_not_exists: false } }),
  } satisfies MessageBody);
}

function bodyOf({ content, buttons = [] }: OutboundPart): MessageBody {
  return {
    content: content.text,
    allowed_mentions: NO_PINGS,
    // A preview would make Discord fetch any address that the model writes.
    flags: MessageFlags.SuppressEmbeds,
    components: buttons.length > 0 ? [rowOf(buttons)] : [],
  };
}

function rowOf(buttons: Button[]): NonNullable<MessageBody["components"]>[number] {
  return {
    type: ComponentType.ActionRow,
    components: buttons.map(({ label, value }) => ({
      type: ComponentType.Button,
      style: ButtonStyle.Secondary,
      label,
      custom_id: value,
    })),
  };
}
