import type { InboundMessage } from "@forkline/sdk";
import type { MessageEvent } from "irc-framework";
import type { Memory } from "./memory.ts";
import { directChatId, isChannel, isNick, lower, mintMessageId, senderOf } from "./names.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: IRC's colour codes are control characters.
const FORMATTING = /\x03(?:\d\d?(?:,\d\d?)?)?|\x04(?:[\da-f]{6}(?:,[\da-f]{6})?)?|[^\P{Cc}\t]/giu;
const NICK_CHARACTER = "[\\p{L}\\d_[\\]\\\\`^{|}-]";
/** IRC has no replies, so `^ text` answers the assistant's last line, and `^^ text` the one before. */
const CARETS = /^(\^+)\s+(?=\S)/;

/** Takes our nick off the front. Elsewhere it is a word of the sentence, and stays. */
function readMention(text: string, nick: string): { text: string; mentioned: boolean } {
  const name = nick.replace(/[[\]\\^{|}]/g, "\\$&");
  const opening = new RegExp(`^(?:@?${name}[:,]|@${name}(?=\\s|$)|${name}(?=\\s+[!^]))\\s*`, "iu");
  const word = new RegExp(`(?<!${NICK_CHARACTER}|[#/.])${name}(?!${NICK_CHARACTER})`, "iu");
  return { text: text.replace(opening, ""), mentioned: word.test(text) };
}

/** Nothing for what no person wrote just now, or what could not be answered where it was asked. */
export function messageOf(
  event: MessageEvent,
  ownNick: string,
  memory: Memory,
): InboundMessage | undefined {
  const { nick, ident, hostname, target, tags } = event;
  const isDirect = lower(target) === lower(ownNick);
  const isPerson = isNick(nick) && ident && hostname && lower(nick) !== lower(ownNick);
  // A batch is history played back, and a group is the operators of a channel only.
  if (!isPerson || event.batch || event.group || !(isDirect || isChannel(target))) return undefined;

  const written = readMention(event.message.replace(FORMATTING, "").trim(), ownNick);
  if (!written.text && !written.mentioned) return undefined;
  const [mark = "", carets = ""] = CARETS.exec(written.text) ?? [];
  // In a channel, a bare ^ means "what they said".
  const isReply = carets && (isDirect || written.mentioned);
  const messageId = isReply ? memory.lineBack(isDirect ? nick : target, carets.length) : undefined;
  return {
    id: mintMessageId(nick),
    place: isDirect
      ? { chatId: directChatId(event), chatType: "direct" }
      : { chatId: lower(target), chatType: "channel" },
    sender: { ...senderOf(event), isBot: "bot" in tags || "draft/bot" in tags },
    text: messageId ? written.text.slice(mark.length) : written.text,
    mentioned: written.mentioned,
    replyTo: messageId ? { messageId, fromSelf: true } : undefined,
  };
}
