import type { InboundMessage, MessageId, Place, Reference } from "@forkline/sdk";
import type { WebClient } from "@slack/web-api";
import type { Directory } from "./directory.ts";
import { ignoring } from "./errors.ts";
import { isOwn, type SlackMessage, toInbound } from "./inbound.ts";
import { decodeText, mentionsIn } from "./markup.ts";
import { placeOf } from "./threading.ts";
import { toMicros, toTs } from "./timestamps.ts";

const PAGE_SIZE = 200;
/** The host answers nothing older, and a busy channel's whole backlog would take long to read. */
const CATCH_UP_MS = 24 * 60 * 60_000;

const timeOf = ({ ts = "" }: SlackMessage): number => toMicros(ts);

/** One message by its `ts`, or nothing if it was deleted. */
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
  if (!message) return undefined;
  const self = await directory.self();
  const inbound = await toInbound(message, place, directory);
  return {
    messageId,
    text: inbound?.text ?? decodeText(message.text ?? "", new Map()),
    fromSelf: isOwn(message, self),
    mentionsSelf: mentionsIn(message.text ?? "").includes(self.userId),
  };
}

/**
 * What is newer than `oldest` at the top of a chat, and in the threads under that and under its
 * latest 200 messages. History leaves replies out, and the host cannot name a thread that it has not seen.
 */
async function readChatAfter(
  web: WebClient,
  place: Place,
  oldest: string,
): Promise<SlackMessage[]> {
  const isNew = (ts = ""): boolean => toMicros(ts) > toMicros(oldest);
  const top: SlackMessage[] = [];
  let cursor: string | undefined;
  do {
    const page = await web.conversations.history({
      channel: place.chatId,
      cursor,
      limit: PAGE_SIZE,
    });
    top.push(...(page.messages ?? []));
    cursor = page.response_metadata?.next_cursor;
  } while (cursor && (top.length < PAGE_SIZE || isNew(top.at(-1)?.ts)));
  const found = new Map(top.filter(({ ts }) => isNew(ts)).map((message) => [message.ts, message]));
  for (const { ts: threadId, latest_reply: newest } of top) {
    if (!isNew(newest)) continue;
    for (const reply of await readAfter(web, { ...place, threadId }, oldest)) {
      found.set(reply.ts, reply);
    }
  }
  return [...found.values()].sort((a, b) => timeOf(a) - timeOf(b));
}

export async function catchUp(
  web: WebClient,
  directory: Directory,
  place: Place,
  after: MessageId,
): Promise<InboundMessage[]> {
  const oldest = toTs(Math.max(toMicros(after), (Date.now() - CATCH_UP_MS) * 1000));
  const read = place.threadId ? readAfter : readChatAfter;
  const missed: InboundMessage[] = [];
  for (const message of await read(web, place, oldest)) {
    const inbound = await toInbound(message, place, directory);
    if (inbound) missed.push(inbound);
  }
  return missed;
}
