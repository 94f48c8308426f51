import type { Reference } from "@forkline/sdk";
import type { Message } from "grammy/types";
import { attachmentsOf } from "./files.ts";
import { mentionsSelf, type Self, textOf } from "./text.ts";

/** What a message replies to. Telegram sends the target along, so nothing has to be fetched. */
export function referenceOf(message: Message, me: Self): Reference | undefined {
  const { reply_to_message: target, external_reply: external, quote } = message;
  const quoted = quote && textOf(quote);
  const excerpt = quote?.is_manual ? quoted : undefined;
  if (external) {
    // The target is in another topic or chat. Its id means something in its own chat only.
    const isInThisChat = external.chat?.id === message.chat.id && external.message_id;
    return {
      messageId: isInThisChat ? String(external.message_id) : undefined,
      text: quoted || textOf(external) || undefined,
      attachments: attachmentsOf(external),
      excerpt,
      fromSelf: external.origin.type === "user" && external.origin.sender_user.id === me.id,
    };
  }
  if (!target || repliesToOpener(message)) return undefined;
  return {
    messageId: target.message_id ? String(target.message_id) : undefined,
    text: textOf(target) || undefined,
    attachments: attachmentsOf(target),
    excerpt,
    fromSelf: target.from?.id === me.id,
    mentionsSelf: mentionsSelf(target, me),
  };
}

/** Every message in a topic that replies to nothing arrives as a reply to the topic's opener. */
function repliesToOpener({ reply_to_message: target, ...message }: Message): boolean {
  if (target?.forum_topic_created) return true;
  const inForumTopic = message.chat.type === "supergroup" && message.is_topic_message === true;
  return inForumTopic && target?.message_id === message.message_thread_id;
}
