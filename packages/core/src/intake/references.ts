/** What a message replies to. Our own copy comes first, then the plugin's, then the platform's. */
import type { Attachment, InboundMessage, MessageId, Reference } from "@forkline/sdk";
import { tryChannel } from "../accounts/call.ts";
import type { Core } from "../core.ts";
import { type Change, put } from "../ports/store.ts";
import type { KnownPlace } from "../records/people.ts";
import { type Address, messageKey, placeKey } from "../records/route.ts";
import type { Link } from "../records/work.ts";
import { quoted, shorten } from "../support/words.ts";

export const asQuote = (text: string): string => quoted(shorten(text, 2000));

export interface References {
  /** What is remembered of the place where it was written. */
  place?: KnownPlace;
  repliesTo?: Link;
  root?: Link;
  /** It replies to the assistant, or stands in a thread that is the assistant's business. */
  forAssistant: boolean;
  /** Keeps a root that had to be fetched. */
  changes: Change[];
}

const fetchMessage = (core: Core, at: Address, id: MessageId): Promise<Reference | undefined> =>
  tryChannel(core, at, (api) => api.resolveReference?.(at.place, id));

export async function referencesOf(
  core: Core,
  at: Address,
  { replyTo, threadRoot }: InboundMessage,
): Promise<References> {
  const place = await core.store.get("places", placeKey(at));
  const linkOf = async (id?: MessageId): Promise<Link | undefined> =>
    id === undefined ? undefined : core.store.get("links", messageKey(at, id));
  const repliesTo = await linkOf(replyTo?.messageId);
  let root = await linkOf(threadRoot);
  const changes: Change[] = [];
  const fetched =
    threadRoot && !root && !place?.rootSeen && (await fetchMessage(core, at, threadRoot));
  if (fetched) {
    const { text = "", fromSelf = false, mentionsSelf, attachments } = fetched;
    const id = messageKey(at, threadRoot);
    root = {
      id,
      messageId: threadRoot,
      placeKey: placeKey(at),
      text,
      fromSelf,
      mentionsSelf,
      attachments,
      at: core.clock.now(),
    };
    changes.push(put("links", root));
  }
  const signs = [
    replyTo?.fromSelf,
    repliesTo?.fromSelf,
    root?.fromSelf,
    root?.mentionsSelf,
    place?.follows,
  ];
  return { place, repliesTo, root, changes, forAssistant: signs.some(Boolean) };
}

/** The `> ` quote for the model: the thread's root, the first time only, and the quoted message. */
export async function quoteFor(
  core: Core,
  at: Address,
  { replyTo }: InboundMessage,
  { place, repliesTo, root }: References,
): Promise<string | undefined> {
  let text = replyTo?.excerpt || repliesTo?.text || replyTo?.text;
  if (!text && replyTo?.messageId) text = (await fetchMessage(core, at, replyTo.messageId))?.text;
  const rootText = place?.rootSeen || root?.id === repliesTo?.id ? undefined : root?.text;
  const quotes = [rootText, text].flatMap((each) => (each ? asQuote(each) : []));
  return quotes.join("\n\n") || undefined;
}

/** The files of the messages that are quoted, where the model has not had them. */
export function quotedFiles(
  { replyTo }: InboundMessage,
  { place, repliesTo, root }: References,
): Attachment[] {
  const ofRoot =
    place?.rootSeen || root?.conversationId || root?.id === repliesTo?.id
      ? undefined
      : root?.attachments;
  // The plugin's handles come first, since stored ones may have expired.
  const ofReply = repliesTo?.conversationId
    ? undefined
    : (replyTo?.attachments ?? repliesTo?.attachments);
  return [...(ofRoot ?? []), ...(ofReply ?? [])];
}
