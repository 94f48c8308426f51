import { toPlainText } from "@forkline/sdk";
import fc from "fast-check";
import { gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import { runAtOnce } from "../../src/support/steps.ts";
import * as split from "../../src/text/split.ts";

export const splitMarkdown = (text, format) => runAtOnce(split.splitMarkdown(text, format));
export const splitLiteral = (text, format) => runAtOnce(split.splitLiteral(text, format));

const escapeHtml = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export const plain = (limit) => ({ limit, render: (tree) => ({ text: toPlainText(tree) }) });
export const escaping = (limit) => ({
  limit,
  render: (tree) => ({ text: escapeHtml(toPlainText(tree)) }),
});
export const bytes = (limit) => ({
  limit,
  render: (tree) => ({ text: toPlainText(tree), size: Buffer.byteLength(toPlainText(tree)) }),
});
export const markdown = (limit) => ({
  limit,
  render: (tree) => ({ text: toMarkdown(tree, { extensions: [gfmToMarkdown()] }).trimEnd() }),
});
export const FORMATS = { plain, escaping, bytes, markdown };

export const size = ({ content }) => content.size ?? content.text.length;
export const texts = (pieces) => pieces.map((piece) => piece.content.text);
export const times = (count, make, joiner = "") =>
  Array.from({ length: count }, (_, index) => make(index)).join(joiner);

/** Every text and code value in a tree, without white space. */
export function written(node) {
  return node.children
    ? node.children.map(written).join("")
    : (node.value ?? "").replace(/\s/g, "");
}

/** Whether all of `wanted` is in `text`, in order. */
export function holdsInOrder(text, wanted) {
  let at = 0;
  for (const character of wanted) {
    at = text.indexOf(character, at) + 1;
    if (at === 0) return false;
  }
  return true;
}

const word = fc.constantFrom(
  ...[
    "the",
    "quick",
    "Überraschung",
    "a<b",
    "R&D",
    "snake_case",
    "漢字かな",
    "👩‍👩‍👧",
    "🇳🇿",
    "e\u0301",
  ],
  ...["**bold words here**", "*soft*", "`a + b`", "[the docs](https://example.org/a)", "~~old~~"],
);
const line = (maxLength) =>
  fc.array(word, { minLength: 1, maxLength, size: "max" }).map((words) => words.join(" "));
const lines = fc.array(line(8), { minLength: 1, maxLength: 25, size: "max" });

/** An answer such as a model writes. */
export const answer = fc
  .array(
    fc.oneof(
      line(150),
      line(4).map((text) => `## ${text}`),
      lines.map((all) => all.map((text, index) => `${index + 1}. ${text}`).join("\n")),
      lines.map((all) => all.map((text, index) => `${index % 3 ? "  " : ""}- ${text}`).join("\n")),
      lines.map((all) => all.map((text) => `> ${text}`).join("\n")),
      lines.map((all) => `\`\`\`js\n${all.join("\n  ")}\n\`\`\``),
      lines.map(
        (all) => `| a | b |\n|---|---|\n${all.map((text) => `| x | ${text} |`).join("\n")}`,
      ),
    ),
    { minLength: 1, maxLength: 5 },
  )
  .map((blocks) => blocks.join("\n\nNext:\n\n"));

/** Marks in any order. */
export const noise = fc
  .array(
    fc.constantFrom(
      ...[
        "*",
        "**",
        "_",
        "`",
        "```",
        "~~",
        "[",
        "]",
        "](",
        ")",
        "![",
        "<",
        ">",
        "|",
        "\\",
        "&amp;",
      ],
      ...[
        "\n",
        "\n",
        "\n\n",
        "\r\n",
        " ",
        " ",
        "    ",
        "\t",
        "- ",
        "1. ",
        "> ",
        "# ",
        "---",
        "|-|",
      ],
      ...["word", "two words ", "😀", "[a]: b", "[a]", "[^1]", "[^1]: ", "http://example.org"],
    ),
    { maxLength: 120, size: "max" },
  )
  .map((parts) => parts.join(""));

/** Cuts text into deltas of the given lengths, taken in turn. */
export function deltasOf(text, lengths) {
  const deltas = [];
  for (let at = 0; at < text.length; at += deltas.at(-1).length) {
    deltas.push(text.slice(at, at + lengths[deltas.length % lengths.length]));
  }
  return deltas;
}

export const deltaLengths = (min, max) => fc.array(fc.integer({ min, max }), { minLength: 1 });
