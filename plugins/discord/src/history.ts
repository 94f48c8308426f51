import type { InboundMessage, MessageId, OutboundPart, Place } from "@forkline/sdk";
import { type APIMessage, MessageType, Routes, SnowflakeUtil } from "discord.js";
import type { Account } from "./account.ts";
import { readEdit } from "./changes.ts";
import { ignoreUnreachable } from "./errors.ts";
import { readMessage } from "./inbound.ts";
import { hasTextOf, send } from "./outbound.ts";
import { channelOf } from "./threading.ts";
import { isCopyOf } from "./uploads.ts";

const PAGE_SIZE = 100;
/** How many of a place's latest messages are searched for edits. */
const LATEST_COUNT = 50;
/** The host answers nothing older, and a busy channel's whole backlog would take long to read. */
const CATCH_UP_MS = 24 * 60 * 60_000;
/** Discord promises to remember a nonce for "a few minutes". */
const NONCE_TRUSTED_MS = 60_000;

/** Also reports the edits made since `after` to those of the latest messages that the host has. */
export async function catchUp(
  account: Account,
  place: Place,
  after: MessageId,
): Promise<InboundMessage[]> {
  const earliest = lastIdBefore(Date.now() - CATCH_UP_MS);
  const start = BigInt(after) > earliest ? BigInt(after) : earliest;
  const latest = await readPage(account, place, { limit: String(LATEST_COUNT) });
  const older = latest.filter(({ id }) => BigInt(id) <= start);
  for (const message of older) {
    const editedAt = Date.parse(message.edited_timestamp ?? "");
    const isMissed = editedAt >= SnowflakeUtil.timestampFrom(start);
    const edit = isMissed && (await readEdit(account, message));
    if (edit) await account.listener?.edited?.(edit);
  }
  const hasAll = older.length > 0 || latest.length < LATEST_COUNT;
  const newer = hasAll ? latest.slice(older.length) : messagesAfter(account, place, start);
  const missed: InboundMessage[] = [];
  for await (const message of newer) {
    const inbound = await readMessage(account, message);
    if (inbound) missed.push(inbound);
  }
  return missed;
}

/** History has no nonces, so a part is known by its time, author, text, quote and file. */
export async function findSent(
  account: Account,
  part: OutboundPart,
  since: number,
): Promise<MessageId | undefined> {
  const selfId = await account.directory.selfId();
  for await (const message of messagesAfter(account, part.place, lastIdBefore(since))) {
    const key = account.sentKeys.get(message.id) ?? part.key;
    if (message.author.id !== selfId || key !== part.key || !looksLike(message, part)) continue;
    // If our clock is behind Discord's, this may be an earlier answer with the same text. While the
    // nonce lasts, sending again is safe and returns the right message in either case.
    if (Date.now() - since >= NONCE_TRUSTED_MS || account.sentKeys.has(message.id))
      return message.id;
    // Only the host has a file's bytes, and it sends the file again if none is found.
    return part.file ? undefined : send(account, part);
  }
  return undefined;
}

function looksLike(message: APIMessage, part: OutboundPart): boolean {
  // A part loses its quote where the target is gone, but never gains another.
  const quoteFits =
    message.type === MessageType.Default ||
    (message.type === MessageType.Reply &&
      message.message_reference?.message_id === part.replyToId);
  const [attachment] = message.attachments;
  const fileFits = part.file ? attachment && isCopyOf(attachment, part.file) : !attachment;
  return quoteFits && Boolean(fileFits) && hasTextOf(message, part);
}

/** Oldest first. Ids grow with time across all channels, so `start` need not be of this place. */
async function* messagesAfter(
  account: Account,
  place: Place,
  start: bigint,
): AsyncGenerator<APIMessage> {
  for (let after: string | undefined = String(start); after; ) {
    const page: APIMessage[] = await readPage(account, place, { after, limit: String(PAGE_SIZE) });
    yield* page;
    after = page[PAGE_SIZE - 1]?.id;
  }
}

/** Oldest first, and empty for a place that the bot cannot read. */
async function readPage(
  { api }: Account,
  place: Place,
  query: Record<string, string>,
): Promise<APIMessage[]> {
  const route = Routes.channelMessages(channelOf(place));
  const page = (await api.get<APIMessage[]>(route, query).catch(ignoreUnreachable)) ?? [];
  return page.sort((a, b) => Number(BigInt(a.id) - BigInt(b.id)));
}

/** The highest id that Discord can have given out before this time. */
export function lastIdBefore(time: number): bigint {
  const elapsed = BigInt(Math.floor(time)) - SnowflakeUtil.epoch;
  return elapsed > 0n ? (elapsed << 22n) - 1n : 0n;
}
