/** What a message shows besides its text: pasted tables, shared messages, and the blocks of apps. */
import type { Attachment, Reference } from "@forkline/sdk";
import { decodeText } from "./markup.ts";
import { type RichNode, richTextOf } from "./rich-text.ts";

export interface SlackContent {
  text?: string;
  blocks?: Block[];
  files?: SlackFile[];
  attachments?: Card[];
}

interface Block extends RichNode {
  rows?: unknown;
}

export interface SlackFile {
  id?: string;
  title?: string;
  name?: string | null;
  mimetype?: string;
  size?: number;
  /** `slack_audio` or `slack_video` for a clip that was recorded in Slack. */
  subtype?: string;
  duration_ms?: number;
  url_private?: string;
  url_private_download?: string;
}

/** A shared message, a link's preview or an app's card. Slack's `attachments` are not files. */
interface Card extends Omit<SlackContent, "attachments"> {
  is_msg_unfurl?: boolean;
  is_share?: boolean;
  author_name?: string;
}

type Names = ReadonlyMap<string, string>;

/** The keys under which cards and the many kinds of block keep words, in reading order. */
const WORD_KEYS = ["pretext", "title", "text", "value", "fields", "elements", "blocks"];

const isShare = (card: Card): boolean => Boolean(card.is_msg_unfurl || card.is_share);

function wordsIn(node: unknown): string[] {
  if (typeof node === "string" || typeof node === "number")
    return node === "" ? [] : [String(node)];
  if (Array.isArray(node)) return node.flatMap(wordsIn);
  if (typeof node !== "object" || node === null || Reflect.get(node, "type") === "button")
    return [];
  const found = WORD_KEYS.map((key) => wordsIn(Reflect.get(node, key)));
  // A number in a table's cell comes as both `text` and `value`.
  return Reflect.get(node, "type") === "raw_number" ? found.flat().slice(0, 1) : found.flat();
}

/** Writes each pasted table as lines of cells. A message's `text` leaves tables out. */
export function tablesIn({ blocks = [], attachments = [] }: SlackContent): string[] {
  const own = attachments.flatMap((card) => (isShare(card) ? [] : (card.blocks ?? [])));
  const lineOf = (row: unknown): string =>
    [row]
      .flat()
      .map((cell) => wordsIn(cell).join(""))
      .join(" | ");
  return [...blocks, ...own].flatMap(({ type, rows }) =>
    type === "table" && Array.isArray(rows) ? rows.map(lineOf).join("\n") : [],
  );
}

/** Shared messages are someone else's words, so they become a quote and never the sender's text. */
export function sharedIn({ attachments = [] }: SlackContent, names: Names): Reference | undefined {
  const shares = attachments.filter(isShare);
  const text = shares
    .filter((share) => share.text)
    .map(
      ({ author_name: author, text = "" }) => `${author || "Someone"}: ${decodeText(text, names)}`,
    )
    .join("\n\n");
  const files = shares.flatMap(filesIn);
  if (!text && files.length === 0) return undefined;
  return { ...(text && { text }), ...(files.length > 0 && { attachments: files }) };
}

/** For quoting: an app's alert often has no text, only cards and blocks. */
export function cardsIn({ text, blocks = [], attachments = [] }: SlackContent): string {
  const cards = attachments.filter((card) => !isShare(card));
  // Rich text is left out where it has been read as the message's own text.
  const isRead = Boolean(text || richTextOf(blocks));
  const shown = blocks.filter(({ type }) => !isRead || type !== "rich_text");
  const words = wordsIn([...shown, ...cards]).filter((line) => line !== text);
  return decodeText(words.join("\n"), new Map());
}

/** A file from another workspace comes with an id and no address. */
export function filesIn({ files = [] }: Pick<SlackContent, "files">): Attachment[] {
  return files.flatMap((file) => {
    const handle = file.url_private_download || file.url_private || file.id;
    if (!handle) return [];
    return {
      handle,
      name: file.name || "file",
      mediaType: file.mimetype,
      bytes: file.size,
      ...(/^slack_(audio|video)$/.test(file.subtype ?? "") && { voice: true }),
      ...(file.duration_ms ? { durationMs: file.duration_ms } : {}),
    };
  });
}
