// GitHub's extensions, each used only for a source that could hold it. The parser would otherwise
// try for an e-mail address at every word and for a table at every line.
import type { Extension as TreeExtension } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfmAutolinkLiteral } from "micromark-extension-gfm-autolink-literal";
import { gfmFootnote } from "micromark-extension-gfm-footnote";
import { gfmStrikethrough } from "micromark-extension-gfm-strikethrough";
import { gfmTable } from "micromark-extension-gfm-table";
import { gfmTaskListItem } from "micromark-extension-gfm-task-list-item";
import type { Extension } from "micromark-util-types";

const URLS_AND_EMAILS = gfmAutolinkLiteral();
/** Only the letters that start `http` and `www`. */
const URLS_ALONE: Extension = {
  text: Object.fromEntries(
    [..."hHwW"]
      .map((letter) => letter.charCodeAt(0))
      .map((code) => [code, URLS_AND_EMAILS.text?.[code]]),
  ),
};

/** Each syntax with a pattern that any source that uses it matches. */
const SYNTAX: [needed: RegExp, syntax: Extension][] = [
  [/@/, URLS_AND_EMAILS],
  // With an @, the line above has added the URLs already.
  [/^(?!.*@).*(?::\/\/|www\.)/is, URLS_ALONE],
  [/\[\^/, gfmFootnote()],
  [/~~/, gfmStrikethrough({ singleTilde: false })],
  [/\||:-|-:/, gfmTable()],
  [/\[[\sxX]+\]/, gfmTaskListItem()],
];

const NODES = gfmFromMarkdown();
/** The transform searches all text for addresses that the syntax has missed. */
const NODES_WITHOUT_SEARCH = NODES.map((extension) => ({ ...extension, transforms: [] }));
/** An escape or an entity may stand for any character of an address. */
const MAY_HOLD_ADDRESS = /[@&\\]|:\/\/|www\./i;

export const githubSyntax = (source: string): Extension[] =>
  SYNTAX.filter(([needed]) => needed.test(source)).map(([, syntax]) => syntax);

export const githubNodes = (source: string): TreeExtension[] =>
  MAY_HOLD_ADDRESS.test(source) ? NODES : NODES_WITHOUT_SEARCH;
