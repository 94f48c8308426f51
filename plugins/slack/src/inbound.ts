import type { Attachment, ChatType, InboundMessage, Reference } from "@forkline/sdk";
import type { Directory, Self } from "./directory.ts";
import { decodeText, mentionsIn, withoutMention } from "./markup.ts";
import { placeOf } from "./threading.ts";
import { isTs, toMicros } from "./timestamps.ts";

/** What a `message` event, an `app_mention` event and an entry of the history have in common. */
export interface SlackMessage {
  ts?: string;
  thread_ts?: string;
  /** On the root of a thread: the `ts` of its newest reply. */
  latest_reply?: string;
  subtype?: string;
  text?: string;
  user?: string;
  bot_id?: string;
  username?: string;
  files?: SlackFile[];
  attachments?: SlackShare[];
  metadata?: { event_type?: string; event_payload?: unknown };
}

interface SlackFile {
  id?: string;
  name?: string | null;
  mimetype?: string;
  size?: number;
  url_private?: string;
  url_private_download?: string;
}

interface SlackShare {
  is_msg_unfurl?: boolean;
  is_share?: boolean;
  author_name?: string;
  text?: string;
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
  const attachments = (message.files ?? []).flatMap(toAttachment);
  return {
    id: ts,
    place,
    sender: {
      id: senderId,
      name: names.get(senderId) ?? (message.username || senderId),
      ...((botId || user === "USLACKBOT") && { isBot: true }),
    },
    text: decodeText(written, names),
    sentAt: Math.floor(toMicros(ts) / 1000),
    mentioned: mentionsIn(message.text ?? "").includes(self.userId),
    ...(place.threadId && { threadRoot: message.thread_ts }),
    ...(shared && { replyTo: shared }),
    ...(attachments.length > 0 && { attachments }),
  };
}

/** Shared messages are someone else's words, so they become a quote and never the sender's text. */
function sharedIn(message: SlackMessage, names: Map<string, string>): Reference | undefined {
  const quotes = (message.attachments ?? [])
    .filter((share) => (share.is_msg_unfurl || share.is_share) && share.text)
    .map(
      ({ author_name: author, text = "" }) => `${author || "Someone"}: ${decodeText(text, names)}`,
    );
  return quotes.length > 0 ? { text: quotes.join("\n\n") } : undefined;
}

/** A file from another workspace comes with an id and no address. */
function toAttachment(file: SlackFile): Attachment[] {
  const handle = file.url_private_download || file.url_private || file.id;
  if (!handle) return [];
  return [{ handle, name: file.name || "file", mediaType: file.mimetype, bytes: file.size }];
}
