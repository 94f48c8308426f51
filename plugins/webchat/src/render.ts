import type { Markdown, Rendered } from "@forkline/sdk";
import { gfmToMarkdown } from "mdast-util-gfm";
import { type Options, toMarkdown } from "mdast-util-to-markdown";

const OPTIONS: Options = {
  extensions: [gfmToMarkdown({ tablePipeAlign: false })],
  // `<https://example.org>` would be read back with its brackets as text.
  resourceLink: true,
  // The page would read a path's backslashes as written, and text between dollar signs as a formula.
  unsafe: [{ character: "\\" }, { character: "$", inConstruct: "phrasing" }],
};

/** The page takes Markdown, and parses it as the host does. */
export const render = (tree: Markdown.Root): Rendered => ({
  text: toMarkdown(tree, OPTIONS).trimEnd(),
});
