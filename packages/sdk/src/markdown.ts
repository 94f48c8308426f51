import type { Root } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { cjkFriendlyExtension } from "micromark-extension-cjk-friendly";
import { gfmStrikethroughCjkFriendly } from "micromark-extension-cjk-friendly-gfm-strikethrough";
import { addressSyntax } from "./syntax/addresses.ts";
import { formulaNodes, formulaSyntax } from "./syntax/formulas.ts";
import { githubNodes, githubSyntax } from "./syntax/github.ts";
import { literalSyntax } from "./syntax/literals.ts";
import { simplify } from "./syntax/simplify.ts";

const SYNTAX = [
  cjkFriendlyExtension(),
  gfmStrikethroughCjkFriendly({ singleTilde: false }),
  // In a chat, <b> is what someone wrote, not markup.
  { disable: { null: ["htmlFlow", "htmlText"] } },
];

/**
 * Parses GitHub-flavoured Markdown as the host does before it calls `render`. HTML is text,
 * references are links and images, and footnotes are text, so the tree has no `html`, `definition`,
 * `linkReference`, `imageReference`, `footnoteReference` or `footnoteDefinition` node. A TeX formula
 * is an `inlineCode` or `code` node. Paths, globs and names such as `__init__.py` stay as written.
 */
export function parseMarkdown(markdown: string): Root {
  // The parser does not count a byte order mark in its offsets.
  const source = markdown.replace(/^\ufeff+/, "");
  // A later extension is tried before an earlier one.
  const extensions = [
    ...githubSyntax(source),
    ...SYNTAX,
    addressSyntax(source),
    literalSyntax(source),
    formulaSyntax(source),
  ];
  const mdastExtensions = [githubNodes(source), formulaNodes];
  return simplify(fromMarkdown(source, { extensions, mdastExtensions }), source);
}
