import type { ButtonPress, InboundMessage } from "@forkline/sdk";

const CHAT_TYPES = ["direct", "group", "channel"];

/** Plugins may be plain JavaScript, so a malformed event is refused with the field's name. */
export function checkEvent<Event extends InboundMessage | ButtonPress>(
  event: Event,
  body: keyof Event & string,
): void {
  const strings = {
    id: event?.id,
    [body]: event?.[body],
    "place.chatId": event?.place?.chatId,
    "place.threadId": event?.place?.threadId ?? "",
    "sender.id": event?.sender?.id,
    "sender.name": event?.sender?.name,
  };
  for (const [field, value] of Object.entries(strings)) {
    if (typeof value !== "string") throw new TypeError(`An event's ${field} must be a string`);
  }
  if (!CHAT_TYPES.includes(event.place.chatType)) {
    throw new TypeError(`An event's place.chatType must be one of ${CHAT_TYPES.join(", ")}`);
  }
}
