import type { Root } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { simplify } from "./simplify.ts";

const OPTIONS = {
  extensions: [
    gfm({ singleTilde: false }),
    // In a chat, <b> is what someone wrote, not markup.
    { disable: { null: ["htmlFlow", "htmlText"] } },
  ],
  mdastExtensions: [gfmFromMarkdown()],
};

/** One line that starts with a letter and has nothing that could be markup or an address. */
const PLAIN_LINE = /^(?!.*www\.)\p{L}[^\p{Cc}*_~`[\]<&\\@/]*(?<! )$/isu;

/**
 * Parses GitHub-flavoured Markdown as the host does before it calls `render`. HTML is text,
 * references are links and images, and footnotes are text, so the tree has no `html`, `definition`,
 * `linkReference`, `imageReference`, `footnoteReference` or `footnoteDefinition` node.
 */
export function parseMarkdown(markdown: string): Root {
  if (PLAIN_LINE.test(markdown)) return plainLine(markdown);
  // The parser does not count a byte order mark in its offsets.
  const source = markdown.replace(/^\ufeff+/, "");
  return simplify(fromMarkdown(source, OPTIONS), source);
}

/** The tree that the parser would give, without the cost of starting it. */
function plainLine(value: string): Root {
  const position = {
    start: { line: 1, column: 1, offset: 0 },
    end: { line: 1, column: value.length + 1, offset: value.length },
  };
  return {
    type: "root",
    children: [{ type: "paragraph", children: [{ type: "text", value, position }], position }],
    position,
  };
}
