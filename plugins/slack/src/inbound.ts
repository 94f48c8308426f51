import type { ChatType, InboundMessage } from "@forkline/sdk";
import { filesIn, type SlackContent, sharedIn, tablesIn } from "./content.ts";
import type { Directory, Self } from "./directory.ts";
import { decodeText, mentionsIn, withoutMention } from "./markup.ts";
import { placeOf } from "./threading.ts";
import { isTs, toMicros } from "./timestamps.ts";

/** What a `message` event, an `app_mention` event and an entry of the history have in common. */
export interface SlackMessage extends SlackContent {
  ts?: string;
  thread_ts?: string;
  /** On the root of a thread: the `ts` of its newest reply. */
  latest_reply?: string;
  subtype?: string;
  user?: string;
  bot_id?: string;
  username?: string;
  metadata?: { event_type?: string; event_payload?: unknown };
}

/** The subtypes that someone wrote. The rest are edits, deletions, joins and the like. */
const WRITTEN = [undefined, "file_share", "thread_broadcast", "me_message", "bot_message"];
/** A message that mentions a crowd does not cost a call for each of them. */
const MAX_NAMES = 10;

export function isOwn(message: SlackMessage, self: Self): boolean {
  return message.user === self.userId || message.bot_id === self.botId;
}

/** Maps a message, from whichever source, or gives nothing for one that is not for the host. */
export async function toInbound(
  message: SlackMessage,
  chat: { chatId: string; chatType: ChatType },
  directory: Pick<Directory, "self" | "names">,
): Promise<InboundMessage | undefined> {
  const self = await directory.self();
  const { ts, user, bot_id: botId } = message;
  const senderId = user || botId;
  if (!isTs(ts) || !senderId) return undefined;
  if (!WRITTEN.includes(message.subtype) || isOwn(message, self)) return undefined;

  const written = withoutMention(message.text ?? "", self.userId);
  const people = new Set([...(user ? [user] : []), ...mentionsIn(written)]);
  const names = await directory.names([...people].slice(0, MAX_NAMES));
  const place = placeOf(chat.chatId, chat.chatType, message);
  const shared = sharedIn(message, names);
  const attachments = filesIn(message);
  return {
    id: ts,
    place,
    sender: {
      id: senderId,
      name: names.get(senderId) ?? (message.username || senderId),
      ...((botId || user === "USLACKBOT") && { isBot: true }),
    },
    text: [decodeText(written, names), ...tablesIn(message)].filter(Boolean).join("\n\n"),
    sentAt: Math.floor(toMicros(ts) / 1000),
    mentioned: mentionsIn(message.text ?? "").includes(self.userId),
    ...(place.threadId && { threadRoot: message.thread_ts }),
    ...(shared && { replyTo: shared }),
    ...(attachments.length > 0 && { attachments }),
  };
}
