import { parseMarkdown, toPlainText } from "@forkline/sdk";
import { expect, test } from "vitest";
import { BLOCK_FORMULAS, CJK_ADDRESSES, CJK_EMPHASIS, FORMULAS, LITERAL } from "./samples.ts";

const nodesIn = (node) => [node, ...(node.children ?? []).flatMap(nodesIn)];
const find = (markdown, type) => nodesIn(parseMarkdown(markdown)).filter((it) => it.type === type);
const textsOf = (markdown, type) => find(markdown, type).map(toPlainText);
const show = (markdown) => toPlainText(parseMarkdown(markdown));

test.each(LITERAL)("%j is text, as written", (text) => {
  expect(show(text)).toBe(text);
  expect(find(text, "inlineCode")).toEqual([]);
});

test.each(FORMULAS)("%j stays whole in a sentence, a list and a table", (formula) => {
  for (const source of [
    formula,
    `So **${formula}**。`,
    `- a ${formula} b`,
    `|a|\n|-|\n|${formula}|`,
  ]) {
    expect(textsOf(source, "inlineCode")).toEqual([formula]);
  }
});

test.each(BLOCK_FORMULAS)("%j is one block, wherever it stands", (formula) => {
  const source = `Then:\n${formula}\nwhere **a** is small.`;
  const nested = [source.replace(/^/gm, "> "), `1. ${source.replaceAll("\n", "\n   ")}`];
  for (const each of [source, ...nested]) {
    expect(textsOf(each, "code")).toEqual([formula]);
    expect(textsOf(each, "strong")).toEqual(["a"]);
  }
  expect(textsOf(source.replaceAll("\n", "\r\n"), "code")).toEqual([
    formula.replaceAll("\n", "\r\n"),
  ]);
});

test("a formula that starts in mid-line does not pair its end with the next one", () => {
  const source = "So $$\na \\, b\n$$\nand\n$$\nc\n$$";
  expect(textsOf(source, "inlineCode")).toEqual(["$$\na \\, b\n$$"]);
  expect(textsOf(source, "code")).toEqual(["$$\nc\n$$"]);
});

test.each(CJK_EMPHASIS)("%j holds %s", (source, type, text) => {
  expect(textsOf(source, type)).toEqual([text]);
});

test.each(CJK_ADDRESSES)("the addresses in %j end where a reader sees them end", (text, urls) => {
  expect(find(text, "link").map(({ url }) => url)).toEqual(urls);
  expect(show(text)).toBe(text);
});

test.each([
  ["**https://example.org**，**看**", ["https://example.org", "看"]],
  ["**https://example.org/A**了解", ["https://example.org/A"]],
  ["__bold__ and __two words__.", ["bold", "two words"]],
  ["**__init__.py**", ["__init__.py"]],
  ["**C:\\temp\\** and **/help**/**b**", ["C:\\temp\\", "/help", "b"]],
  ["**$5** or **6$**, $$ and **more**", ["$5", "6$", "more"]],
  ["un**believ**able **.env**", ["believ", ".env"]],
])("%j keeps its bold text", (source, bold) => {
  expect(textsOf(source, "strong")).toEqual(bold);
});

test.each([
  [
    String.raw`\*a\* snake\_case \[1\] \[sic\] a\[i+1\] 1\. \$5`,
    "*a* snake_case [1] [sic] a[i+1] 1. $5",
  ],
  [String.raw`C:\\Users\\my\_files`, String.raw`C:\Users\my_files`],
  [
    String.raw`Trip \(old\)\: file\(s\) \(see example\.com\, C\:\\a\) \[\{\"a\"\:1\}\]`,
    String.raw`Trip (old): file(s) (see example.com, C:\a) [{"a":1}]`,
  ],
  [String.raw`[News \[a/b\]](u)`, "News [a/b] (u)"],
  ["one\\\ntwo", "one\ntwo"],
  ["`$$` and `$$`", "$$ and $$"],
])("the escapes and code in %j still work", (source, shown) => {
  expect(show(source)).toBe(shown);
});
