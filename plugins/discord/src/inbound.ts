import type { InboundMessage, Sender } from "@forkline/sdk";
import { type APIMessage, type APIUser, MessageType, SnowflakeUtil } from "discord.js";
import type { Account } from "./account.ts";
import { hasThreads, placeOf, type Room } from "./directory.ts";
import { toAttachment } from "./files.ts";
import { replyOf, selfIn, withTarget } from "./references.ts";
import { mentionsSelf, nameOf, type Self, withTitle, writtenText } from "./text.ts";

/** What a message does not say about itself. */
export interface Surroundings {
  room: Room;
  self: Self;
  autoThread: boolean;
}

/** Looks up a message's surroundings, and maps it. Live events and history both come this way. */
export async function readMessage(
  account: Account,
  message: APIMessage,
): Promise<InboundMessage | undefined> {
  return toInbound(await withTarget(account, message), {
    room: await account.directory.room(message.channel_id),
    self: await selfIn(account, message),
    autoThread: account.settings.autoThread,
  });
}

/** Gives nothing for the assistant's own messages and for Discord's notices, such as a pin. */
export function toInbound(
  message: APIMessage,
  { room, self, autoThread }: Surroundings,
): InboundMessage | undefined {
  const written = message.type === MessageType.Default || message.type === MessageType.Reply;
  if (!written || message.author.id === self.userId) return undefined;

  const place = placeOf(room);
  const mentioned = mentionsSelf(message, self);
  const replyTo = replyOf(message, self);
  const forwarded = (message.message_snapshots ?? []).flatMap((copy) => copy.message.attachments);
  const attachments = [...message.attachments, ...forwarded].map(toAttachment);
  // A thread has the id of the message that it began with.
  const threadRoot: string | undefined = room.id === message.id ? undefined : place.threadId;
  return {
    id: message.id,
    place,
    sender: senderOf(message.author),
    text: withTitle(writtenText(message, self), message, room),
    sentAt: SnowflakeUtil.timestampFrom(message.id),
    mentioned,
    ...(replyTo && { replyTo }),
    ...(threadRoot && { threadRoot }),
    ...(autoThread && mentioned && hasThreads(room) && { wantsThread: true }),
    ...(attachments.length > 0 && { attachments }),
  };
}

export function senderOf(user: APIUser): Sender {
  return { id: user.id, name: nameOf(user), ...(user.bot && { isBot: true }) };
}
