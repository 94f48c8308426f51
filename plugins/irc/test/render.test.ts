import fc from "fast-check";
import { expect, test } from "vitest";
import { splitMarkdown } from "../../../packages/core/test/text/formats.ts";
import irc from "../src/index.ts";

const format = { render: irc.render, limit: irc.limits.textLength };
const parts = (markdown) => splitMarkdown(markdown, format).map(({ content }) => content.text);

test.each([
  ["**bold** *it* ~~gone~~ `a_b`", ["\x02bold\x02 \x1dit\x1d \x1egone\x1e a_b"]],
  ["# A **b**\n\ntext", ["\x02A b\x02", "text"]],
  ["**one\ntwo**", ["\x02one\x02", "\x02two\x02"]],
  ["[docs](https://example.org)", ["docs (https://example.org)"]],
  ["1. one\n2. two\n\n- three", ["1. one", "2. two", "• three"]],
  ["> one\n> two", ["> one", "> two"]],
  ["```js\nif (a) {\n\tb();\n\n}\n```", ["if (a) {", "    b();", "}"]],
  ["| a | bcd |\n|---|---|\n| **ef** | g |", ["a | bcd", "\x02ef\x02 | g"]],
])("%j is sent as %j", (markdown, lines) => {
  expect(parts(markdown)).toEqual(lines);
});

test("every part is one line within the byte limit, and no letter is lost", () => {
  const pieces = [
    "語".repeat(70),
    "ж ",
    "🙂".repeat(30),
    "\n",
    "\n\n",
    "\n- ",
    "\n> ",
    "**",
    "\n```\n",
    " | ",
  ];
  const letters = (text) => text.match(/語|ж|🙂/gu)?.join("");
  const property = fc.property(fc.array(fc.constantFrom(...pieces), { size: "medium" }), (all) => {
    const sent = parts(all.join(""));
    for (const text of sent) {
      expect(text).not.toContain("\n");
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(300);
    }
    expect(letters(sent.join(""))).toBe(letters(all.join("")));
  });
  fc.assert(property, { seed: 6, numRuns: 60 });
});
