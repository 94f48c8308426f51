import type { Markdown } from "@forkline/sdk";
import remend, { type RemendOptions } from "remend";

/** A last line of nothing but marks: the start of a fence, a rule, an item or a table's lines. */
const BARE_MARKS = /(?<=^|\n)[-=+*_#>`~|: \t]{1,200}$/;
/** Marks that have opened nothing yet. */
const BARE_OPENER = /(?<=\s)(?:\*{1,3}|~~?|`)$/;
const HALF_LINK = /(?<!!)\[[^[\]]*\]\([^()\s]*$/;
const POWER = /\w\*\*\w/;
/** Mending takes time with the square of the length. */
const LONGEST = 2000;

/** A lone `*`, `_`, `[`, `<` or `$` is too often plain text to be closed or hidden. */
const HARMLESS: RemendOptions = {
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

/** Finishes or hides the half-written markup at the end of `source`, which parsed to `blocks`. */
export function mend(source: string, blocks: Markdown.RootContent[]): string {
  const marks = source.slice(-201).match(BARE_MARKS)?.[0];
  if (marks) return source.slice(0, -marks.length);
  const { start, end } = lastInlineBlock(blocks)?.position ?? {};
  if (start?.offset === undefined || source.slice(end?.offset).includes("\n")) return source;
  const line = source.slice(start.offset);
  if (line.length > LONGEST || POWER.test(line)) return source;
  const written = line.replace(BARE_OPENER, "").trimEnd();
  const mended = remend(written, { ...HARMLESS, links: HALF_LINK.test(written) });
  return mended === line.trimEnd() ? source : source.slice(0, start.offset) + mended;
}

function lastInlineBlock(nodes: Markdown.RootContent[]): Markdown.RootContent | undefined {
  const last = nodes.at(-1);
  if (!last || !("children" in last)) return undefined;
  const isInline = ["paragraph", "heading", "tableCell"].includes(last.type);
  return isInline ? last : lastInlineBlock(last.children);
}
