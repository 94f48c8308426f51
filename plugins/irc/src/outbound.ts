import { DeliveryError, type MessageId, type OutboundPart } from "@forkline/sdk";
import type { Connection } from "./connection.ts";
import { deliveryFailure, errorAbout } from "./errors.ts";
import type { Memory } from "./memory.ts";
import {
  authorNickOf,
  hasIdentity,
  isChannel,
  isNick,
  parseDirectChat,
  type User,
} from "./names.ts";
import { linesOf } from "./render.ts";

/** Services and other bots in a channel obey lines such as `!kick`, with our privileges. */
const BOT_COMMAND = /^[\s\p{Cc}]*[!.`@]\p{Cc}*\p{L}/u;
const ZERO_WIDTH_SPACE = "\u200b";

async function whois(connection: Connection, nick: string): Promise<User | undefined> {
  const replies = await connection.exchange(`WHOIS ${nick}`).catch((cause: Error) => {
    throw new DeliveryError("not-sent", cause.message, { cause });
  });
  const paramsOf = (code: string): string[] =>
    replies.find(({ command }) => command === code)?.params ?? [];
  const [, found, ident, hostname] = paramsOf("311");
  const [, , account] = paramsOf("330");
  return found && ident && hostname ? { nick: found, ident, hostname, account } : undefined;
}

/** A nick can change hands, so the server is asked who has it before every line. */
async function nickFor(connection: Connection, memory: Memory, chatId: string): Promise<string> {
  const chat = parseDirectChat(chatId);
  if (!chat) {
    const fix = "Name a #channel, an account:name or a user@host.";
    throw new DeliveryError("forbidden", `${JSON.stringify(chatId)} is no IRC chat. ${fix}`);
  }
  for (const nick of new Set([chat.nick, memory.lastNickOf(chat.identity) ?? chat.nick])) {
    const user = isNick(nick) ? await whois(connection, nick) : undefined;
    if (user && hasIdentity(user, chat.identity)) return nick;
  }
  throw new DeliveryError("not-sent", `${chat.identity} is not online under a nick that we know`);
}

export async function send(
  connection: Connection,
  memory: Memory,
  { key, place, content, replyToId }: OutboundPart,
): Promise<MessageId> {
  const inChannel = isChannel(place.chatId);
  const target = inChannel ? place.chatId : await nickFor(connection, memory, place.chatId);
  const asker = replyToId && authorNickOf(replyToId);
  const commands = linesOf(content.text).map((line, index) => {
    const guard = inChannel && BOT_COMMAND.test(line) ? ZERO_WIDTH_SPACE : "";
    return `PRIVMSG ${target} :${asker && index === 0 ? `${asker}: ` : guard}${line}`;
  });
  // The line is recorded first, because a reply to it can arrive together with the server's confirmation.
  const forget = memory.rememberSent(target, key);
  try {
    const refusal = errorAbout(target, await connection.exchange(...commands));
    if (refusal) throw deliveryFailure(target, refusal);
    return key;
  } catch (error) {
    forget();
    throw error;
  }
}
