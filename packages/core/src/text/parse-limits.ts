// The parser's time grows with the square of some counts, and trees are walked by recursion. Text
// past these limits is not parsed. Code counts for none of them.
import type { Markdown } from "@forkline/sdk";
import { findCode } from "./code-ranges.ts";

/** How deep quotes, lists and emphasis may nest, taken together. */
export const MAX_NESTING = 32;
/** Emphasis marks, stray backticks and square brackets in one paragraph; cells in one row. */
const MAX_MARKS = 2000;
/** Lines that carry on one quote or list item with no mark of their own. */
const MAX_UNMARKED_LINES = 500;
/** Lines in one run of the parser. */
const MAX_LINES = 5000;
/** The limit on lines if they have fewer than four characters on average. */
const MAX_TINY_LINES = 1000;

const MARGIN = /^(?:[ \t>]|(?:[-+*]|\d{1,9}[.)]|\[\^[^\]\s]{1,99}\]:)(?=[ \t]|$)){0,999}/;
const RULE = /^ {0,3}(?:-[- \t]*|\*[* \t]*)$/;

/** The text with each piece of code replaced by one letter. */
export function withoutCode(source: string): string {
  let [prose, from] = ["", 0];
  for (const { start, end, undecided } of findCode(source)) {
    if (undecided) continue;
    prose += `${source.slice(from, start)}x`;
    from = end;
  }
  return prose + source.slice(from);
}

/** Whether the text exceeds one of the limits above. */
export function isTooDense(source: string): boolean {
  let [lines, marks, unmarked, isNested] = [0, 0, 0, false];
  for (const line of withoutCode(source).split(/\r\n?|\n/)) {
    const margin = line.match(MARGIN)?.[0] ?? "";
    const depth = margin.match(/>|[^\s>]+/g)?.length ?? 0;
    const isRule = RULE.test(line);
    if (!isRule && depth > 0 && Math.max(depth, margin.search(/\S/) / 4) > MAX_NESTING) return true;
    const isBlank = line.trim() === "";
    if (isBlank || depth > 0) [unmarked, isNested] = [0, !isBlank];
    else if (isNested) unmarked++;
    if (margin === line || /[^\s>]/.test(margin)) marks = 0;
    marks += line.match(/[*_~`[\]]/g)?.length ?? 0;
    if (line.length > MAX_MARKS && line.split("|").length > MAX_MARKS) return true;
    if (!isBlank) lines++;
    if (marks > MAX_MARKS || unmarked > MAX_UNMARKED_LINES || lines > MAX_LINES) return true;
  }
  return lines > MAX_TINY_LINES && source.length < lines * 4;
}

const NESTS = new Set(["blockquote", "list", "emphasis", "strong", "delete"]);

/** Whether the tree nests deeper than `MAX_NESTING`. */
export function isTooDeep(node: Markdown.Nodes, above = 0): boolean {
  const depth = above + (NESTS.has(node.type) ? 1 : 0);
  if (depth > MAX_NESTING) return true;
  return "children" in node && node.children.some((child) => isTooDeep(child, depth));
}
