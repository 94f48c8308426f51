/** Writes an inbound message's formatting as Markdown, so that the model sees what the reader saw. */
import type { MessageEntity } from "grammy/types";

export interface FormattedText {
  text: string;
  entities: MessageEntity[];
}

interface Range {
  offset: number;
  length: number;
}

const DELIMITERS: Partial<Record<MessageEntity["type"], [open: string, close: string]>> = {
  bold: ["**", "**"],
  italic: ["*", "*"],
  underline: ["<u>", "</u>"],
  strikethrough: ["~~", "~~"],
  spoiler: ["||", "||"],
};

/**
 * These set words apart from the rest. Around all of the text they say nothing, and would keep the
 * host from recognising a pasted command, code or choice.
 */
const CONTRASTING = ["bold", "italic", "underline", "code"];

/** Returns the text as Markdown, without the `omitted` ranges and the space ahead of each. */
export function toMarkdown({ text, entities }: FormattedText, omitted: Range[] = []): string {
  const units = text.split("");
  for (const { offset, length } of omitted) {
    units.fill("", text[offset - 1] === " " ? offset - 1 : offset, offset + length);
  }
  const bare = [...units];
  const whole = bare.join("").trim();
  // The shortest range is wrapped first, so that it ends up innermost.
  for (const entity of entities.toSorted((a, b) => a.length - b.length || rank(a) - rank(b))) {
    const covered = bare.slice(entity.offset, entity.offset + entity.length);
    const content = covered.join("").trim();
    if (!content || (content === whole && CONTRASTING.includes(entity.type))) continue;
    // A block keeps the indent of its first line.
    const first =
      entity.offset +
      covered.findIndex((unit) => (rank(entity) > 1 || entity.type === "pre" ? unit : unit.trim()));
    const last = entity.offset + covered.findLastIndex((unit) => unit.trim());
    let [open, close] = delimitersOf(entity, content);
    if (isQuote(entity)) {
      for (let at = first; at <= last; at++) units[at] = units[at]?.replaceAll("\n", "\n> ") ?? "";
    }
    if (isQuote(entity) || entity.type === "pre") {
      if (/[^\n]$/.test(bare.slice(0, first).join(""))) open = `\n${open}`;
      const after = bare.slice(last + 1).join("");
      // Without a blank line, the next line would carry on the quote.
      const gap = isQuote(entity) ? "\n\n" : "\n";
      if (after.trim()) close += gap.slice(after.match(/^\n*/)?.[0].length);
    }
    units[first] = open + units[first];
    units[last] += close;
  }
  return units.join("");
}

const isQuote = ({ type }: MessageEntity): boolean =>
  type === "blockquote" || type === "expandable_blockquote";

/** Among entities of one length, code is innermost and a quote outermost. */
function rank(entity: MessageEntity): number {
  if (isQuote(entity)) return 2;
  return entity.type === "code" || entity.type === "pre" ? 0 : 1;
}

function delimitersOf(entity: MessageEntity, content: string): [open: string, close: string] {
  const longestRun = Math.max(0, ...(content.match(/`+/g) ?? []).map((run) => run.length));
  switch (entity.type) {
    case "code": {
      const [ticks, space] = ["`".repeat(longestRun + 1), longestRun > 0 ? " " : ""];
      return [ticks + space, space + ticks];
    }
    case "pre": {
      const fence = "`".repeat(Math.max(longestRun + 1, 3));
      return [`${fence}${entity.language ?? ""}\n`, `\n${fence}`];
    }
    case "text_link":
      return ["", content === entity.url ? "" : ` (${entity.url})`];
    case "date_time":
      return ["", ` (${new Date(entity.unix_time * 1000).toISOString()})`];
    default:
      return isQuote(entity) ? ["> ", ""] : (DELIMITERS[entity.type] ?? ["", ""]);
  }
}
