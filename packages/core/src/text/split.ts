import { type Markdown, toPlainText } from "@forkline/sdk";
import type { Steps } from "../support/steps.ts";
import { cutTree, pieceOf } from "./cut.ts";
import { type Format, literalTree, type Piece, rootOf, sizeOf } from "./format.ts";
import { createMarkupShrinker } from "./oversized-markup.ts";
import { type GrowingTree, parse } from "./parse.ts";
import { flatten } from "./slice.ts";

export type { Format, Piece } from "./format.ts";

/**
 * Splits Markdown into rendered pieces that each fit the limit. Never throws: text that cannot
 * be parsed, cut or rendered, or that would show nothing, is shown as written.
 */
export function* splitMarkdown(
  markdown: string,
  format: Format,
  previewTree?: GrowingTree,
): Steps<Piece[]> {
  const pieces = yield* emptyOnError(splitParsed(markdown, format, previewTree));
  return pieces.length > 0 ? pieces : yield* splitLiteral(markdown, format);
}

/** Splits text that is shown as written. Blank text gives no pieces. */
export function* splitLiteral(text: string, format: Format): Steps<Piece[]> {
  if (!text.trim()) return [];
  const tree = literalTree(text);
  const pieces = yield* emptyOnError(splitTree(tree, format));
  return pieces.length > 0 ? pieces : yield* splitTree(tree, plainTextFormat(format.limit));
}

function* splitParsed(markdown: string, format: Format, previewTree?: GrowingTree): Steps<Piece[]> {
  const tree = yield* parse(markdown, previewTree);
  return flatten(tree).trim() ? yield* splitTree(tree, format) : [];
}

function* splitTree(tree: Markdown.Root, format: Format): Steps<Piece[]> {
  if (flatten(tree).length <= format.limit * 2) {
    const content = format.render(tree);
    if (sizeOf(content) <= format.limit) return [pieceOf(tree, content) ?? []].flat();
  }
  const shrunk = rootOf(createMarkupShrinker(format)(tree.children));
  return (yield* cutTree(shrunk, format)).flatMap((cut) => cut.piece ?? []);
}

function* emptyOnError(splitting: Steps<Piece[]>): Steps<Piece[]> {
  try {
    return yield* splitting;
  } catch {
    return [];
  }
}

/** The last resort, for a renderer that fails on bare text. Bytes are the strictest measure. */
function plainTextFormat(limit: number): Format {
  const longestCodePoint = 4;
  return {
    limit: Math.max(limit, longestCodePoint),
    render(tree) {
      const text = toPlainText(tree);
      return { text, size: Buffer.byteLength(text) };
    },
  };
}
