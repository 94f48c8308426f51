import { DeliveryError, type MessageId, type Place, type Reaction } from "@forkline/sdk";
import type { types } from "@slack/bolt";
import type { WebClient } from "@slack/web-api";
import { type Directory, guessChatType } from "./directory.ts";
import { ignoring } from "./errors.ts";
import { placeOf } from "./threading.ts";

/** The emoji's names take megabytes of memory, so they load at the first reaction. */
const loadEmoji = (): Promise<typeof import("./emoji.ts")> => import("./emoji.ts");

/**
 * Maps a reaction to one of the assistant's messages. Other reactions give undefined, because finding
 * each one's thread would use up the history calls that catching up needs.
 */
export async function toReaction(
  event: types.ReactionAddedEvent,
  directory: Directory,
): Promise<Reaction | undefined> {
  const { userId: selfId } = await directory.self();
  const { user, item, reaction, item_user: author } = event;
  if (item.type !== "message" || user === selfId || author !== selfId) return undefined;
  const { channel: chatId, ts } = item;
  const [chatType, root, names] = await Promise.all([
    directory.chatType(chatId).catch(() => undefined),
    directory.threadRoot(chatId, ts),
    directory.names([user]),
  ]);
  return {
    id: `${ts}:${user}:${reaction}`,
    place: placeOf(chatId, chatType ?? guessChatType(chatId), { ts, thread_ts: root }),
    sender: { id: user, name: names.get(user) ?? user },
    messageId: ts,
    emoji: (await loadEmoji()).emojiOf(reaction),
  };
}

export async function react(
  web: WebClient,
  place: Place,
  messageId: MessageId,
  emoji: string,
): Promise<void> {
  const name = (await loadEmoji()).slackNameOf(emoji);
  if (!name) throw new DeliveryError("bad-format", `Slack has no emoji ${emoji}`);
  await web.reactions
    .add({ channel: place.chatId, timestamp: messageId, name })
    .catch(ignoring("already_reacted"));
}
