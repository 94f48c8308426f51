/** The words of an answer that are worth reading aloud. */
import { type Markdown, toPlainText } from "@forkline/sdk";
import { runAtOnce } from "../../support/steps.ts";
import { parse } from "../../text/parse.ts";
import { splitLiteral } from "../../text/split.ts";

/** The most characters that one call of `Speech.speak` takes. */
const LONGEST_TEXT = 4096;
const ADDRESS = /\bhttps?:\/\/\S*[^\s.,;:!?)]/g;

function wordsOf(node: Markdown.Nodes): string {
  switch (node.type) {
    case "code":
    case "table":
    case "thematicBreak":
    case "definition":
      return "";
    case "break":
      return "\n";
    case "image":
      return node.alt ?? "";
    case "root":
    case "blockquote":
    case "list":
    case "listItem":
      return node.children.map(wordsOf).filter(Boolean).join("\n");
    default:
      if ("value" in node) return node.value;
      return "children" in node ? node.children.map(wordsOf).join("") : "";
  }
}

/** Leaves out code blocks, tables, markup and web addresses. Each text is one voice message. */
export function spokenTexts(markdown: string): string[] {
  const words = wordsOf(runAtOnce(parse(markdown))).replace(ADDRESS, "");
  if (!/[\p{L}\p{N}]/u.test(words)) return [];
  const render = (tree: Markdown.Root): { text: string } => ({ text: toPlainText(tree) });
  return runAtOnce(splitLiteral(words, { limit: LONGEST_TEXT, render })).map(
    ({ content }) => content.text,
  );
}
