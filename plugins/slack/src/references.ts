import type { MessageId, Place, Reference } from "@forkline/sdk";
import type { WebClient } from "@slack/web-api";
import { cardsIn } from "./content.ts";
import type { Directory } from "./directory.ts";
import { ignoring } from "./errors.ts";
import { isOwn, type SlackMessage, toInbound } from "./inbound.ts";
import { decodeText, mentionsIn } from "./markup.ts";
import { placeOf } from "./threading.ts";
import { toMicros } from "./timestamps.ts";

export const PAGE_SIZE = 200;

export const timeOf = ({ ts = "" }: SlackMessage): number => toMicros(ts);

/** One message by its `ts`, or undefined if it was deleted. */
export async function readMessage(
  web: WebClient,
  channel: string,
  ts: string,
): Promise<SlackMessage | undefined> {
  const page = await web.conversations
    .replies({ channel, ts, limit: 1, include_all_metadata: true })
    .catch(ignoring("thread_not_found", "message_not_found"));
  const messages: SlackMessage[] = page?.messages ?? [];
  // A deleted root that has replies stays behind as a tombstone.
  return messages.find((message) => message.ts === ts && message.subtype !== "tombstone");
}

/** The messages of exactly this place that are newer than `oldest`, oldest first. */
export async function readAfter(
  web: WebClient,
  { chatId, chatType, threadId }: Place,
  oldest: string,
): Promise<SlackMessage[]> {
  const messages: SlackMessage[] = [];
  let cursor: string | undefined;
  do {
    const query = { channel: chatId, oldest, cursor, limit: PAGE_SIZE, include_all_metadata: true };
    const page = threadId
      ? await web.conversations
          .replies({ ...query, ts: threadId })
          .catch(ignoring("thread_not_found"))
      : await web.conversations.history(query);
    messages.push(...(page?.messages ?? []));
    cursor = page?.response_metadata?.next_cursor;
  } while (cursor);

  // A thread's pages also hold its root, and a channel's hold the replies that were broadcast.
  return messages
    .filter((message) => placeOf(chatId, chatType, message).threadId === (threadId || undefined))
    .filter((message) => timeOf(message) > toMicros(oldest))
    .sort((a, b) => timeOf(a) - timeOf(b));
}

export async function resolveReference(
  web: WebClient,
  directory: Directory,
  place: Place,
  messageId: MessageId,
): Promise<Reference | undefined> {
  const message = await readMessage(web, place.chatId, messageId);
  return message && toReference(message, place, directory);
}

export async function toReference(
  message: SlackMessage,
  place: Place,
  directory: Directory,
): Promise<Reference> {
  const self = await directory.self();
  const inbound = await toInbound(message, place, directory);
  const shown = inbound
    ? [inbound.text, inbound.replyTo?.text, cardsIn(message)]
    : [decodeText(message.text ?? "", new Map())];
  const attachments = [inbound?.attachments, inbound?.replyTo?.attachments].flatMap(
    (files) => files ?? [],
  );
  return {
    messageId: message.ts,
    text: [...new Set(shown)].filter(Boolean).join("\n"),
    ...(attachments.length > 0 && { attachments }),
    fromSelf: isOwn(message, self),
    mentionsSelf: mentionsIn(message.text ?? "").includes(self.userId),
  };
}
