import { type Markdown, parseMarkdown } from "@forkline/sdk";
import remend, { type RemendOptions } from "remend";
import { openFormulaAt } from "./open-formula.ts";
import { isTooDense } from "./parse-limits.ts";

/** A last line of nothing but marks: the start of a fence, a rule, an item or a table's lines. */
const BARE_MARKS = /(?<=^|\n)[-=+*_#>`~|: \t]{1,200}$/;
/** Marks that have opened nothing yet, after a space or after CJK text, which has no spaces. */
const BARE_OPENER =
  /(?<=[\s\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\uff01-\uff1f])(?:\*{1,3}|~~?|`)$/u;
/** The next characters decide whether `__init` is bold text or a name. */
const HALF_NAME = /(?<!\w)(?:__\w*|_\w+_(?=[.(]))[.(]?$/;
const CJK_PUNCTUATION = /[\u3001-\u301f\uff01-\uff0f\uff1a-\uff1f“”]/g;
const HALF_LINK = /(?<!!)\[[^[\]]*\]\([^()\s]*$/;
/** Two asterisks that open nothing: a power or a glob. */
const POWER_OR_GLOB = /\w\*\*\w|\*\*[\\/]|[\\/]\*\*/;
/** The time that remend takes is quadratic in the length, so longer text is left as it is. */
const MAX_LENGTH = 2000;

/** A lone `*`, `_`, `[`, `<` or `$` is too often plain text to be closed or hidden. */
const REMEND_OPTIONS: RemendOptions = {
  italic: false,
  images: false,
  links: false,
  linkMode: "text-only",
  htmlTags: false,
  katex: false,
  comparisonOperators: false,
  setextHeadings: false,
  singleTilde: false,
};

/** Closes or hides the half-written markup at the end of `source`, which parsed to `blocks`. */
export function closeMarkup(source: string, blocks: Markdown.RootContent[]): string {
  const formula = openFormulaAt(source, blocks);
  if (formula !== undefined) return source.slice(0, formula);
  const marks = source.slice(-201).match(BARE_MARKS)?.[0];
  if (marks) return source.slice(0, -marks.length);
  const { start, end } = lastInlineBlock(blocks)?.position ?? {};
  if (start?.offset === undefined || source.slice(end?.offset).includes("\n")) return source;
  const line = source.slice(start.offset);
  if (line.length > MAX_LENGTH || POWER_OR_GLOB.test(line)) return source;
  const written = line.replace(BARE_OPENER, "").replace(HALF_NAME, "").trimEnd();
  const closed = closeInlineMarks(written);
  return closed === line.trimEnd() ? source : source.slice(0, start.offset) + closed;
}

/** Closes the markup at the end of a whole draft. Only its last paragraph is parsed, unless it is code. */
export function closeUnfinished(draft: string): string {
  const isInCode = (draft.match(/^\s*(?:```|~~~)/gm) ?? []).length % 2 === 1;
  const last = draft.split("\n\n").at(-1) ?? "";
  if (isInCode || last.length > MAX_LENGTH || isTooDense(last) || /```|~~~/.test(last))
    return draft;
  return (
    draft.slice(0, draft.length - last.length) + closeMarkup(last, parseMarkdown(last).children)
  );
}

function closeInlineMarks(text: string): string {
  const labelled = HALF_LINK.test(text) ? remend(text, { ...REMEND_OPTIONS, links: true }) : text;
  // remend follows CommonMark, where no mark opens between a letter and CJK punctuation.
  const masked = labelled.replace(CJK_PUNCTUATION, "字");
  const closed = remend(masked, REMEND_OPTIONS);
  return closed.startsWith(masked) ? labelled + closed.slice(masked.length) : labelled;
}

function lastInlineBlock(nodes: Markdown.RootContent[]): Markdown.RootContent | undefined {
  const last = nodes.at(-1);
  if (!last || !("children" in last)) return undefined;
  const isInline = ["paragraph", "heading", "tableCell"].includes(last.type);
  return isInline ? last : lastInlineBlock(last.children);
}
