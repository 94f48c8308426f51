/** The items of a conversation's entries, which are what the model reads. */
import {
  type Entry,
  type FileBlock,
  fileBlocks,
  isTooDense,
  type MessageInput,
  type MessageLink,
  ownLinkId,
  shorten,
  type UserEntry,
  withTranscript,
} from "@forkline/core";
import { entryFiles, linkFiles, namedFiles } from "./files.ts";
import { linkItem } from "./link-items.ts";
import { isInChat, type PageReader, quoteOf } from "./reader.ts";
import { versionsOf } from "./versions.ts";
import type { Item, MessageItem } from "./views.ts";

const LONGEST_TOOL_TEXT = 4000;

type Words = Pick<MessageInput, "text" | "transcript" | "at" | "commandLinkId"> & {
  files: FileBlock[];
  author?: string;
};

function editOf(words: Words, link: MessageLink, entryId?: string): MessageItem["edit"] {
  if (link.editedText === undefined) return undefined;
  if (withTranscript(link.editedText, words.transcript) === words.text) return "applied";
  // Any other entry of this message is an earlier version, which was right in its time.
  return link.entryId === entryId ? "noted" : undefined;
}

async function personItem(
  reader: PageReader,
  words: Words,
  link: MessageLink | undefined,
  ids: { key: string; entryId?: string },
): Promise<Item> {
  if (link?.deleted) return { ...ids, kind: "divider", text: "Deleted message" };
  const { text, at, files, author, commandLinkId } = words;
  const own = isInChat(reader, link) ? link : undefined;
  const isEarlierVersion = ids.entryId !== undefined && own?.entryId !== ids.entryId;
  const typed = own && (isEarlierVersion ? text : own.copy?.content.text);
  const stored = files.length > 0 ? entryFiles(reader, files, ids.entryId) : undefined;
  return {
    ...ids,
    kind: "person",
    at,
    text,
    id: own?.messageId,
    author: own ? undefined : author,
    quote: await quoteOf(reader, own),
    files: linkFiles(reader, own) ?? stored ?? namedFiles(own?.copy?.files),
    emoji: own?.emoji,
    editable: commandLinkId ? undefined : typed,
    edit: own && editOf(words, own, ids.entryId),
  };
}

/** A person's message, in an entry or still in the queue. */
export async function inputItem(
  reader: PageReader,
  input: MessageInput,
  entryId?: string,
): Promise<{ item: Item; link?: MessageLink }> {
  const linkId = ownLinkId(input);
  const link = linkId ? await reader.store.get("links", linkId) : undefined;
  const { channel, person } = input.route;
  const isHere = channel === reader.chat?.channel;
  const words = { ...input, author: isHere ? undefined : `${person.name} on ${channel}` };
  return {
    link,
    item: await personItem(reader, words, link, { key: linkId ?? input.id, entryId }),
  };
}

/** An entry of format 1 does not name its messages, so it is shown as one. */
async function format1Item(
  reader: PageReader,
  { id, text, at, blocks, speaker }: UserEntry,
  links: MessageLink[],
): Promise<{ item: Item; link?: MessageLink }> {
  const [link, another] = links.filter(({ fromSelf }) => !fromSelf);
  const only = another ? undefined : link;
  const words = { text, at, files: fileBlocks(blocks), author: speaker };
  return {
    link,
    item: await personItem(reader, words, only, { key: only?.id ?? id, entryId: id }),
  };
}

async function userItems(
  reader: PageReader,
  entry: UserEntry,
  links: MessageLink[],
): Promise<Item[]> {
  const messages = await Promise.all(
    entry.inputs?.map((input) => inputItem(reader, input, entry.id)) ?? [
      format1Item(reader, entry, links),
    ],
  );
  const versions = await versionsOf(reader, entry, messages[0]?.link);
  return messages.map(({ item }, index) => (index === 0 ? { ...item, versions } : item));
}

/** The link of the message that shows an answer's text, or of its first part. */
const isAnswerLink = (link: MessageLink, hasCalls: boolean): boolean =>
  link.fromSelf && !link.copy?.file && !link.isNotice && !(link.unprompted && hasCalls);

export async function answerItem(
  reader: PageReader,
  { id, text, at, calls = [] }: { id: string; text: string; at: number; calls?: unknown[] },
  links: MessageLink[],
): Promise<MessageItem> {
  const link = links.find((each) => isInChat(reader, each) && isAnswerLink(each, calls.length > 0));
  return {
    kind: "answer",
    key: id,
    entryId: id,
    at,
    id: link?.messageId,
    text,
    isMarkdown: !isTooDense(text),
    quote: await quoteOf(reader, link),
    emoji: link?.emoji,
  };
}

async function ownItems(reader: PageReader, entry: Entry, links: MessageLink[]): Promise<Item[]> {
  const { id, text } = entry;
  const ids = { key: id, entryId: id };
  switch (entry.kind) {
    case "user":
      return userItems(reader, entry, links);
    case "assistant":
      return [
        ...(text.trim() ? [await answerItem(reader, entry, links)] : []),
        ...entry.calls.map<Item>(({ name, input }, index) => ({
          kind: "tool",
          key: `${id} call ${index}`,
          entryId: id,
          title: `Called ${name}`,
          text: shorten(JSON.stringify(input ?? {}, null, 2), LONGEST_TOOL_TEXT),
        })),
      ];
    case "result": {
      const title = entry.isError ? "Tool error" : "Tool result";
      return [{ ...ids, kind: "tool", title, text: shorten(text, LONGEST_TOOL_TEXT) }];
    }
    case "compaction":
      return [{ ...ids, kind: "summary", text, isMarkdown: !isTooDense(text) }];
    case "marker":
      return [{ ...ids, kind: "divider", text, leadsTo: { conversationId: entry.continuesIn } }];
  }
}

/** The files that a tool call sent and no message of the web chat shows, as those sent to another app. */
function filesSentElsewhere(reader: PageReader, entry: Entry, before: MessageLink[]): Item[] {
  if (entry.kind !== "result") return [];
  const shown = before.flatMap((link) => (isInChat(reader, link) && link.copy?.file?.id) || []);
  const sent = entry.files?.filter(({ id, isSent }) => isSent && !shown.includes(id)) ?? [];
  if (sent.length === 0) return [];
  const { id: entryId, at } = entry;
  const files = entryFiles(reader, sent, entryId);
  return [{ kind: "answer", key: `${entryId} files`, entryId, at, text: "", files }];
}

/**
 * An entry's items, followed by the files and job's messages that were sent from it. `links` has the
 * links of this entry and of the one before it.
 */
export async function entryItems(
  reader: PageReader,
  entry: Entry,
  links: Map<string | undefined, MessageLink[]>,
): Promise<Item[]> {
  const own = links.get(entry.id) ?? [];
  const items = await ownItems(reader, entry, own);
  const hasText = entry.kind === "assistant" && entry.calls.length === 0 && entry.text.trim();
  const isFurther = ({ copy, unprompted, whole }: MessageLink): unknown =>
    copy?.file ?? (unprompted && whole !== "" && !hasText);
  for (const link of own.filter((each) => isInChat(reader, each) && isFurther(each))) {
    items.push({ ...(await linkItem(reader, link)), entryId: entry.id });
  }
  return [...items, ...filesSentElsewhere(reader, entry, links.get(entry.parentId) ?? [])];
}
