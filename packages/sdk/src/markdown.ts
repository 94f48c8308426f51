import type { Root } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";

const OPTIONS = {
  extensions: [
    gfm({ singleTilde: false }),
    // In a chat, <b> and <ann@example.org> are what someone wrote, not markup.
    { disable: { null: ["htmlFlow", "htmlText", "autolink"] } },
  ],
  mdastExtensions: [gfmFromMarkdown()],
};

/**
 * Parses GitHub-flavoured Markdown as the host does before it calls `render`. HTML is text.
 */
export function parseMarkdown(markdown: string): Root {
  return fromMarkdown(markdown, OPTIONS);
}
