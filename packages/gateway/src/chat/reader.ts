/** What the items of one page are made with. */
import {
  type Conversation,
  type MessageLink,
  messageKey,
  oneLine,
  type PersonAt,
  placeKey,
  type StoreReader,
} from "@forkline/core";
import type { QuoteView } from "./views.ts";

const QUOTE_LENGTH = 200;

export interface PageReader {
  store: StoreReader;
  conversation: Conversation | undefined;
  /** The web chat and its person, if the conversation is theirs. */
  chat?: PersonAt;
  /** The id of the conversation that the web chat is in. */
  currentId?: string;
}

export const isInChat = ({ chat }: PageReader, link: MessageLink | undefined): boolean =>
  chat !== undefined && link?.placeKey === placeKey(chat);

/** The message that a link replies to, and where a page shows that message. */
export async function quoteOf(
  { store, chat }: PageReader,
  reply: Pick<MessageLink, "copy"> | undefined,
): Promise<QuoteView | undefined> {
  const messageId = reply?.copy?.replyToId;
  const link =
    chat && messageId ? await store.get("links", messageKey(chat, messageId)) : undefined;
  if (!link || link.deleted) return undefined;
  const { fromSelf, entryId, shownIn, copy } = link;
  const isAnswer = fromSelf && !shownIn && !copy?.file;
  return {
    messageId: link.messageId,
    fromSelf,
    text: oneLine(link.text || copy?.files?.join(", ") || "", QUOTE_LENGTH),
    conversationId: fromSelf || !entryId ? (shownIn ?? link.conversationId) : link.conversationId,
    // Any part of a long answer leads to the whole of it.
    target: isAnswer ? entryId : link.messageId,
  };
}
