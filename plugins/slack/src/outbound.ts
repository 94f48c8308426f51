import { DeliveryError, type MessageId, type OutboundPart, type Place } from "@forkline/sdk";
import type { ChatPostMessageArguments, WebClient } from "@slack/web-api";
import { toBody } from "./blocks.ts";
import { THREAD_UNAVAILABLE_CODES } from "./error-codes.ts";
import { ignoring } from "./errors.ts";
import type { SlackMessage } from "./inbound.ts";
import { readAfter } from "./references.ts";
import { toTs } from "./timestamps.ts";

/** The `event_type` in the metadata of a part. */
const PART_EVENT = "forkline_part";
/** How far Slack's clock may be behind ours. */
const CLOCK_SKEW_MS = 300_000;
/** With unfurling on, Slack would fetch any address that the model writes. */
const AS_WRITTEN = { mrkdwn: false, unfurl_links: false, unfurl_media: false };

export async function send(web: WebClient, part: OutboundPart): Promise<MessageId> {
  const { chatId, threadId } = part.place;
  const message = {
    ...toBody(part.content, part.buttons),
    channel: chatId,
    metadata: { event_type: PART_EVENT, event_payload: { key: part.key } },
  };
  const inThread =
    threadId &&
    (await post(web, { ...message, thread_ts: threadId }).catch(
      ignoring(...THREAD_UNAVAILABLE_CODES),
    ));
  return inThread || post(web, message);
}

/** An update that names no metadata keeps what the message has. */
export async function edit(web: WebClient, ts: MessageId, part: OutboundPart): Promise<void> {
  const update = { ...toBody(part.content, part.buttons), channel: part.place.chatId, ts };
  if (await web.chat.update(update).catch(ignoring("block_mismatch"))) return;
  // Slack refuses to replace rich text with a table, so the old blocks are removed first.
  await web.chat.update({ ...update, blocks: [] });
  await web.chat.update(update);
}

export async function remove(web: WebClient, place: Place, ts: MessageId): Promise<void> {
  await web.chat.delete({ channel: place.chatId, ts }).catch(ignoring("message_not_found"));
}

/** Also searches the top level, where a part goes when its thread is unavailable. */
export async function findSent(
  web: WebClient,
  { key, place }: OutboundPart,
  since: number,
): Promise<MessageId | undefined> {
  for (const threadId of new Set([place.threadId, undefined])) {
    const ts = await findByKey(web, { ...place, threadId }, key, since);
    if (ts) return ts;
  }
  return undefined;
}

/** The `ts` of the message posted since a time with this key in its metadata. */
export async function findByKey(
  web: WebClient,
  place: Place,
  key: string,
  since: number,
): Promise<string | undefined> {
  const messages = await readAfter(web, place, toTs((since - CLOCK_SKEW_MS) * 1000));
  return messages.find((message) => keyOf(message) === key)?.ts;
}

export async function directChat(web: WebClient, userId: string): Promise<Place> {
  const { channel } = await web.conversations.open({ users: userId });
  if (!channel?.id) throw new DeliveryError("unknown", "Slack gave the direct chat no id");
  return { chatId: channel.id, chatType: "direct" };
}

export async function post(web: WebClient, message: ChatPostMessageArguments): Promise<string> {
  const { ts } = await web.chat.postMessage({ ...message, ...AS_WRITTEN });
  if (!ts) throw new DeliveryError("unknown", "Slack gave the message no id");
  return ts;
}

function keyOf({ metadata }: SlackMessage): unknown {
  const payload = metadata?.event_payload;
  return payload && typeof payload === "object" && "key" in payload ? payload.key : undefined;
}
