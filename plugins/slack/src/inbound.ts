import type { ChatType, InboundMessage } from "@forkline/sdk";
import { cardsIn, filesIn, type SlackContent, sharedIn, tablesIn } from "./content.ts";
import type { Directory, Self } from "./directory.ts";
import { decodeText, idsIn, mentionsIn, withoutMention } from "./markup.ts";
import { richTextOf } from "./rich-text.ts";
import { placeOf } from "./threading.ts";
import { isTs, toMicros } from "./timestamps.ts";

/** What a `message` event, an `app_mention` event and an entry of the history have in common. */
export interface SlackMessage extends SlackContent {
  ts?: string;
  thread_ts?: string;
  /** On the root of a thread: the `ts` of its newest reply. */
  latest_reply?: string;
  edited?: { ts?: string };
  subtype?: string;
  user?: string;
  bot_id?: string;
  username?: string;
  metadata?: { event_type?: string; event_payload?: unknown };
}

/** The subtypes that someone wrote. The rest are edits, deletions, joins and the like. */
const WRITTEN_SUBTYPES = [undefined, "file_share", "thread_broadcast", "me_message", "bot_message"];
/** The users as which Slack itself writes. Their messages have no `bot_id`. */
const SYSTEM_USERS = ["USLACKBOT", "USLACK"];

type Lookups = Pick<Directory, "self" | "names" | "isPerson">;

export function isOwn(message: SlackMessage, self: Self): boolean {
  return message.user === self.userId || message.bot_id === self.botId;
}

/** A person's post through an app has a `user` and a `bot_id`, and so has a bot user's post. */
async function isFromBot(message: SlackMessage, directory: Lookups): Promise<boolean> {
  const { user, bot_id: botId, subtype } = message;
  if (!user || subtype === "bot_message" || SYSTEM_USERS.includes(user)) return true;
  return Boolean(botId) && !(await directory.isPerson(user));
}

/** Maps an event or a history entry. Returns undefined for the app's own messages and for notices. */
export async function toInbound(
  message: SlackMessage,
  chat: { chatId: string; chatType: ChatType },
  directory: Lookups,
): Promise<InboundMessage | undefined> {
  const self = await directory.self();
  const { ts, user, bot_id: botId } = message;
  const senderId = user || botId;
  if (!isTs(ts) || !senderId) return undefined;
  if (!WRITTEN_SUBTYPES.includes(message.subtype) || isOwn(message, self)) return undefined;

  const isBot = await isFromBot(message, directory);
  const markup = richTextOf(message.blocks) ?? message.text ?? "";
  const written = withoutMention(markup, self.userId);
  const sharedTexts = (message.attachments ?? []).map(({ text = "" }) => text);
  const mentionedIds = idsIn([written, ...sharedTexts].join()).filter((id) => id !== self.userId);
  const names = await directory.names([...(user ? [user] : []), ...mentionedIds]);
  // A person's post through an app may have only blocks.
  const body = botId && !isBot && !markup ? cardsIn(message) : decodeText(written, names);
  const place = placeOf(chat.chatId, chat.chatType, message);
  const shared = sharedIn(message, names);
  const attachments = filesIn(message);
  return {
    id: ts,
    place,
    sender: {
      id: senderId,
      name: names.get(senderId) ?? (message.username || senderId),
      ...(isBot && { isBot: true }),
    },
    text: [body, ...tablesIn(message)].filter(Boolean).join("\n\n"),
    sentAt: Math.floor(toMicros(ts) / 1000),
    mentioned: mentionsIn(`${message.text} ${markup}`).includes(self.userId),
    ...(place.threadId && { threadRoot: message.thread_ts }),
    ...(shared && { replyTo: shared }),
    ...(attachments.length > 0 && { attachments }),
  };
}
