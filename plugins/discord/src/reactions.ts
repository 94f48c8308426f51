import { DeliveryError, type MessageId, type Place, type Reaction } from "@forkline/sdk";
import {
  RESTJSONErrorCodes,
  type GatewayMessageReactionAddDispatchData as ReactionEvent,
  Routes,
} from "discord.js";
import type { Account } from "./account.ts";
import { placeOf } from "./directory.ts";
import { refusalOf } from "./errors.ts";
import { senderOf } from "./inbound.ts";
import { rolesIn } from "./roles.ts";
import { channelOf } from "./threading.ts";

/** Returns undefined for the assistant's own reactions, and for those on other people's messages. */
export async function readReaction(
  { directory }: Account,
  event: ReactionEvent,
): Promise<Reaction | undefined> {
  const selfId = await directory.selfId();
  const { user_id: userId, message_id: messageId, message_author_id: authorId = selfId } = event;
  if (userId === selfId || authorId !== selfId) return undefined;
  // In a DM the event has only the person's id.
  const user = event.member?.user ?? (await directory.user(userId).catch(() => undefined));
  const { id: customId, name } = event.emoji;
  return {
    id: `${messageId}:${userId}:${customId ?? name}`,
    place: placeOf(await directory.room(event.channel_id)),
    sender: user
      ? senderOf(user, rolesIn(event.guild_id, event.member))
      : { id: userId, name: userId },
    messageId,
    emoji: customId || !name ? `:${name ?? "emoji"}:` : name,
  };
}

export async function react(
  { api }: Account,
  place: Place,
  messageId: MessageId,
  emoji: string,
): Promise<void> {
  const unknown = new DeliveryError("bad-format", `Discord has no emoji ${emoji}`);
  // The emoji is a step of the request's path, where a word such as `..` would name another route.
  if (!/^[\p{Extended_Pictographic}\p{Emoji_Component}]+$/u.test(emoji)) throw unknown;
  const route = Routes.channelMessageOwnReaction(channelOf(place), messageId, emoji);
  await api.put(route).catch((error: unknown) => {
    throw refusalOf(error)?.code === RESTJSONErrorCodes.UnknownEmoji ? unknown : error;
  });
}
