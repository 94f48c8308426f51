/** Reads what was written while the app was not connected. */
import type { InboundMessage, MessageId, Place } from "@forkline/sdk";
import type { WebClient } from "@slack/web-api";
import type { Cache } from "./cache.ts";
import type { Directory } from "./directory.ts";
import { type SlackMessage, toInbound } from "./inbound.ts";
import { PAGE_SIZE, readAfter, timeOf } from "./references.ts";
import { toMicros, toTs } from "./timestamps.ts";

/** The host answers nothing older, and a busy channel's whole backlog would take long to read. */
const CATCH_UP_MS = 24 * 60 * 60_000;

export interface Reader {
  web: WebClient;
  directory: Directory;
  /** Threads that were read lately. A chat can have more than a minute's ration of calls allows. */
  threads: Cache<SlackMessage[]>;
}

/**
 * What is newer than `oldest` at the top of a chat, and in the threads under that and under its
 * latest 200 messages. History leaves replies out, and the host cannot name a thread that it has not seen.
 */
async function readChatAfter(
  { web, threads }: Reader,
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
  const found = new Map(top.filter(({ ts }) => isNew(ts)).map((message) => [message.ts, message]));
  for (const { ts: threadId, latest_reply: newest } of top) {
    if (!isNew(newest)) continue;
    const key = [place.chatId, threadId, after, newest].join();
    const replies =
      threads.get(key) ?? threads.set(key, await readAfter(web, { ...place, threadId }, oldest));
    for (const reply of replies) found.set(reply.ts, reply);
  }
  return [...found.values()].sort((a, b) => timeOf(a) - timeOf(b));
}

export async function catchUp(
  reader: Reader,
  place: Place,
  after: MessageId,
): Promise<InboundMessage[]> {
  const oldest = toTs(Math.max(toMicros(after), (Date.now() - CATCH_UP_MS) * 1000));
  const read = place.threadId
    ? readAfter(reader.web, place, oldest)
    : readChatAfter(reader, place, after, oldest);
  const missed: InboundMessage[] = [];
  for (const message of await read) {
    const inbound = await toInbound(message, place, reader.directory);
    if (inbound) missed.push(inbound);
  }
  return missed;
}
