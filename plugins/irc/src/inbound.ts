import type { InboundMessage } from "@forkline/sdk";
import type { MessageEvent } from "irc-framework";
import { toMarkdown, withoutCodes } from "./formatting.ts";
import type { Memory } from "./memory.ts";
import { createMessageId, directChatId, isChannel, isNick, lower, senderOf } from "./names.ts";

const NICK_CHARACTER = "[\\p{L}\\d_[\\]\\\\`^{|}-]";
/** IRC has no replies, so `^ text` answers the assistant's last line, and `^^ text` the one before. */
const CARETS = /^(\^+)\s+(?=\S)/;

/** Removes our nick from the start of a line. A nick in mid-sentence stays. */
function readMention(text: string, nick: string): { text: string; mentioned: boolean } {
  const name = nick.replace(/[[\]\\^{|}]/g, "\\$&");
  const opening = new RegExp(`^(?:@?${name}[:,]|@${name}(?=\\s|$)|${name}(?=\\s+[!^]))\\s*`, "iu");
  const word = new RegExp(`(?<!${NICK_CHARACTER}|[#/.])${name}(?!${NICK_CHARACTER})`, "iu");
  return { text: text.replace(opening, ""), mentioned: word.test(text) };
}

/** Returns undefined for the server's lines, our own, played-back history and lines to operators. */
export function toInbound(
  event: MessageEvent,
  ownNick: string,
  memory: Memory,
): InboundMessage | undefined {
  const { nick, ident, hostname, target, tags } = event;
  const isDirect = lower(target) === lower(ownNick);
  const isPerson = isNick(nick) && ident && hostname && lower(nick) !== lower(ownNick);
  // `batch` marks played-back history, and `group` a line that only a channel's operators see.
  if (!isPerson || event.batch || event.group || !(isDirect || isChannel(target))) return undefined;

  const plain = withoutCodes(event.message).trimEnd();
  const written = readMention(plain.trimStart(), ownNick);
  if (!written.text && !written.mentioned) return undefined;
  const [mark = "", carets = ""] = CARETS.exec(written.text) ?? [];
  // In a channel, a bare ^ means "what they said".
  const isReply = carets && (isDirect || written.mentioned);
  const messageId = isReply ? memory.sentLine(isDirect ? nick : target, carets.length) : undefined;
  const body = messageId ? written.text.slice(mark.length) : written.text;
  // A command's name is kept free of marks, so that the host knows it.
  const command = /^[!/]\S*/.exec(body)?.[0] ?? "";
  const rest = toMarkdown(event.message, plain.length - body.length + command.length);
  return {
    id: createMessageId(nick),
    place: isDirect
      ? { chatId: directChatId(event), chatType: "direct" }
      : { chatId: lower(target), chatType: "channel" },
    sender: { ...senderOf(event), isBot: "bot" in tags || "draft/bot" in tags },
    text: (command + rest).trimEnd(),
    mentioned: written.mentioned,
    replyTo: messageId ? { messageId, fromSelf: true } : undefined,
  };
}
