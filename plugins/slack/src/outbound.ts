import {
  DeliveryError,
  type MessageId,
  type OutboundPart,
  type Place,
  type ThreadId,
  type ThreadRequest,
} from "@forkline/sdk";
import type { ChatPostMessageArguments, WebClient } from "@slack/web-api";
import { toBody } from "./blocks.ts";
import { ignoring } from "./errors.ts";
import type { SlackMessage } from "./inbound.ts";
import { readAfter, readMessage } from "./references.ts";
import { toTs } from "./timestamps.ts";

/** The `event_type` in the metadata of a part, and of a root that is only a thread's title. */
const PART = "forkline_part";
const TITLE = "forkline_title";
const THREAD_GONE = ["thread_not_found", "invalid_thread_ts", "cannot_reply_to_message"];
/** How far Slack's clock may be behind ours. */
const CLOCK_SKEW_MS = 300_000;
/** With unfurling on, Slack would fetch any address that the model writes. */
const AS_WRITTEN = { mrkdwn: false, unfurl_links: false, unfurl_media: false };

export async function send(web: WebClient, part: OutboundPart): Promise<MessageId> {
  const { chatId, threadId } = part.place;
  const message = {
    ...toBody(part.content, part.buttons),
    channel: chatId,
    metadata: { event_type: PART, event_payload: { key: part.key } },
  };
  const inThread =
    threadId &&
    (await post(web, { ...message, thread_ts: threadId }).catch(ignoring(...THREAD_GONE)));
  return inThread || post(web, message);
}

/** An update that names no metadata keeps what the message has. */
export async function edit(web: WebClient, ts: MessageId, part: OutboundPart): Promise<void> {
  const update = { ...toBody(part.content, part.buttons), channel: part.place.chatId, ts };
  if (await web.chat.update(update).catch(ignoring("block_mismatch"))) return;
  // Slack lets no table take the place of rich text, such as that table's first preview.
  await web.chat.update({ ...update, blocks: [] });
  await web.chat.update(update);
}

export async function remove(web: WebClient, place: Place, ts: MessageId): Promise<void> {
  await web.chat.delete({ channel: place.chatId, ts }).catch(ignoring("message_not_found"));
}

/** Looks at top level too, since that is where a part goes when its thread has vanished. */
export async function findSent(
  web: WebClient,
  { key, place }: OutboundPart,
  since: number,
): Promise<MessageId | undefined> {
  const oldest = toTs((since - CLOCK_SKEW_MS) * 1000);
  for (const threadId of new Set([place.threadId, undefined])) {
    const messages = await readAfter(web, { ...place, threadId }, oldest);
    const sent = messages.find((message) => keyOf(message) === key);
    if (sent) return sent.ts;
  }
  return undefined;
}

/** A thread exists once something is posted under a root, so a root is all that it needs. */
export async function openThread(
  web: WebClient,
  { place, title, under }: ThreadRequest,
): Promise<ThreadId | undefined> {
  if (place.chatType === "direct") return undefined;
  const metadata = { event_type: TITLE, event_payload: { title } };
  const root: string =
    under ?? (await post(web, { ...toBody({ text: title }), channel: place.chatId, metadata }));
  return root;
}

/** Threads have no names: only a root that `openThread` posted as a title is changed. */
export async function renameThread(web: WebClient, place: Place, title: string): Promise<void> {
  const { chatId: channel, threadId: ts } = place;
  if (!ts || (await readMessage(web, channel, ts))?.metadata?.event_type !== TITLE) return;
  await web.chat.update({ ...toBody({ text: title }), channel, ts });
}

export async function directChat(web: WebClient, userId: string): Promise<Place> {
  const { channel } = await web.conversations.open({ users: userId });
  if (!channel?.id) throw new DeliveryError("unknown", "Slack gave the direct chat no id");
  return { chatId: channel.id, chatType: "direct" };
}

async function post(web: WebClient, message: ChatPostMessageArguments): Promise<string> {
  const { ts } = await web.chat.postMessage({ ...message, ...AS_WRITTEN });
  if (!ts) throw new DeliveryError("unknown", "Slack gave the message no id");
  return ts;
}

function keyOf({ metadata }: SlackMessage): unknown {
  const payload = metadata?.event_type === PART ? metadata.event_payload : undefined;
  return payload && typeof payload === "object" && "key" in payload ? payload.key : undefined;
}
