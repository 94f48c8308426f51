/** Turns an adapter's events into the host's. */
import { createHash } from "node:crypto";
import type {
  Attachment,
  ButtonPress,
  InboundMessage,
  Place,
  Reaction,
  Sender,
} from "@forkline/sdk";
import type {
  ActionEvent,
  Adapter,
  AdapterAttachment,
  AdapterMessage,
  Author,
  ReactionEvent,
} from "./adapter.ts";
import type { Bridged } from "./load.ts";
import { isEmoji } from "./platforms/platform.ts";

/** A direct chat's id is its thread's, because some adapters put all direct chats into one channel. */
export function placeOf(adapter: Adapter, threadId: string): Place {
  if (adapter.isDM?.(threadId)) return { chatId: threadId, chatType: "direct" };
  const chatId = adapter.channelIdFromThreadId(threadId);
  return { chatId, chatType: "channel", threadId: chatId === threadId ? undefined : threadId };
}

function senderOf({ platform }: Bridged, author: Author, raw: unknown): Sender {
  return {
    id: author.userId,
    aliases: platform.aliasesIn?.(raw).flatMap((alias) => alias || []),
    name: author.fullName || author.userName || author.userId,
    isBot: author.isMe || author.isBot === true,
  };
}

/** Presses and reactions come without an id. A copy of one has the same payload. */
const idFrom = (...values: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(values)).digest("base64url");

function attachmentOf(file: AdapterAttachment, isVoice: boolean | undefined): Attachment {
  const { type, name, mimeType, size, url, fetchMetadata } = file;
  return {
    handle: JSON.stringify({ type, name, mimeType, url, fetchMetadata }),
    name: name || type,
    mediaType: mimeType,
    bytes: size,
    voice: isVoice,
  };
}

/** Matches `@name`, and the `@name[bot]` of a GitHub app, but not `@name-two` or `me@name`. */
function mentionOf({ userName }: Adapter): RegExp {
  const name = String(userName)
    .replace(/\[bot\]$/, "")
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`(?<![\\w/\`])@${name}(\\[bot\\])?(?![\\w/-])[,:]? ?`, "gi");
}

/** A fenced block, a quoted line or inline code. A name in one of these addresses nobody. */
const CODE_OR_QUOTE = /(^ {0,3}```[^`\n]*\n[\s\S]*?^ {0,3}```|^ {0,3}>.*|`[^`\n]+`)/m;

function withoutMention(text: string, adapter: Adapter): string {
  // `split` puts what the pattern captured at the odd indexes.
  return text
    .split(CODE_OR_QUOTE)
    .map((piece, index) => (index % 2 === 0 ? piece.replace(mentionOf(adapter), "") : piece))
    .join("");
}

export function messageOf(
  bridged: Bridged,
  threadId: string,
  message: AdapterMessage,
): InboundMessage {
  const { adapter, platform } = bridged;
  const { id, raw, replyTo, attachments = [] } = message;
  const corrected = platform.read?.(message, adapter);
  const place = placeOf(adapter, threadId);
  const typed = corrected?.text ?? message.text;
  const text = place.chatType === "direct" ? typed : withoutMention(typed, adapter);
  // A place on a map is an attachment too, with nothing to fetch.
  const files = attachments.filter((file) => file.fetchData);
  return {
    id,
    place,
    sender: senderOf(bridged, message.author, raw),
    sentAt: (platform.hasSendTimes && message.metadata?.dateSent?.getTime()) || undefined,
    mentioned: message.isMention === true || text !== typed,
    replyTo: replyTo && {
      messageId: replyTo.id,
      text: replyTo.text,
      fromSelf: replyTo.author?.isMe,
    },
    attachments: files.map((file) => attachmentOf(file, platform.isVoice?.(raw))),
    ...corrected,
    text: text.trim(),
  };
}

export function pressOf(bridged: Bridged, event: ActionEvent): ButtonPress {
  const { threadId, messageId, actionId, value = actionId, user, raw } = event;
  return {
    id: idFrom(actionId, raw),
    place: placeOf(bridged.adapter, threadId),
    sender: senderOf(bridged, user, raw),
    messageId: bridged.platform.pressedMessageId?.(event) ?? messageId,
    value,
  };
}

export function reactionOf(bridged: Bridged, event: ReactionEvent): Reaction {
  const { threadId, messageId, rawEmoji, user, raw } = event;
  return {
    id: idFrom(rawEmoji, raw),
    place: placeOf(bridged.adapter, threadId),
    sender: senderOf(bridged, user, raw),
    messageId,
    emoji: bridged.platform.emojiOf?.(event) ?? (isEmoji(rawEmoji) ? rawEmoji : `:${rawEmoji}:`),
  };
}
