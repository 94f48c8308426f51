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
import { mentionedIn } from "./mention.ts";
import { channelOf } from "./threading.ts";

export const NO_PINGS = { parse: [], replied_user: false };

export async function send(account: Account, part: OutboundPart): Promise<MessageId> {
  const route = Routes.channelMessages(channelOf(part.place));
  const message = await create(account, part, (body) => account.api.post(route, body));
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

/** Posts a part with its nonce and quote, and again without the quote if Discord refuses that. */
export async function create(
  { sentKeys }: Account,
  part: OutboundPart,
  post: (body: MessageBody) => Promise<APIMessage>,
): Promise<APIMessage> {
  const { key, replyToId } = part;
  const body = { ...bodyOf(part), nonce: key, enforce_nonce: true };
  const quote = replyToId ? { message_id: replyToId, fail_if_not_exists: false } : undefined;
  const message = await post({ ...body, message_reference: quote }).catch((error: unknown) => {
    if (!quote || !isQuoteRefused(error)) throw error;
    return post(body);
  });
  sentKeys.set(message.id, key);
  return message;
}

function bodyOf({ content, buttons = [] }: OutboundPart): MessageBody {
  return {
    content: content.text,
    allowed_mentions: { ...NO_PINGS, users: mentionedIn(content) },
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
