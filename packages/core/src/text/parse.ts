import { type Markdown, parseMarkdown } from "@forkline/sdk";
import { rootOf } from "./format.ts";
import { isTooDeep, isTooDense, withoutCode } from "./guard.ts";
import { findSeam, joinAtSeam } from "./seam.ts";

type Block = Markdown.RootContent;

/** The parser slows down on long input, so it is given about this much at a time. */
const WINDOW = 4096;
const LINK_DEFINITION = /\[(?!\^)[^[\]]+\]:/;

/** Parses Markdown at a cost in line with its length. Throws on text that the guards refuse. */
export function parse(markdown: string): Markdown.Root {
  // A definition reaches across the whole text.
  if (markdown.length <= WINDOW || LINK_DEFINITION.test(withoutCode(markdown))) {
    return rootOf(parseGuarded(markdown));
  }
  return rootOf(new GrowingTree().grow(markdown));
}

/** Parses Markdown that arrives bit by bit. Only the source after the last seam is parsed again. */
export class GrowingTree {
  /** The blocks that no later text can change, though the last one may get longer. */
  settled: Block[] = [];
  /** The source after those. */
  open = "";
  #inside = false;

  /** Adds source and gives all the blocks. `mend` may finish the open source for this one result. */
  grow(source: string, mend?: (open: string, blocks: Block[]) => string): Block[] {
    for (let at = 0; ; ) {
      // Where no seam turns up, the window triples, so the total stays in line with the length.
      const step = Math.max(WINDOW, this.open.length * 2);
      const open = (this.open + source.slice(at, at + step)).replace(/^\ufeff+/, "");
      at += step;
      const blocks = parseGuarded(open);
      const isLast = at >= source.length;
      const mended = isLast && mend ? mend(open, blocks) : open;
      const all = isLast && this.#after(mended === open ? blocks : parseGuarded(mended));
      const seam = findSeam(open, blocks);
      this.open = seam?.rest ?? open;
      if (seam) [this.settled, this.#inside] = [this.#after(seam.head), seam.inside];
      if (all) return all;
    }
  }

  #after(blocks: Block[]): Block[] {
    return this.#inside ? joinAtSeam(this.settled, blocks) : this.settled.concat(blocks);
  }
}

function parseGuarded(source: string): Block[] {
  const tree = isTooDense(source) ? undefined : parseMarkdown(source);
  if (!tree || isTooDeep(tree)) throw new RangeError("The Markdown is too dense or too deep.");
  return tree.children;
}
