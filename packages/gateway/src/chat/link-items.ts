/** The items of the web chat's messages that are no entries: commands, notices, files and jobs' messages. */
import { copyOf, type InboxItem, isTooDense, type MessageLink } from "@forkline/core";
import { conversationView } from "../console/transcript.ts";
import { linkFiles, namedFiles } from "./files.ts";
import { type PageReader, quoteOf } from "./reader.ts";
import type { MessageItem } from "./views.ts";

/** A link of format 1 has only the text that its part showed. */
function textOf({ fromSelf, whole, copy, text }: MessageLink): {
  text: string;
  isMarkdown?: boolean;
} {
  const shown = copy?.content.text ?? text;
  if (!fromSelf) return { text: shown };
  if (typeof whole === "string") return { text: whole };
  const markdown = whole?.markdown ?? shown;
  return { text: markdown, isMarkdown: !isTooDense(markdown) };
}

function kindOf({ fromSelf, isNotice }: MessageLink, isFromJob: boolean): MessageItem["kind"] {
  if (!fromSelf) return "person";
  if (isFromJob) return "job";
  return isNotice ? "notice" : "answer";
}

export async function linkItem(reader: PageReader, link: MessageLink): Promise<MessageItem> {
  const { id, messageId, fromSelf, conversationId, entryId, at, copy, emoji } = link;
  const source =
    fromSelf && conversationId && (await reader.store.get("conversations", conversationId));
  const job = source && source.kind === "background" ? conversationView(source) : undefined;
  return {
    kind: kindOf(link, job !== undefined),
    key: id,
    id: messageId,
    at,
    ...textOf(link),
    job,
    // A branch from a job's message has that job's history, unless the job is another assistant's.
    branchAt: job && source && source.scope === reader.conversation?.scope ? entryId : undefined,
    quote: await quoteOf(reader, link),
    files: linkFiles(reader, link) ?? namedFiles(copy?.files),
    buttons: copy?.buttons,
    emoji,
  };
}

/** A message that is stored and not yet handled, and so has no link. */
export async function arrivingItems(
  reader: PageReader,
  { id, event, at }: InboxItem,
): Promise<MessageItem[]> {
  if (event?.kind !== "message" || event.message.invisible) return [];
  const { id: messageId, text } = event.message;
  const copy = copyOf(event.message);
  const [quote, files] = [await quoteOf(reader, { copy }), namedFiles(copy.files)];
  return [{ kind: "person", key: id, id: messageId, at, text, quote, files }];
}
