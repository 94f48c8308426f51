/** Makes an inbox row of what a plugin hands over. */
import type { ButtonPress, InboundMessage } from "@forkline/sdk";
import { type AccountRef, accountKey, chatKey, messageKey } from "../records/route.ts";
import type { InboxItem } from "../records/work.ts";
import { oneLine } from "../support/words.ts";

const CHAT_TYPES = ["direct", "group", "channel"];

/** In 1973. A smaller time is in seconds. */
const EARLIEST = 1e11;

/** Plugins may be plain JavaScript, so a malformed event is refused with the field's name. */
function check<Event extends InboundMessage | ButtonPress>(
  event: Event,
  body: keyof Event & string,
): Event {
  const strings = {
    id: event?.id,
    [body]: event?.[body],
    "place.chatId": event?.place?.chatId,
    "place.threadId": event?.place?.threadId === undefined ? "" : event.place.threadId,
    "sender.id": event?.sender?.id,
    "sender.name": event?.sender?.name,
  };
  for (const [field, value] of Object.entries(strings)) {
    if (typeof value !== "string") throw new TypeError(`An event's ${field} must be a string`);
  }
  if (!CHAT_TYPES.includes(event.place.chatType)) {
    throw new TypeError(`An event's place.chatType must be one of ${CHAT_TYPES.join(", ")}`);
  }
  const sentAt = "sentAt" in event ? (event.sentAt ?? EARLIEST) : EARLIEST;
  if (typeof sentAt !== "number" || !(sentAt >= EARLIEST)) {
    throw new TypeError("An event's sentAt must be a number of milliseconds since 1970");
  }
  return event;
}

/** Every copy of an event gives the same id. */
export function inboxItem(
  { channel, accountId }: AccountRef,
  event: NonNullable<InboxItem["event"]>,
  now: number,
): InboxItem {
  const isMessage = "message" in event;
  const { id, place, sender } = isMessage
    ? check(event.message, "text")
    : check(event.press, "value");
  const address = { channel, accountId, place };
  return {
    id: messageKey(address, isMessage ? id : `press ${id}`),
    channel,
    accountId,
    accountKey: accountKey(address),
    chatKey: chatKey(address),
    at: (isMessage && event.message.sentAt) || now,
    event,
    sender: `${oneLine(sender.name, 40)} (${channel}:${sender.id})`,
    state: "new",
  };
}
