/** Reads what was written while the app was not connected. */
import type { InboundMessage, Listener, MessageId, Place } from "@forkline/sdk";
import type { WebClient } from "@slack/web-api";
import type { LRUCache } from "lru-cache";
import { toEdit } from "./changes.ts";
import type { Directory } from "./directory.ts";
import { type SlackMessage, toInbound } from "./inbound.ts";
import { PAGE_SIZE, readAfter, timeOf } from "./references.ts";
import { toMicros, toTs } from "./timestamps.ts";

/** The host answers nothing older, and a busy channel's whole backlog would take long to read. */
const CATCH_UP_MS = 24 * 60 * 60_000;

export interface HistoryReader {
  web: WebClient;
  directory: Directory;
  /** Recently read threads, so that a catch-up that met a rate limit goes on where it stopped. */
  threads: LRUCache<string, SlackMessage[]>;
  /** The latest connection's listener, for the edits and deletions that catching up finds. */
  listener?: Listener;
}

/**
 * Reads a chat's latest 200 messages, any others after `oldest`, and the new replies to them. Slack's
 * history leaves replies out, and the host cannot ask for a thread that it has not seen.
 */
async function readChatAfter(
  { web, threads }: HistoryReader,
  place: Place,
  after: MessageId,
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
  const found = new Map(top.map((message) => [message.ts, message]));
  for (const { ts: threadId, latest_reply: newest } of top) {
    if (!isNew(newest)) continue;
    const key = [place.chatId, threadId, after, newest].join();
    const replies = threads.get(key) ?? (await readAfter(web, { ...place, threadId }, oldest));
    threads.set(key, replies);
    for (const reply of replies) found.set(reply.ts, reply);
  }
  return [...found.values()].sort((a, b) => timeOf(a) - timeOf(b));
}

export async function catchUp(
  reader: HistoryReader,
  place: Place,
  after: MessageId,
): Promise<InboundMessage[]> {
  const earliest = (Date.now() - CATCH_UP_MS) * 1000;
  const oldest = toTs(Math.max(toMicros(after), earliest));
  const read = place.threadId
    ? readAfter(reader.web, place, toTs(earliest))
    : readChatAfter(reader, place, after, oldest);
  const missed: InboundMessage[] = [];
  for (const message of await read) {
    if (timeOf(message) <= toMicros(oldest)) {
      await reportChange(reader, place, message, oldest);
      continue;
    }
    const inbound = await toInbound(message, place, reader.directory);
    if (inbound) missed.push(inbound);
  }
  return missed;
}

/** Reports an edit made since `oldest`, or a deleted root. Other deletions leave no trace. */
async function reportChange(
  { directory, listener }: HistoryReader,
  place: Place,
  message: SlackMessage,
  oldest: string,
): Promise<void> {
  const { ts: messageId, subtype, edited } = message;
  if (messageId && subtype === "tombstone") return listener?.deleted?.({ place, messageId });
  // An edit's time is rounded down to the second.
  if (!edited?.ts || toMicros(edited.ts) + 1_000_000 <= toMicros(oldest)) return;
  const edit = await toEdit(message, edited.ts, place, directory);
  if (edit) await listener?.edited?.(edit);
}
