/** Makes an inbox row of what a plugin hands over. Plugins may be plain JavaScript, so it is checked. */
import type { Place, Sender } from "@forkline/sdk";
import * as z from "zod/mini";
import type { InboundEvent, InboxItem } from "../../records/inputs.ts";
import { type AccountRef, accountKey, chatKey, messageKey } from "../../records/route.ts";
import { oneLine } from "../../support/strings.ts";

/** As milliseconds this is in 1973, so any smaller `sentAt` must have been given in seconds. */
const EARLIEST_TIME = 1e11;
const BAD_TIME = "must be a number of milliseconds since 1970";

const string = z.string("must be a string");
const common = {
  id: string,
  place: z.object(
    {
      chatId: string,
      threadId: z.optional(string),
      chatType: z.enum(["direct", "group", "channel"], "must be one of direct, group, channel"),
    },
    "must be an object",
  ),
  sender: z.object({ id: string, name: string }, "must be an object"),
};
const MESSAGE = z.object({
  ...common,
  text: string,
  sentAt: z.nullish(z.number(BAD_TIME).check(z.minimum(EARLIEST_TIME, BAD_TIME))),
});
const PRESS = z.object({ ...common, value: string });

function check(schema: z.ZodMiniType, event: unknown): void {
  const [issue] = schema.safeParse(event ?? {}).error?.issues ?? [];
  if (issue) throw new TypeError(`An event's ${issue.path.join(".")} ${issue.message}`);
}

/** Where an event happened, and who caused it. */
export const originOf = (event: InboundEvent): { place: Place; sender: Sender } =>
  event.kind === "message" ? event.message : event.press;

/** Checks the event, and returns its id within its chat and its time, if it has one. */
function identityOf(event: InboundEvent): { id: string; at?: number } {
  switch (event.kind) {
    case "message":
      check(MESSAGE, event.message);
      return { id: event.message.id, at: event.message.sentAt };
    case "press":
      check(PRESS, event.press);
      return { id: `press ${event.press.id}` };
  }
}

/** Every copy of an event gives the same row id. */
export function inboxItem(
  { channel, accountId }: AccountRef,
  event: InboundEvent,
  now: number,
): InboxItem {
  const { id, at } = identityOf(event);
  const { place, sender } = originOf(event);
  const address = { channel, accountId, place };
  return {
    id: messageKey(address, id),
    channel,
    accountId,
    accountKey: accountKey(address),
    chatKey: chatKey(address),
    at: at ?? now,
    event,
    sender: `${oneLine(sender.name, 40)} (${channel}:${sender.id})`,
    state: "new",
  };
}
