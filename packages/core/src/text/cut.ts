// Where a part ends depends only on the text up to the first character that does not fit, so more
// text never moves an earlier cut.
import { type Markdown, type Rendered, toPlainText } from "@forkline/sdk";
import type { Steps } from "../support/steps.ts";
import { type Format, type Piece, sizeOf } from "./format.ts";
import { BLOCK_END, flatten, slice } from "./slice.ts";

/** One part of a tree. Offsets are into the tree's flat text. */
export interface Cut {
  /** Left out where the part would show nothing. */
  piece?: Piece;
  /** Where the next part starts. */
  end: number;
  /** The last offset that influenced this cut. Text after it cannot move the cut. */
  reach: number;
}

interface Candidate {
  end: number;
  tree: Markdown.Root;
  content: Rendered;
  size: number;
}

/** The characters to cut after, best first, each with how full it must leave the part. */
const BOUNDARIES = [
  { after: BLOCK_END, fill: 0.6 },
  { after: `${BLOCK_END}\n`, fill: 0.5 },
  { after: `${BLOCK_END}\n \t\u3000。、，！？`, fill: 0.3 },
];

/** Made on first use, since that loads tables which a short answer never needs. */
let graphemes: Intl.Segmenter | undefined;

/** Cuts a tree into parts that fit, from an offset on. Throws if not even one character fits. */
export function* cutTree(root: Markdown.Root, format: Format, from = 0): Steps<Cut[]> {
  const text = flatten(root);
  const cuts: Cut[] = [];
  for (let start = from, guess = format.limit; start < text.length; ) {
    const attempt = (end: number): Candidate => {
      const tree = slice(root, start, end);
      const content = tree.children.length > 0 ? format.render(tree) : { text: "" };
      return { end, tree, content, size: sizeOf(content) };
    };
    const most = yield* longestFit(attempt, start, text.length, guess, format.limit);
    const best = most === undefined || most.end === text.length ? most : backOff(most);
    if (!best) throw new RangeError(`No text fits a limit of ${format.limit}.`);
    const reach = (most ?? best).end;
    cuts.push({ piece: pieceOf(best.tree, best.content), end: best.end, reach: reach + 2 });
    guess = reach - start;
    start = best.end;

    function backOff(longest: Candidate): Candidate | undefined {
      for (const length of cutsIn(text.slice(start, longest.end + 2), longest.end - start)) {
        const candidate = start + length === longest.end ? longest : attempt(start + length);
        // Less text can take more room, as when a cut makes a renderer escape something.
        if (candidate.size <= format.limit) return candidate;
      }
      return undefined;
    }
  }
  return cuts;
}

/** The piece for a rendered tree, or undefined if the tree shows nothing. */
export function pieceOf(tree: Markdown.Root, content: Rendered): Piece | undefined {
  const plain = toPlainText(tree);
  return content.text.trim() && plain.trim() ? { content, plain } : undefined;
}

/** Finds the longest range that fits: four rounds of interpolation by size, then bisection. */
function* longestFit(
  attempt: (end: number) => Candidate,
  start: number,
  last: number,
  guess: number,
  limit: number,
): Steps<Candidate | undefined> {
  let fits: Candidate | undefined;
  let over: Candidate | undefined;
  let target = start + guess;
  for (let round = 1; ; round++) {
    const [low, high] = [fits?.end ?? start, over?.end ?? last + 1];
    if (high - low <= 1) return fits;
    yield;
    const candidate = attempt(Math.min(Math.max(Math.floor(target) || 0, low + 1), high - 1));
    if (candidate.size <= limit) fits = candidate;
    else over = candidate;
    const length = candidate.end - start;
    if (round <= 4) {
      const step = ((limit - candidate.size) * length) / Math.max(candidate.size, 1);
      target = candidate.end + Math.min(step, length);
    } else if (fits && over) target = (fits.end + over.end) / 2;
    else target = candidate.end + (fits ? 1 : -1) * Math.min(4 ** (round - 4), length);
  }
}

/** The lengths, up to `most`, at which `text` may be cut, best first. */
function* cutsIn(text: string, most: number): Generator<number> {
  graphemes ??= new Intl.Segmenter(undefined, { granularity: "grapheme" });
  const segments = graphemes.segment(text);
  const graphemeStart = (at: number): number => segments.containing(at)?.index ?? at;
  for (const { after, fill } of BOUNDARIES) {
    for (let at = most; at > 0 && at >= most * fill; at--) {
      if (after.includes(text.charAt(at - 1)) && graphemeStart(at) === at) yield at;
    }
  }
  for (let at = graphemeStart(most); at > 0; at = graphemeStart(at - 1)) yield at;
  for (let at = most; at > 0; at--) {
    if ((text.codePointAt(at - 1) ?? 0) <= 0xffff) yield at;
  }
}
