// GitHub's extensions, each used only for a source that could hold it. The parser would otherwise
// try for an e-mail address at every word and for a table at every line, which doubles its time.
import type { Extension as TreeExtension } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfmAutolinkLiteral } from "micromark-extension-gfm-autolink-literal";
import { gfmFootnote } from "micromark-extension-gfm-footnote";
import { gfmStrikethrough } from "micromark-extension-gfm-strikethrough";
import { gfmTable } from "micromark-extension-gfm-table";
import { gfmTaskListItem } from "micromark-extension-gfm-task-list-item";
import type { Extension } from "micromark-util-types";

const ALL_ADDRESSES = gfmAutolinkLiteral();
const WEB_ADDRESSES: Extension = {
  text: Object.fromEntries(
    [..."hHwW"]
      .map((letter) => letter.charCodeAt(0))
      .map((code) => [code, ALL_ADDRESSES.text?.[code]]),
  ),
};

const SYNTAX: [sign: RegExp, syntax: Extension][] = [
  [/@/, ALL_ADDRESSES],
  [/^(?!.*@).*(?::\/\/|www\.)/is, WEB_ADDRESSES],
  [/\[\^/, gfmFootnote()],
  [/~~/, gfmStrikethrough({ singleTilde: false })],
  [/\||:-|-:/, gfmTable()],
  [/\[[\sxX]+\]/, gfmTaskListItem()],
];

const NODES = gfmFromMarkdown();
/** The transform searches all text for addresses that the syntax has missed. */
const NODES_WITHOUT_SEARCH = NODES.map((extension) => ({ ...extension, transforms: [] }));
/** An escape or an entity may stand for any character of an address. */
const SIGN_OF_ADDRESS = /[@&\\]|:\/\/|www\./i;

export const githubSyntax = (source: string): Extension[] =>
  SYNTAX.filter(([sign]) => sign.test(source)).map(([, syntax]) => syntax);

export const githubNodes = (source: string): TreeExtension[] =>
  SIGN_OF_ADDRESS.test(source) ? NODES : NODES_WITHOUT_SEARCH;
