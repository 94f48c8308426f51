import type { InboundMessage, MessageId, OutboundPart, Place } from "@forkline/sdk";
import { type APIMessage, MessageType, Routes, SnowflakeUtil } from "discord.js";
import type { Account } from "./account.ts";
import { ignoreUnreachable } from "./errors.ts";
import { readMessage } from "./inbound.ts";
import { hasTextOf, send } from "./outbound.ts";
import { channelOf } from "./threading.ts";

const PAGE_SIZE = 100;
/** The host answers nothing older, and a busy channel's whole backlog would take long to read. */
const CATCH_UP_MS = 24 * 60 * 60_000;
/** Discord promises to remember a nonce for "a few minutes". */
const NONCE_TRUSTED_MS = 60_000;

export async function catchUp(
  account: Account,
  place: Place,
  after: MessageId,
): Promise<InboundMessage[]> {
  const earliest = lastIdBefore(Date.now() - CATCH_UP_MS);
  const start = BigInt(after) > earliest ? BigInt(after) : earliest;
  const missed: InboundMessage[] = [];
  for await (const message of messagesAfter(account, place, start)) {
    const inbound = await readMessage(account, message);
    if (inbound) missed.push(inbound);
  }
  return missed;
}

/** History has no nonces, so a part is known by its time, author, text and quote. */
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
    return Date.now() - since < NONCE_TRUSTED_MS ? send(account, part) : message.id;
  }
  return undefined;
}

function looksLike(message: APIMessage, part: OutboundPart): boolean {
  // A part loses its quote where the target is gone, but never gains another.
  const quoteFits =
    message.type === MessageType.Default ||
    (message.type === MessageType.Reply &&
      message.message_reference?.message_id === part.replyToId);
  return quoteFits && hasTextOf(message, part);
}

/** Oldest first. Ids grow with time across all channels, so `start` need not be of this place. */
async function* messagesAfter(
  { api }: Account,
  place: Place,
  start: bigint,
): AsyncGenerator<APIMessage> {
  const route = Routes.channelMessages(channelOf(place));
  for (let after: string | undefined = String(start); after; ) {
    const query = { after, limit: String(PAGE_SIZE) };
    const page: APIMessage[] =
      (await api.get<APIMessage[]>(route, query).catch(ignoreUnreachable)) ?? [];
    yield* page.sort((a, b) => Number(BigInt(a.id) - BigInt(b.id)));
    after = page[PAGE_SIZE - 1]?.id;
  }
}

/** The highest id that Discord can have given out before this time. */
export function lastIdBefore(time: number): bigint {
  const elapsed = BigInt(Math.floor(time)) - SnowflakeUtil.epoch;
  return elapsed > 0n ? (elapsed << 22n) - 1n : 0n;
}
