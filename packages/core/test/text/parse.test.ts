import { parseMarkdown } from "@forkline/sdk";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runAtOnce } from "../../src/support/steps.ts";
import { GrowingTree, parse } from "../../src/text/parse.ts";
import { answer, deltaLengths, deltasOf, times } from "./formats.ts";

const shape = (blocks) =>
  JSON.parse(JSON.stringify(blocks, (key, value) => (key === "position" ? undefined : value)));

test("a tree that grows bit by bit is the tree of the whole text", () => {
  fc.assert(
    fc.property(answer, deltaLengths(10, 200), (source, lengths) => {
      const tree = new GrowingTree();
      const last = deltasOf(source, lengths)
        .map((delta) => runAtOnce(tree.grow(delta)))
        .at(-1);
      expect(shape(last)).toEqual(shape(parseMarkdown(source).children));
    }),
    { seed: 6, numRuns: 40 },
  );
});

test.each([
  ["paragraph", "Some **bold** words, a [1] and `code`. ".repeat(500)],
  ["list", times(900, (n) => `${n + 1}. an item\n`)],
  ["quote", "> A paragraph\n> of two lines.\n>\n".repeat(400)],
  ["table", `|a|b|\n|-|-|\n${"| one | two |\n".repeat(600)}`],
  ["code block", `\`\`\`js\n${"let a = 1;\n\n".repeat(900)}`],
])("only the end of one huge %s is parsed again", (_, source) => {
  const tree = new GrowingTree();
  for (const delta of deltasOf(source, [333])) {
    runAtOnce(tree.grow(delta));
    expect(tree.open.length).toBeLessThan(800);
  }
  expect(shape(runAtOnce(parse(source)).children)).toEqual(shape(parseMarkdown(source).children));
});

test("a reference finds its definition at the far end of a long text", () => {
  const tree = runAtOnce(parse(`[a]\n\n${"words\n\n".repeat(1500)}[a]: https://example.org`));
  expect(tree.children[0].children[0]).toMatchObject({ type: "link", url: "https://example.org" });
});

test("a line that skips the parser gives the tree that the parser would", () => {
  const words = `a Z 7 é 中 www WWW http mailto org , . : ; ! ? ' ’ " ( ) -`.split(" ");
  const line = fc.array(fc.constantFrom(...words, " ", "  "), { size: "large", maxLength: 12 });
  fc.assert(
    fc.property(line, (pieces) => {
      const source = pieces.join("");
      expect(shape(runAtOnce(parse(source)))).toEqual(shape(parseMarkdown(source)));
    }),
    { seed: 20, numRuns: 2000 },
  );
});
