import type { InboundMessage, Sender } from "@forkline/sdk";
import { type APIMessage, type APIUser, MessageType, SnowflakeUtil } from "discord.js";
import type { Account } from "./account.ts";
import { hasThreads, placeOf, type Room } from "./directory.ts";
import { attachmentsOf } from "./files.ts";
import { type Names, nameOf } from "./markup.ts";
import { namesFor, replyOf, withTarget } from "./references.ts";
import { type Member, rolesIn } from "./roles.ts";
import { mentionsSelf, withTitle, writtenText } from "./text.ts";

/** What mapping a message needs besides the message. */
interface MessageContext {
  room: Room;
  names: Names;
  chatTitle?: string;
  autoThread: boolean;
}

/** Maps a live event or a history entry, after looking up its room and the names in it. */
export async function readMessage(
  account: Account,
  message: APIMessage,
): Promise<InboundMessage | undefined> {
  const complete = await withTarget(account, message);
  const room = await account.directory.room(message.channel_id);
  return toInbound(complete, {
    room,
    chatTitle: await account.directory.chatTitle(room),
    names: await namesFor(account, complete),
    autoThread: account.settings.autoThread,
  });
}

/** Returns undefined for the assistant's own messages and for Discord's notices, such as a pin. */
function toInbound(
  message: APIMessage & { member?: Member },
  { room, names, chatTitle, autoThread }: MessageContext,
): InboundMessage | undefined {
  const written = message.type === MessageType.Default || message.type === MessageType.Reply;
  if (!written || message.author.id === names.self.userId) return undefined;

  const place = placeOf(room);
  const mentioned = mentionsSelf(message, names);
  const replyTo = replyOf(message, names);
  const attachments = attachmentsOf(message);
  // A thread has the id of the message that it began with.
  const threadRoot: string | undefined = room.id === message.id ? undefined : place.threadId;
  return {
    id: message.id,
    place,
    sender: senderOf(message.author, rolesIn(room.guild_id, message.member)),
    ...(chatTitle && { chatTitle }),
    text: withTitle(writtenText(message, names), message, room),
    sentAt: SnowflakeUtil.timestampFrom(message.id),
    mentioned,
    ...(replyTo && { replyTo }),
    ...(threadRoot && { threadRoot }),
    ...(autoThread && mentioned && hasThreads(room) && { wantsThread: true }),
    ...(attachments.length > 0 && { attachments }),
  };
}

export function senderOf(user: APIUser, roles?: string[]): Sender {
  return {
    id: user.id,
    name: nameOf(user),
    ...(roles && { roles }),
    ...(user.bot && { isBot: true }),
  };
}
