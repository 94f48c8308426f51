import { parseMarkdown, toPlainText } from "@forkline/sdk";
import spec from "commonmark-spec";
import fc from "fast-check";
import { expect, test } from "vitest";

const show = (markdown) => toPlainText(parseMarkdown(markdown));
const typesIn = (node) => [node.type, ...(node.children ?? []).flatMap(typesIn)];

test.each([
  "snake_case_name",
  "2 * 3 * 4",
  "2*3*4",
  "a bare [",
  "<b>not bold</b>",
  "<std::vector>",
  "<https://example.org/a>",
  "www.example.org",
  "about ~5 to ~7",
  "[unused]: https://example.org",
  "A claim.[^1]\n\n[^1]: Its source.",
])("%j is shown as written", (text) => {
  expect(show(text)).toBe(text);
});

test("an address in angle brackets keeps them, and is bold where asked", () => {
  const tree = parseMarkdown("**Ann <ann@example.org>**");
  expect(tree.children[0].children.map((node) => node.type)).toEqual(["strong"]);
  expect(toPlainText(tree)).toBe("Ann <ann@example.org>");
});

test("the closing angle bracket is no part of an address", () => {
  const [, link] = parseMarkdown("<https://example.org/a>").children[0].children;
  expect(link.url).toBe("https://example.org/a");
});

test("references become links and images, and a second definition is shown", () => {
  expect(show("[one][a] ![two][A]\n\n[a]: /first\n[a]: /second")).toBe(
    "one (/first) two (/first)\n\n[a]: /second",
  );
});

test("a link keeps an address that merely ends in its label", () => {
  expect(show("[docs](https://example.org/docs)")).toBe("docs (https://example.org/docs)");
});

test("no CommonMark example leaves a node that a renderer would have to resolve", () => {
  const types = new Set(spec.tests.flatMap(({ markdown }) => typesIn(parseMarkdown(markdown))));
  expect([...types].filter((type) => /html|definition|reference/i.test(type))).toEqual([]);
});

test("one line parses the same with and without a line ending", () => {
  const part = fc.oneof(fc.string({ maxLength: 2 }), fc.constantFrom("www.a.org", "é", " ", "b"));
  fc.assert(
    fc.property(fc.array(part), (parts) => {
      const line = `A${parts.join("")}.`;
      expect(parseMarkdown(line).children).toEqual(parseMarkdown(`${line}\n`).children);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("lists keep their marks and tables their columns", () => {
  expect(show("3. a\n   - [x] b\n4. c")).toBe("3. a\n   ☑ b\n4. c");
  expect(show("|a|b|c|\n|-|-:|-|\n|one|22|x|")).toBe("a   |  b | c\n----|----|--\none | 22 | x");
});

test("a text parses the same whether or not a paragraph ahead of it uses every extension", () => {
  const everything = "a@b.org www.example.org [^y] ~~a~~ a|b [x] &amp;\n\n---\n\n";
  const shape = (blocks) =>
    JSON.stringify(blocks, (key, value) => (key === "position" ? undefined : value));
  const marks = `a b www. WWW. http :// . org @ \\ &#64; ~ ~~ | - : [ ] ( ) ^ x * _ 中`.split(" ");
  const pieces = [...marks, " ", "\n", "\n\n", "- ", "[ ] ", "[\n] ", "a\n:-\n", "[^x]: "];
  const check = (text) =>
    expect(shape(parseMarkdown(text).children)).toBe(
      shape(parseMarkdown(everything + text).children.slice(2)),
    );
  for (const { markdown } of spec.tests) check(markdown);
  const text = fc.array(fc.constantFrom(...pieces), { size: "large", maxLength: 20 });
  fc.assert(
    fc.property(text, (all) => void check(all.join(""))),
    { seed: 20, numRuns: 500 },
  );
});
