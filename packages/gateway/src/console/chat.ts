/** The history of a chat that the gateway serves itself. */
import {
  type Address,
  type Context,
  chatKey,
  copyOf,
  type Engine,
  type MessageCopy,
  type MessageLink,
  messageKey,
  placeKey,
  waitAtMost,
} from "@forkline/core";

export type KeptMessage = MessageCopy &
  Pick<MessageLink, "messageId" | "fromSelf" | "at" | "editedAt">;

const PAGE = 60;
const RECEIPT_TIME = 2000;

const kept = ({ messageId, fromSelf, at, editedAt, text, copy }: MessageLink): KeptMessage => ({
  messageId,
  fromSelf,
  at,
  editedAt,
  ...(copy ?? { content: { text } }),
});

/** Messages that are stored and not yet handled, and so have no link. */
async function waitingAt(ctx: Context, at: Address): Promise<KeptMessage[]> {
  const items = await ctx.store.find("inbox", { state: "new", chatKey: chatKey(at) });
  return items.flatMap(({ event, at }) =>
    event?.kind === "message" && !event.message.invisible
      ? { messageId: event.message.id, fromSelf: false, at, ...copyOf(event.message) }
      : [],
  );
}

/**
 * The newest messages, or those before a given one; oldest first. A client that connects and then
 * asks for this misses nothing. `quoted` has the messages outside the page that its replies quote.
 */
export async function chatHistory(
  engine: Engine,
  at: Address,
  before?: string,
): Promise<{ messages: KeptMessage[]; quoted: KeptMessage[]; more: boolean }> {
  // A part that went out just before the client connected may not have its link yet.
  await waitAtMost(RECEIPT_TIME, (signal) => engine.delivered(at, signal));
  const ctx = engine.context;
  const waiting = before ? [] : await waitingAt(ctx, at);
  const links = await ctx.store.find(
    "links",
    { placeKey: placeKey(at) },
    { newestFirst: true, limit: PAGE + 1, before: before && messageKey(at, before) },
  );
  const page = [...links.slice(0, PAGE).reverse().map(kept), ...waiting];
  const messages = new Map(page.map((message) => [message.messageId, message]));
  const outside = new Set(page.flatMap(({ replyToId: id }) => (id && !messages.has(id) ? id : [])));
  const quoted = await Promise.all(
    [...outside].map((id) => ctx.store.get("links", messageKey(at, id))),
  );
  return {
    messages: [...messages.values()],
    quoted: quoted.flatMap((link) => (link ? kept(link) : [])),
    more: links.length > PAGE,
  };
}

/** The bytes of the file that the assistant sent with a message of this chat. */
export async function chatFile(
  engine: Engine,
  at: Address,
  messageId: string,
): Promise<Uint8Array | undefined> {
  const { store } = engine.context;
  const findLink = (): Promise<MessageLink | undefined> =>
    store.get("links", messageKey(at, messageId));
  // A page hears of a file before its link is stored.
  if (!(await findLink())) await waitAtMost(RECEIPT_TIME, (signal) => engine.delivered(at, signal));
  const file = (await findLink())?.copy?.file;
  return file && store.readFile(file.id);
}
