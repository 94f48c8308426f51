/** Reads a message's rich text, which holds marks that its `text` field leaves out or blurs. */
import { escapeText } from "./markup.ts";

/** A `rich_text` block, or any element inside one. */
export interface RichNode {
  type?: string;
  elements?: RichNode[];
  /** A list's kind, or the marks on an inline element. */
  style?: string | Partial<Record<(typeof MARKS)[number][0], boolean>>;
  text?: unknown;
  url?: string;
  name?: string;
  user_id?: string;
  channel_id?: string;
  range?: string;
  language?: string;
  indent?: number;
  offset?: number;
}

/** Innermost first. Markdown has no underline, so HTML's tag stands for it. */
const MARKS = [
  ["code", "`", "`"],
  ["italic", "_", "_"],
  ["bold", "**", "**"],
  ["strike", "~~", "~~"],
  ["underline", "&lt;u&gt;", "&lt;/u&gt;"],
] as const;

/**
 * Writes a message's rich text as Markdown, with mentions and links in Slack's `<…>` markup. Returns
 * undefined if the message has no rich text, or has something that only its `text` describes, such
 * as a date, a user group or a header block.
 */
export function richTextOf(blocks: RichNode[] = []): string | undefined {
  // Tables are read separately.
  if (blocks.some(({ type }) => type !== "rich_text" && type !== "table")) return undefined;
  const parts = blocks.flatMap((block) =>
    block.type === "rich_text" ? (block.elements ?? []) : [],
  );
  const written = parts.map(writePart);
  if (parts.length === 0 || written.includes(undefined)) return undefined;
  // A section ends with its own line break, and the other parts do not.
  return written
    .map((text = "") => (text.endsWith("\n") ? text : `${text}\n`))
    .join("")
    .trim();
}

function writePart(part: RichNode): string | undefined {
  const { type, elements = [], indent = 0, offset = 0 } = part;
  if (type === "rich_text_list") {
    const items = elements.map((item) => writeInline(item.elements ?? []));
    if (items.includes(undefined)) return undefined;
    const marker = (index: number): string =>
      part.style === "ordered" ? `${offset + index + 1}.` : "-";
    return items
      .map((item, index) => `${"    ".repeat(indent)}${marker(index)} ${item}`)
      .join("\n");
  }
  const text = writeInline(elements);
  if (text === undefined) return undefined;
  if (type === "rich_text_quote") return `${text.trimEnd().replace(/^/gm, "&gt; ")}\n\n`;
  if (type === "rich_text_preformatted") return `\`\`\`${part.language ?? ""}\n${text}\n\`\`\``;
  return text;
}

function writeInline(elements: RichNode[]): string | undefined {
  const texts = elements.map(writeElement);
  return texts.includes(undefined) ? undefined : texts.join("");
}

function writeElement({ type, text, style, ...element }: RichNode): string | undefined {
  const label = escapeText(typeof text === "string" ? text : "");
  switch (type) {
    case "text":
      return withMarks(label, style);
    case "link":
      return withMarks(
        `<${escapeText(element.url ?? "").replaceAll("|", "%7C")}${label && `|${label}`}>`,
        style,
      );
    case "emoji":
      return `:${element.name}:`;
    case "user":
      return withMarks(`<@${element.user_id}>`, style);
    case "channel":
      return withMarks(`<#${element.channel_id}>`, style);
    case "broadcast":
      return `<!${element.range}>`;
    default:
      return undefined;
  }
}

/** Marks each line by itself, and leaves the spaces at its ends outside, as Markdown requires. */
function withMarks(text: string, style: RichNode["style"]): string {
  const marks = MARKS.filter(([name]) => typeof style === "object" && style[name]);
  return text.replace(/\S(.*\S)?/g, (line) =>
    marks.reduce((inner, [, open, close]) => open + inner + close, line),
  );
}
