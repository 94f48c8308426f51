// A checkpoint is an offset in a growing source from which the parser can restart, because no later
// text changes the blocks before it. Parsing the whole text for each preview costs ten times the CPU.
import type { Markdown } from "@forkline/sdk";
import { textOf } from "./format.ts";
import { openFormulaAt } from "./open-formula.ts";

type Block = Markdown.RootContent;

export interface Checkpoint {
  /** The blocks ahead of the checkpoint. */
  head: Block[];
  /** The source after it, led by what opens its block again: a fence, or a table's header. */
  rest: string;
  /** Whether the first block of `rest` carries on the last one of `head`. */
  inside: boolean;
}

/** More text cannot change which kind of block a line of this length starts. */
const DECIDED_LENGTH = 80;
/** A shorter paragraph is cheap to parse again, and may yet turn out to be a heading. */
const LONG_PARAGRAPH = 400;
/** Text that something further on could turn into markup. */
const OPENER = /[`|$\\]|[*~](?!\s)|(?<![\p{L}\p{N}])_(?!\s)|\[(?![^[\]]*\][^(])/u;
/** Matches up to the last word that starts with a letter, or the last gap between ideographs. */
const TO_LAST_WORD = /^.*(?:[ \n](?=\p{L})|\p{sc=Han}(?=\p{sc=Han}))/su;

/** Finds the last checkpoint in `source`, which was parsed to `blocks` and may go on. */
export function findCheckpoint(source: string, blocks: Block[]): Checkpoint | undefined {
  // The lines of an unfinished formula may look like blocks of their own.
  if (openFormulaAt(source, blocks) !== undefined) return undefined;
  const index = blocks.findLastIndex((block) => isKindDecided(source, block));
  const block = blocks[index];
  if (!block) return undefined;
  const head = blocks.slice(0, index);
  const within = checkpointWithin(source, block);
  if (within) return { head: [...head, within.block], rest: within.rest, inside: true };
  if (index === 0) return undefined;
  return { head, rest: source.slice(lineStart(source, block)), inside: false };
}

/** Puts together the blocks on both sides of a checkpoint that is inside a block. */
export function joinAtCheckpoint(head: Block[], rest: Block[]): Block[] {
  const [left, right] = [head.at(-1), rest[0]];
  const joined = left && right && join(left, right);
  return joined ? head.slice(0, -1).concat(joined, rest.slice(1)) : head.concat(rest);
}

function join(a: Block, b: Block): Block | undefined {
  if (a.type === "code" && b.type === "code") return { ...a, value: `${a.value}\n${b.value}` };
  if (a.type === "list" && b.type === "list") {
    return { ...a, spread: a.spread || b.spread, children: a.children.concat(b.children) };
  }
  if (a.type === "blockquote" && b.type === "blockquote") {
    return { ...a, children: a.children.concat(b.children) };
  }
  if (a.type === "table" && b.type === "table") {
    return { ...a, children: a.children.concat(b.children.slice(1)) };
  }
  if (a.type !== "paragraph" || b.type !== "paragraph") return undefined;
  const [left, right] = [a.children.at(-1), b.children[0]];
  if (left?.type !== "text" || right?.type !== "text") {
    return { ...a, children: a.children.concat(b.children) };
  }
  const middle = textOf(left.value + right.value);
  return { ...a, children: a.children.slice(0, -1).concat(middle, b.children.slice(1)) };
}

function checkpointWithin(
  source: string,
  block: Block,
): { block: Block; rest: string } | undefined {
  const start = lineStart(source, block);
  if (block.type === "list" || block.type === "table" || block.type === "blockquote") {
    const first = block.type === "table" ? 1 : 0;
    const index = block.children.findLastIndex((child) => isKindDecided(source, child));
    const [firstChild, child] = [block.children[first], block.children[index]];
    if (index <= first || !firstChild || !child) return undefined;
    const header = first > 0 ? source.slice(start, lineStart(source, firstChild)) : "";
    return {
      block: { ...block, children: block.children.slice(0, index) } as Block,
      rest: header + source.slice(lineStart(source, child)),
    };
  }
  if (block.type === "code" && /^(?:```|~~~)/.test(source.slice(start, start + 3))) {
    const body = source.indexOf("\n", start) + 1;
    // The last line may be half of the closing fence, so the one before it stays open too.
    const end = block.value.lastIndexOf("\n", block.value.lastIndexOf("\n") - 1);
    const value = block.value.slice(0, end);
    if (end <= 0 || value.endsWith("\r") || !source.startsWith(value, body)) return undefined;
    return {
      block: { ...block, value },
      rest: source.slice(start, body) + source.slice(body + end + 1),
    };
  }
  const isLong = (block.position?.end.offset ?? 0) - start > LONG_PARAGRAPH;
  return block.type === "paragraph" && isLong ? checkpointInParagraph(source, block) : undefined;
}

function checkpointInParagraph(
  source: string,
  paragraph: Markdown.Paragraph,
): { block: Block; rest: string } | undefined {
  let found: { index: number; head: string; at: number } | undefined;
  for (const [index, child] of paragraph.children.entries()) {
    if (child.type !== "text") continue;
    const opener = child.value.search(OPENER);
    const head = child.value.slice(0, opener < 0 ? undefined : opener).match(TO_LAST_WORD)?.[0];
    const start = child.position?.start.offset;
    if (head && start !== undefined && source.startsWith(head, start)) {
      const at = start + head.length;
      if (source[at] === child.value[head.length]) found = { index, head, at };
    }
    if (opener >= 0) break;
  }
  if (!found) return undefined;
  const children = [...paragraph.children.slice(0, found.index), textOf(found.head)];
  return { block: { ...paragraph, children }, rest: source.slice(found.at) };
}

function isKindDecided(source: string, node: Markdown.Nodes): boolean {
  const start = node.position?.start.offset;
  // A table may turn back into a paragraph until the line under its header is whole.
  if (start === undefined || (node.type === "table" && node.children.length < 2)) return false;
  return source.length - start > DECIDED_LENGTH || source.includes("\n", start);
}

function lineStart(source: string, node: Markdown.Nodes): number {
  const { offset = 0, column = 1 } = node.position?.start ?? {};
  const before = source.slice(Math.max(offset - column, 0), offset);
  return offset - before.length + Math.max(before.lastIndexOf("\n"), before.lastIndexOf("\r")) + 1;
}
