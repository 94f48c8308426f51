/** Makes an inbox row of what a plugin hands over. Plugins may be plain JavaScript, so it is checked. */
import type { Place, Receiver, Sender } from "@forkline/sdk";
import * as z from "zod/mini";
import type { InboundEvent, InboxItem } from "../../records/inputs.ts";
import { type AccountRef, accountKey, chatKey, messageKey } from "../../records/route.ts";
import { digest } from "../../support/ids.ts";
import { oneLine } from "../../support/strings.ts";

/** As milliseconds this is in 1973, so any smaller `sentAt` must have been given in seconds. */
const EARLIEST_TIME = 1e11;
const BAD_TIME = "must be a number of milliseconds since 1970";

const string = z.string("must be a string");
const time = z.number(BAD_TIME).check(z.minimum(EARLIEST_TIME, BAD_TIME));
const object = <Shape extends z.core.$ZodLooseShape>(shape: Shape): z.ZodMiniType =>
  z.object(shape, "must be an object");
const place = object({
  chatId: string,
  threadId: z.optional(string),
  chatType: z.enum(["direct", "group", "channel"], "must be one of direct, group, channel"),
});
const roles = z.optional(z.array(string, "must be a list"));
const sender = object({ id: string, name: string, roles });
const fromPerson = { id: string, place, sender };

const MESSAGE = object({
  ...fromPerson,
  text: string,
  chatTitle: z.nullish(string),
  sentAt: z.nullish(time),
});
const PRESS = object({ ...fromPerson, value: string });
const EDIT = object({ message: MESSAGE, editedAt: time });
const REACTION = object({ ...fromPerson, messageId: string, emoji: string });
const DELETION = object({ place, messageId: string });
const FAILURE = object({ place, messageId: string, reason: string });
const MOVE = object({ from: place, to: place });

function check(schema: z.ZodMiniType, event: unknown): void {
  const [issue] = schema.safeParse(event ?? {}).error?.issues ?? [];
  if (issue) throw new TypeError(`An event's ${issue.path.join(".")} ${issue.message}`);
}

/** The methods through which a plugin reports events, each passing its event to `receive`. */
export const receiverFor = (receive: (event: InboundEvent) => Promise<void>): Receiver => ({
  message: (message) => receive({ kind: "message", message }),
  press: (press) => receive({ kind: "press", press }),
  edited: (edit) => receive({ kind: "edit", edit }),
  reacted: (reaction) => receive({ kind: "reaction", reaction }),
  deleted: (deletion) => receive({ kind: "deletion", deletion }),
  failed: (failure) => receive({ kind: "failure", failure }),
  moved: (move) => receive({ kind: "move", move }),
});

/** Where an event happened, and who caused it, if the platform says. */
export function originOf(event: InboundEvent): { place: Place; sender?: Sender } {
  switch (event.kind) {
    case "message":
      return event.message;
    case "press":
      return event.press;
    case "edit":
      return event.edit.message;
    case "reaction":
      return event.reaction;
    case "deletion":
      return event.deletion;
    case "failure":
      return event.failure;
    // A move belongs to the new chat, so that it is handled ahead of that chat's first message.
    case "move":
      return { place: event.move.to };
  }
}

/** The id of the action that an event becomes, and so the turn id of what is said in answer. */
export const actionIdOf = ({ id }: Pick<InboxItem, "id">): string => digest(id);

export const deletionId = (messageId: string): string => `deletion ${messageId}`;

/** Checks the event, and returns its id within its chat and its time, if it has one. */
function idAndTimeOf(event: InboundEvent): { id: string; at?: number } {
  switch (event.kind) {
    case "message":
      check(MESSAGE, event.message);
      return { id: event.message.id, at: event.message.sentAt };
    case "press":
      check(PRESS, event.press);
      return { id: `press ${event.press.id}` };
    case "edit": {
      check(EDIT, event.edit);
      // Some platforms give whole seconds, so two edits can differ in their text alone.
      const { message, editedAt } = event.edit;
      return { id: `edit ${message.id} ${editedAt} ${digest(message.text)}`, at: editedAt };
    }
    case "reaction":
      check(REACTION, event.reaction);
      return { id: `reaction ${event.reaction.id}` };
    case "deletion":
      check(DELETION, event.deletion);
      return { id: deletionId(event.deletion.messageId) };
    case "failure":
      check(FAILURE, event.failure);
      return { id: `failure ${event.failure.messageId}` };
    case "move":
      check(MOVE, event.move);
      return { id: `move ${event.move.from.chatId}` };
  }
}

/** Every copy of an event gives the same row id. */
export function inboxItem(
  { channel, accountId }: AccountRef,
  event: InboundEvent,
  now: number,
): InboxItem {
  const { id, at } = idAndTimeOf(event);
  const { place, sender } = originOf(event);
  const address = { channel, accountId, place };
  return {
    id: messageKey(address, id),
    channel,
    accountId,
    accountKey: accountKey(address),
    chatKey: chatKey(address),
    place,
    at: at ?? now,
    event,
    sender: sender ? `${oneLine(sender.name, 40)} (${channel}:${sender.id})` : channel,
    state: "new",
  };
}
