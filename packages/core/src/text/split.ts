import { type Markdown, toPlainText } from "@forkline/sdk";
import { cutTree, pieceOf } from "./cut.ts";
import { type Format, literalTree, type Piece, rootOf, sizeOf } from "./format.ts";
import { createMarkupShrinker } from "./oversized-markup.ts";
import { parse } from "./parse.ts";
import { flatten } from "./slice.ts";

export type { Format, Piece } from "./format.ts";
export { MAX_NESTING } from "./guard.ts";

/**
 * Splits Markdown into rendered pieces that each fit the limit. Never throws: text that cannot
 * be parsed, cut or rendered, or that would show nothing, is shown as written.
 */
export function splitMarkdown(markdown: string, format: Format): Piece[] {
  const pieces = emptyOnError(() => {
    const tree = parse(markdown);
    return flatten(tree).trim() ? splitTree(tree, format) : [];
  });
  return pieces.length > 0 ? pieces : splitLiteral(markdown, format);
}

/** Splits text that is shown as written. Blank text gives no pieces. */
export function splitLiteral(text: string, format: Format): Piece[] {
  if (!text.trim()) return [];
  const tree = literalTree(text);
  const pieces = emptyOnError(() => splitTree(tree, format));
  return pieces.length > 0 ? pieces : splitTree(tree, plainTextFormat(format.limit));
}

function splitTree(tree: Markdown.Root, format: Format): Piece[] {
  if (flatten(tree).length <= format.limit * 2) {
    const content = format.render(tree);
    if (sizeOf(content) <= format.limit) return [pieceOf(tree, content) ?? []].flat();
  }
  const shrunk = rootOf(createMarkupShrinker(format)(tree.children));
  return cutTree(shrunk, format).flatMap((cut) => cut.piece ?? []);
}

function emptyOnError(split: () => Piece[]): Piece[] {
  try {
    return split();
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
