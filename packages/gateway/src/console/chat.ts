/** The history of a chat that the gateway serves itself. */
import {
  type Address,
  type Context,
  chatKey,
  copyOf,
  type Engine,
  type InboxItem,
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

/** Events that are stored and not yet handled, and so are in no link. */
function waitingAt(ctx: Context, at: Address): Promise<InboxItem[]> {
  return ctx.store.find("inbox", { state: "new", chatKey: chatKey(at) });
}

/** Applies a waiting message, edit or deletion to the messages, which are keyed by their ids. */
function applyWaiting(messages: Map<string, KeptMessage>, { event, at }: InboxItem): void {
  if (event?.kind === "message" && !event.message.invisible) {
    const { message } = event;
    messages.set(message.id, { messageId: message.id, fromSelf: false, at, ...copyOf(message) });
  }
  if (event?.kind === "edit") {
    const { message, editedAt } = event.edit;
    const shown = messages.get(message.id);
    if (shown) Object.assign(shown, { content: { text: message.text }, editedAt });
  }
  if (event?.kind === "deletion") messages.delete(event.deletion.messageId);
}

/** More than a page of links if there are that many, newest first, without deleted messages. */
async function linksBefore(ctx: Context, at: Address, id?: string): Promise<MessageLink[]> {
  const links: MessageLink[] = [];
  let before = id && messageKey(at, id);
  do {
    const options = { newestFirst: true, limit: PAGE + 1, before };
    const batch = await ctx.store.find("links", { placeKey: placeKey(at) }, options);
    links.push(...batch.filter(({ deleted }) => !deleted));
    before = batch[PAGE]?.id;
  } while (before && links.length <= PAGE);
  return links;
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
  const waiting = await waitingAt(ctx, at);
  const links = await linksBefore(ctx, at, before);
  const shown = links.slice(0, PAGE).reverse();
  const messages = new Map<string, KeptMessage>(shown.map((link) => [link.messageId, kept(link)]));
  for (const item of waiting) {
    if (!before || item.event?.kind !== "message") applyWaiting(messages, item);
  }
  const page = [...messages.values()];
  const outside = new Set(page.flatMap(({ replyToId: id }) => (id && !messages.has(id) ? id : [])));
  const quoted = await Promise.all(
    [...outside].map((id) => ctx.store.get("links", messageKey(at, id))),
  );
  return {
    messages: page,
    quoted: quoted.flatMap((link) => (link && !link.deleted ? kept(link) : [])),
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
