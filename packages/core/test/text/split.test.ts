import { parseMarkdown, toPlainText } from "@forkline/sdk";
import spec from "commonmark-spec";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MAX_NESTING } from "../../src/text/parse-limits.ts";
import * as formats from "./formats.ts";
import { splitLiteral, splitMarkdown } from "./formats.ts";

const { answer, bytes, FORMATS, holdsInOrder, markdown, noise, plain } = formats;
const { size, texts, times, written } = formats;

function expectSound(source, format) {
  const pieces = splitMarkdown(source, format);
  for (const piece of pieces) {
    expect(size(piece), source).toBeLessThanOrEqual(format.limit);
    expect(piece.content.text.trim(), source).not.toBe("");
    expect(piece.plain.isWellFormed(), source).toBe(true);
  }
  const shown = pieces.map((piece) => piece.plain).join("");
  expect(holdsInOrder(shown, written(parseMarkdown(source))), source).toBe(true);
  expect(pieces.length > 0, source).toBe(source.trim() !== "");
}

describe.each(Object.entries(FORMATS))("with the %s renderer", (_, format) => {
  test("the parts of an answer fit and lose no text", () => {
    const limit = fc.integer({ min: 200, max: 900 });
    fc.assert(
      fc.property(answer, limit, (source, most) => expectSound(source, format(most))),
      { seed: 3, numRuns: 25 },
    );
  });

  test("so do the parts of any jumble of marks", () => {
    fc.assert(
      fc.property(noise, (source) => expectSound(source, format(50))),
      { seed: 4, numRuns: 150 },
    );
  });

  test("so do the parts of every CommonMark example", () => {
    expect(spec.tests).toHaveLength(652);
    for (const example of spec.tests)
      expectSound(example.markdown.replaceAll("→", "\t"), format(24));
  });

  test("no grapheme is broken", () => {
    const grapheme = fc.constantFrom("👩‍👩‍👧", "🇳🇿", "e\u0301", "👍🏽", "한", "x");
    const count = (text) => [...new Intl.Segmenter().segment(text)].length;
    fc.assert(
      fc.property(fc.array(grapheme, { minLength: 60 }), (all) => {
        const parts = splitMarkdown(all.join(""), format(45)).map((piece) => piece.plain);
        expect(parts.join("")).toBe(all.join(""));
        expect(parts.reduce((sum, part) => sum + count(part), 0)).toBe(all.length);
      }),
      { seed: 5, numRuns: 20 },
    );
  });
});

test.each([
  ["between blocks", "one two three\n\nfour\nfive six", ["one two three", "four\nfive six"]],
  ["else between lines", "one two three\nfour five six", ["one two three", "four five six"]],
  ["else between words", "one two three four five six", ["one two three four", "five six"]],
  [
    "ahead of a heading",
    "one two three\n\n# A\n\nfour five",
    ["one two three", "# A\n\nfour five"],
  ],
  ["inside emphasis", "**one two three four five**", ["**one two three**", "**four five**"]],
  ["inside a link", "[one two three four five](u)", ["[one two three](u)", "[four five](u)"]],
  ["inside quotes", "> > one two three four five", ["> > one two three", "> > four five"]],
  ["inside a list", "7. one two\n8. three\n9. four", ["7. one two\n8. three", "9. four"]],
  ["inside an item", "1. one two three four\n2. five", ["1. one two three", "four\n\n2. five"]],
])("a cut falls %s", (_, source, parts) => {
  expect(texts(splitMarkdown(source, markdown(20)))).toEqual(parts);
});

test("a code block full of <, > and & is cut between lines into as few closed fences as fit", () => {
  const lines = Array.from({ length: 200 }, (_, n) => `  if (a < ${100 + n} && b > c) f(&d);`);
  const escaped = (tree) => markdown(0).render(tree).text.replace(/[<>&]/g, "&xx;");
  const format = { limit: 2000, render: (tree) => ({ text: escaped(tree) }) };
  const pieces = splitMarkdown(`\`\`\`c\n${lines.join("\n")}\n\`\`\``, format);
  for (const text of texts(pieces)) expect(text).toMatch(/^```c\n[^`]+\n```$/);
  expect(pieces.flatMap((piece) => piece.plain.split("\n"))).toEqual(lines);
  const linesInAPart = Math.floor((2000 - "```c\n```".length) / (lines[0].length + 5 * 3 + 1));
  expect(pieces).toHaveLength(Math.ceil(200 / linesInAPart));
});

test("every part of a table has the header, and each row is in one part", () => {
  const source = `| name | n |\n|-|-|\n${times(60, (n) => `| row | ${n} |`, "\n")}`;
  const tables = texts(splitMarkdown(source, plain(120))).map((text) => text.split("\n"));
  expect(tables.length).toBeGreaterThan(4);
  for (const [header] of tables) expect(header).toBe("name | n");
  expect(tables.flatMap((rows) => rows.slice(2)).join()).toBe(times(60, (n) => `row  | ${n}`, ","));
});

test("a short opening shares its part with the long block after it", () => {
  const pieces = splitMarkdown(`Here:\n\n${"word ".repeat(1000)}`, plain(2000));
  expect(pieces).toHaveLength(3);
  expect(size(pieces[0])).toBeGreaterThan(1990);
});

test("a link whose address is too long becomes text, and the rest keeps its markup", () => {
  const url = `https://example.org/${"a".repeat(500)}`;
  const pieces = splitMarkdown(`**See** [this](${url})`, markdown(350));
  expect(pieces[0].content.text).toMatch(/^\*\*See\*\* this/);
  expect(pieces.map((piece) => piece.plain).join("")).toBe(`See this (${url})`);
});

test("a grapheme larger than the limit is cut at code points", () => {
  const source = `👩${"\u200d👩".repeat(200)}`;
  expectSound(source, bytes(350));
  expect(texts(splitMarkdown(source, bytes(350))).join("")).toBe(source);
});

test.each(["#", "```\n```", "*", "[]()", ">"])(
  "%j would show nothing, so it is literal",
  (text) => {
    expect(texts(splitMarkdown(text, plain(100)))).toEqual([text]);
  },
);

test("literal text is not parsed, and keeps its indents", () => {
  const pieces = splitLiteral("# **one** two\n    - three four", plain(20));
  expect(texts(pieces)).toEqual(["# **one** two", "    - three four"]);
  expect(splitLiteral(" \n", plain(20))).toEqual([]);
});

test("a renderer that throws gets literal text, and one that always throws is left out", () => {
  const fussy = (tree) => {
    if (tree.children[0].type !== "paragraph") throw new Error("no headings");
    return { text: toPlainText(tree).toUpperCase() };
  };
  expect(texts(splitMarkdown("# hi", { limit: 50, render: fussy }))).toEqual(["# HI"]);
  const broken = () => JSON.parse("{");
  expect(texts(splitMarkdown("# hi", { limit: 50, render: broken }))).toEqual(["# hi"]);
});

test("text is parsed up to the nesting limit, and literal past it", () => {
  const nested = (depth) => `${"> ".repeat(depth)}\\#`;
  expect(splitMarkdown(nested(MAX_NESTING), plain(999))[0].plain).toMatch(/> #$/);
  expect(splitMarkdown(nested(MAX_NESTING + 1), plain(999))[0].plain).toMatch(/> \\#$/);
});

test.each([
  ["[", "[".repeat(100_000)],
  ["]", "]".repeat(100_000)],
  ["*", `${"*".repeat(50_000)}a${"*".repeat(50_000)}`],
  [">", ">".repeat(100_000)],
  ["escaped backticks", "\\``".repeat(33_000)],
  ["tiny headings", "a\n=\n".repeat(25_000)],
  ["cells", `|a|\n|-|\n${"|".repeat(100_000)}`],
  ["list marks", `${"- ".repeat(50_000)}a`],
  ["indents", times(300, (n) => `${"  ".repeat(n)}- a\n`)],
  ["unmarked lines in a quote", `> ${"a\n".repeat(50_000)}`],
])("a flood of %s is shown as written", (_, source) => {
  const shown = texts(splitMarkdown(source, plain(2000))).join("");
  expect(shown.replace(/\s/g, "")).toBe(source.replace(/\s/g, ""));
});

test("marks inside code do not make an answer literal", () => {
  const source = `**Data:**\n\n\`\`\`\n${"[[1],[2]],".repeat(1000)}\n\`\`\``;
  expect(splitMarkdown(source, plain(2000))[0].plain).toMatch(/^Data:/);
});

test("a gap of very many empty lines is shortened, and the text around it keeps its markup", () => {
  const pieces = splitMarkdown(`**one**${"\n".repeat(200_000)}**two**`, plain(2000));
  expect(texts(pieces)).toEqual(["one\n\ntwo"]);
  const code = (lines) => splitMarkdown(`\`\`\`\na\n${"\n".repeat(lines)}b\n\`\`\``, plain(2000));
  expect(texts(code(49))).toEqual([`a\n${"\n".repeat(49)}b`]);
  expect(texts(code(500))).toEqual([`a\n${"\n".repeat(50)}b`]);
});
