import type { Place, Threading } from "@forkline/sdk";
import type { Message } from "grammy/types";

export const threading: Threading = {
  style: "quote",
  defaultMode: { direct: "off", group: "first", channel: "first" },
  allowExplicitReplyTagsWhenOff: true,
};

/** A forum's General topic is the chat itself: Telegram refuses a send that names it. */
const GENERAL_TOPIC = 1;

/** Where a message is. A reply chain has a `message_thread_id` too, but is no topic. */
export function placeOf(
  message: Pick<Message, "chat" | "is_topic_message" | "message_thread_id">,
): Place {
  const place: Place = {
    chatId: String(message.chat.id),
    chatType: message.chat.type === "private" ? "direct" : "group",
  };
  const topic = message.is_topic_message ? message.message_thread_id : undefined;
  return topic && !isGeneral(place, topic) ? { ...place, threadId: String(topic) } : place;
}

/** The `message_thread_id` of a send to this place. */
export function topicOf(place: Place): number | undefined {
  const topic = Number(place.threadId);
  return topic && !isGeneral(place, topic) ? topic : undefined;
}

function isGeneral(place: Place, topic: number): boolean {
  return place.chatType !== "direct" && topic === GENERAL_TOPIC;
}
