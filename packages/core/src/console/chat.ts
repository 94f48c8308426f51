/** The history of a chat that the gateway serves itself. */
import type { Core } from "../core.ts";
import { type Address, chatKey, messageKey, placeKey } from "../records/route.ts";
import type { Link } from "../records/work.ts";
import { within } from "../support/wait.ts";
import { type Copy, copyOf } from "./copy.ts";

export type KeptMessage = Copy & Pick<Link, "messageId" | "fromSelf" | "at">;

const PAGE = 60;
const RECEIPT_TIME = 2000;

const kept = ({ messageId, fromSelf, at, text, copy }: Link): KeptMessage => ({
  messageId,
  fromSelf,
  at,
  ...(copy ?? { content: { text } }),
});

/** Messages that are stored and not yet handled, and so have no link. */
async function waitingAt(core: Core, at: Address): Promise<KeptMessage[]> {
  const items = await core.store.find("inbox", { state: "new", chatKey: chatKey(at) });
  return items.flatMap(({ event, at }) =>
    event && "message" in event && !event.message.invisible
      ? { messageId: event.message.id, fromSelf: false, at, ...copyOf(event.message) }
      : [],
  );
}

/**
 * The newest messages, or those before a given one; oldest first. A client that connects and then
 * asks for this misses nothing. `quoted` has the messages outside the page that its replies quote.
 */
export async function chatHistory(
  core: Core,
  at: Address,
  before?: string,
): Promise<{ messages: KeptMessage[]; quoted: KeptMessage[]; more: boolean }> {
  // A part that went out just before the client connected may not have its link yet.
  await within(RECEIPT_TIME, undefined, () => core.delivered(at)).catch(() => {});
  const waiting = before ? [] : await waitingAt(core, at);
  const links = await core.store.find(
    "links",
    { placeKey: placeKey(at) },
    { newestFirst: true, limit: PAGE + 1, before: before && messageKey(at, before) },
  );
  const page = [...links.slice(0, PAGE).reverse().map(kept), ...waiting];
  const messages = new Map(page.map((message) => [message.messageId, message]));
  const outside = new Set(page.flatMap(({ replyToId: id }) => (id && !messages.has(id) ? id : [])));
  const quoted = await Promise.all(
    [...outside].map((id) => core.store.get("links", messageKey(at, id))),
  );
  return {
    messages: [...messages.values()],
    quoted: quoted.flatMap((link) => (link ? kept(link) : [])),
    more: links.length > PAGE,
  };
}
