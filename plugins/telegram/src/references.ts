import type { Reference } from "@forkline/sdk";
import type { Message } from "grammy/types";
import { attachmentsOf } from "./files.ts";
import { mentionsOf, type Self, wordsOf } from "./words.ts";

/** What a message replies to. Telegram sends the target along, so nothing has to be fetched. */
export function referenceOf(message: Message, me: Self): Reference | undefined {
  const { reply_to_message: target, external_reply: external, quote } = message;
  const excerpt = quote?.is_manual ? quote.text : undefined;
  if (external) {
    // The target is in another topic or chat. Its id means something in its own chat only.
    const here = external.chat?.id === message.chat.id && external.message_id;
    return {
      messageId: here ? String(external.message_id) : undefined,
      text: quote?.text,
      excerpt,
      fromSelf: external.origin.type === "user" && external.origin.sender_user.id === me.id,
    };
  }
  if (!target || repliesToOpener(message)) return undefined;
  const attachments = attachmentsOf(target);
  return {
    messageId: target.message_id ? String(target.message_id) : undefined,
    text: wordsOf(target) || undefined,
    attachments: attachments.length > 0 ? attachments : undefined,
    excerpt,
    fromSelf: target.from?.id === me.id,
    mentionsSelf: mentionsOf(target, me).length > 0,
  };
}

/** Every message in a topic that replies to nothing arrives as a reply to the topic's opener. */
function repliesToOpener({ reply_to_message: target, ...message }: Message): boolean {
  if (target?.forum_topic_created) return true;
  const inForumTopic = message.chat.type === "supergroup" && message.is_topic_message === true;
  return inForumTopic && target?.message_id === message.message_thread_id;
}
