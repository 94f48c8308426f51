import type { Markdown } from "@forkline/sdk";
import type { Steps } from "../support/steps.ts";
import { closeMarkup } from "./close-markup.ts";
import { cutTree } from "./cut.ts";
import { type Format, literalTree, type Piece, rootOf } from "./format.ts";
import { createMarkupShrinker } from "./oversized-markup.ts";
import { GrowingTree } from "./parse.ts";
import { flatten } from "./slice.ts";
import { splitMarkdown } from "./split.ts";
import { type ReplyTag, TagStream } from "./tags.ts";

/**
 * Each preview parses the source after the last checkpoint and renders the last part. Once either
 * is longer than `length`, previews wait until it has grown by `growth`, so the total cost is linear.
 */
const PARSING = { length: 3000, growth: 1 / 2 };
const RENDERING = { length: 4096, growth: 1 / 12 };

/** A model message as it streams. */
export class Draft {
  readonly #format: Format;
  readonly #shrink: (blocks: Markdown.RootContent[]) => Markdown.RootContent[];
  readonly #tags = new TagStream();
  /** Undefined after `finish`, and after a failure to parse or render. A preview is then plain text. */
  #tree: GrowingTree | undefined = new GrowingTree();
  #text = "";
  /** The end of the text, which no preview has shown yet. */
  #unshown = "";
  /** The pieces that no later text can change, and where they end in the tree. */
  #sealed: Piece[] = [];
  #sealedEnd = 0;
  #open: Piece[] = [];

  constructor(format: Format) {
    this.#format = format;
    this.#shrink = createMarkupShrinker(format);
  }

  push(delta: string): void {
    this.#tags.push(delta);
  }

  /** What to show so far. A sealed piece is the same object in every preview. Never throws. */
  *preview(): Steps<{ pieces: Piece[]; tag?: ReplyTag }> {
    this.#unshown += this.#tags.take();
    if (this.#isDue()) yield* this.#refresh();
    const { tag } = this.#tags;
    return { pieces: [...this.#sealed, ...this.#open], ...(tag && { tag }) };
  }

  /** The pieces of the finished text, which has no tags. No preview may follow. Never throws. */
  finish(markdown: string): Steps<Piece[]> {
    const previewTree = this.#tree;
    this.#tree = undefined;
    return splitMarkdown(markdown, this.#format, previewTree);
  }

  #isDue(): boolean {
    const wait = (length: number, rule: typeof PARSING): number =>
      length > rule.length ? length * rule.growth : 1;
    return (
      this.#unshown.length >= wait(this.#tree?.open.length ?? 0, PARSING) &&
      this.#unshown.length >= wait(this.#open.at(-1)?.plain.length ?? 0, RENDERING)
    );
  }

  *#refresh(): Steps<void> {
    // Half of a surrogate pair waits for its other half.
    const added = this.#unshown.replace(/[\ud800-\udbff]$/, "");
    this.#unshown = this.#unshown.slice(added.length);
    this.#text += added;
    if (this.#tree) {
      try {
        yield* this.#grow(this.#tree, added);
        return;
      } catch {
        [this.#tree, this.#sealed, this.#sealedEnd, this.#open] = [undefined, [], 0, []];
      }
    }
    try {
      const tree = literalTree(this.#text);
      yield* this.#cut(tree, tree);
    } catch {
      // The renderer fails on bare text. The preview stays as it is; the final parts do without it.
    }
  }

  *#grow(tree: GrowingTree, added: string): Steps<void> {
    const all = this.#shrink(yield* tree.grow(added, closeMarkup));
    yield* this.#cut(rootOf(all), rootOf(this.#shrink(tree.settled)));
  }

  *#cut(tree: Markdown.Root, settled: Markdown.Root): Steps<void> {
    const text = flatten(tree);
    const settledEnd = flatten(settled).length;
    const cuts =
      this.#sealedEnd > 0 || text.trim() ? yield* cutTree(tree, this.#format, this.#sealedEnd) : [];
    this.#open = [];
    let isSealed = true;
    for (const { piece, end, reach } of cuts) {
      isSealed &&= reach < settledEnd;
      if (isSealed) this.#sealedEnd = end;
      if (piece) (isSealed ? this.#sealed : this.#open).push(piece);
    }
  }
}
