import { DeliveryError, type MessageId, type Reaction } from "@forkline/sdk";
import type { MessageReactionUpdated, ReactionType, ReactionTypeEmoji } from "grammy/types";
import type { Client } from "./client.ts";
import { hasStatus } from "./errors.ts";
import { senderOf } from "./senders.ts";
import { placeOf } from "./threading.ts";

/** The reactions that an update adds. Telegram names no topic here, so the place is the chat. */
export function addedReactions(update: MessageReactionUpdated): Reaction[] {
  const author = update.actor_chat ?? update.user;
  if (!author) return [];
  const before = update.old_reaction.map(emojiOf);
  return update.new_reaction
    .map(emojiOf)
    .filter((emoji) => !before.includes(emoji))
    .map((emoji) => ({
      id: [update.message_id, author.id, update.date, emoji].join("-"),
      place: placeOf(update),
      sender: senderOf(author),
      messageId: String(update.message_id),
      emoji,
    }));
}

function emojiOf(reaction: ReactionType): string {
  if (reaction.type === "emoji") return reaction.emoji;
  return reaction.type === "paid" ? "⭐" : ":custom_emoji:";
}

/** Sets the bot's reaction. A bot has one on a message, so this replaces an earlier one. */
export async function setReaction(
  client: Client,
  chat: string | number,
  id: MessageId,
  emoji: string,
): Promise<void> {
  // Telegram's emoji have no variation selectors and no skin tones.
  const plain = emoji.replace(/\uFE0F|\p{Emoji_Modifier}/gu, "") as ReactionTypeEmoji["emoji"];
  try {
    await client.call((api) =>
      api.setMessageReaction(chat, Number(id), [{ type: "emoji", emoji: plain }]),
    );
  } catch (error) {
    if (!hasStatus(error, 400) || !/REACTION_INVALID/.test(error.message)) throw error;
    throw new DeliveryError(
      "bad-format",
      `This Telegram chat does not have ${emoji} as a reaction.`,
    );
  }
}
