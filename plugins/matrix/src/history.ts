/** Looks up a room's earlier events. */
import type { MessageId, OutboundPart, Place, Reference } from "@forkline/sdk";
import type { Account } from "./account.ts";
import { type CallOptions, path } from "./api.ts";
import { readContent } from "./content.ts";
import { ignoreRefusal } from "./errors.ts";
import { ENCRYPTED, isRedacted, type RoomEvent, recordOf, relationOf } from "./events.ts";

const PAGE = 100;
const MOST_PAGES = 50;
/** How far the homeserver's clock may be behind ours. */
const CLOCK_SKEW_MS = 5 * 60_000;

/** Returns undefined for an event that is redacted, or that the account may not see. */
export async function fetchEvent(
  { api }: Account,
  roomId: string,
  eventId: string,
): Promise<RoomEvent | undefined> {
  const event = await api
    .get<RoomEvent>(path`/rooms/${roomId}/event/${eventId}`)
    .catch(ignoreRefusal);
  return event && !isRedacted(event) ? event : undefined;
}

/** Returns the event decrypted if it is encrypted, and undefined if that fails. */
export async function inTheClear(
  { keys }: Account,
  roomId: string,
  event: RoomEvent | undefined,
): Promise<RoomEvent | undefined> {
  if (event?.type !== ENCRYPTED) return event;
  const result = await keys.decrypt(roomId, event);
  return result.kind === "decrypted" ? result.event : undefined;
}

/** A room's events, newest first. Ends early, with a warning, after 5,000. */
export async function* eventsBackwards(
  { api, log }: Account,
  roomId: string,
  { query, signal }: CallOptions,
): AsyncGenerator<RoomEvent> {
  let from = query?.from;
  for (let page = 0; page < MOST_PAGES; page++) {
    const { chunk, end } = await api.get<{ chunk: RoomEvent[]; end?: string }>(
      path`/rooms/${roomId}/messages`,
      { query: { ...query, from, dir: "b", limit: PAGE }, signal },
    );
    yield* chunk;
    if (!end || end === from) return;
    from = end;
  }
  log.warn({ roomId }, `Read only the room's last ${PAGE * MOST_PAGES} events`);
}

/** The original with the edit's content, or undefined if the edit has no right to change it. */
export function applyEdit(original: RoomEvent, edit: RoomEvent): RoomEvent | undefined {
  const isValid =
    edit.sender === original.sender &&
    edit.type === original.type &&
    relationOf(edit).replaces === original.event_id &&
    !relationOf(original).replaces;
  if (!isValid) return undefined;
  // An edit cannot change what its message replies to.
  const relation = { "m.relates_to": original.content["m.relates_to"] };
  return { ...original, content: { ...recordOf(edit.content["m.new_content"]), ...relation } };
}

/** A file's handle names its event, because an encrypted file's address comes with its key. */
export const handleOf = (roomId: string, eventId: string): string =>
  JSON.stringify([roomId, eventId]);

export async function resolveReference(
  account: Account,
  { chatId }: Place,
  messageId: MessageId,
): Promise<Reference | undefined> {
  const stored = await fetchEvent(account, chatId, messageId);
  const original = await inTheClear(account, chatId, stored);
  if (!original) return undefined;
  const lastEdit = stored?.unsigned?.["m.relations"]?.["m.replace"];
  const edit = lastEdit?.content && (await inTheClear(account, chatId, lastEdit));
  const { userId } = await account.directory.login();
  const written = readContent((edit && applyEdit(original, edit)) ?? original, { userId });
  if (!written) return undefined;
  const { text, mentioned, file } = written;
  const attachments = file && [{ ...file, handle: handleOf(chatId, messageId) }];
  const fromSelf = original.sender === userId;
  return { messageId, text, fromSelf, mentionsSelf: mentioned, attachments };
}

/** A homeserver shows the transaction id of an event to the device that sent it. */
export async function findSent(
  account: Account,
  { place, key }: OutboundPart,
  since: number,
): Promise<MessageId | undefined> {
  const filter = JSON.stringify({ senders: [(await account.directory.login()).userId] });
  for await (const event of eventsBackwards(account, place.chatId, { query: { filter } })) {
    if (event.unsigned?.transaction_id === key) return event.event_id;
    if (event.origin_server_ts < since - CLOCK_SKEW_MS) break;
  }
  return undefined;
}
