import { type Markdown, parseMarkdown } from "@forkline/sdk";
import type { Steps } from "../support/steps.ts";
import { findCheckpoint, joinAtCheckpoint } from "./checkpoint.ts";
import { literalTree, rootOf } from "./format.ts";
import { isTooDeep, isTooDense, withoutCode } from "./parse-limits.ts";

type Block = Markdown.RootContent;

/** The parser slows down on long input and cannot be interrupted, so it gets about this much at a time. */
const WINDOW = 2048;
/** No app shows a longer gap, and the parser is slow on empty lines. */
const MOST_EMPTY_LINES = 50;
const LONG_GAP = new RegExp(`(?:\\n[ \\t\\r]*(?=\\n)){${MOST_EMPTY_LINES},}`, "g");
const LINK_DEFINITION = /\[(?!\^)[^[\]]+\]:/;
/** One line of words and punctuation, such as many short answers are, has nothing to parse. */
const NO_MARKUP = /^(?!.*www\.)\p{L}[\p{L}\p{N} ,.:;!?'’"()-]*(?<! )$/iu;

/**
 * Parses Markdown in linear time. If `previewTree` holds the start of the text, only the rest is
 * parsed. Throws on text that the guards refuse.
 */
export function* parse(markdown: string, previewTree?: GrowingTree): Steps<Markdown.Root> {
  if (NO_MARKUP.test(markdown)) return literalTree(markdown);
  // A definition reaches across the whole text.
  if (markdown.length <= WINDOW || LINK_DEFINITION.test(withoutCode(markdown))) {
    return rootOf(parseGuarded(withShortGaps(markdown)));
  }
  const tree =
    previewTree && markdown.startsWith(previewTree.source) ? previewTree : new GrowingTree();
  return rootOf(yield* tree.grow(markdown.slice(tree.source.length)));
}

/** Parses Markdown that arrives bit by bit. Only the source after the last checkpoint is parsed again. */
export class GrowingTree {
  /** All that has been added. */
  source = "";
  /** The blocks that no later text can change, though the last one may get longer. */
  settled: Block[] = [];
  /** The source after the settled blocks. */
  open = "";
  #inside = false;

  /** Adds source and returns all blocks. `closeMarkup` changes the open source for this result only. */
  *grow(source: string, closeMarkup?: (open: string, blocks: Block[]) => string): Steps<Block[]> {
    this.source += source;
    for (let at = 0; ; ) {
      // Where no checkpoint turns up, the window triples, so the total cost stays linear.
      const step = Math.max(WINDOW, this.open.length * 2);
      const open = withShortGaps(this.open + source.slice(at, at + step)).replace(/^\ufeff+/, "");
      at += step;
      const blocks = parseGuarded(open);
      const isLast = at >= source.length;
      const closed = isLast && closeMarkup ? closeMarkup(open, blocks) : open;
      const all = isLast && this.#after(closed === open ? blocks : parseGuarded(closed));
      const checkpoint = findCheckpoint(open, blocks);
      this.open = checkpoint?.rest ?? open;
      if (checkpoint)
        [this.settled, this.#inside] = [this.#after(checkpoint.head), checkpoint.inside];
      if (all) return all;
      yield;
    }
  }

  #after(blocks: Block[]): Block[] {
    return this.#inside ? joinAtCheckpoint(this.settled, blocks) : this.settled.concat(blocks);
  }
}

const withShortGaps = (source: string): string =>
  source.replace(LONG_GAP, "\n".repeat(MOST_EMPTY_LINES));

function parseGuarded(source: string): Block[] {
  const tree = isTooDense(source) ? undefined : parseMarkdown(source);
  if (!tree || isTooDeep(tree)) throw new RangeError("The Markdown is too dense or too deep.");
  return tree.children;
}
