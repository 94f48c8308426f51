import { parseMarkdown } from "@forkline/sdk";
import { tests as examples } from "commonmark-spec";
import fc from "fast-check";
import { expect, test } from "vitest";
import plugin from "../src/index.ts";
import { part, rendered, setUp } from "./harness.ts";

const FENCE = "```";

const wordsOf = (node) =>
  node.children?.flatMap(wordsOf) ?? (node.value ?? node.alt)?.match(/\p{L}+/gu) ?? [];

test.each([
  ["**Ann <ann@example.org>**", "**Ann \\<ann@example.org>**"],
  ["snake_case_name", "snake\\_case\\_name"],
  ["2 * 3 * 4", "2 \\* 3 \\* 4"],
  ["a bare [", "a bare \\["],
  ["a || b || c, ~5", "a \\|\\| b \\|\\| c, \\~5"],
  ["-# small\n1\\. one\n\\> two", "\\-# small\n1\\. one\n\\> two"],
  ["__bold__ _it_ ~~no~~", "**bold** *it* ~~no~~"],
  ["**a __b__ c**", "**a b c**"],
  ["# One\n#### Four **b**", "# One\n\n**Four b**"],
  ["> a\n>> b", "> a\n> \n> b"],
  ["- a\n  1. b\n- [x] c", "- a\n  1. b\n☑ c"],
  ["1. Run:\n   ```sh\n   ls\n   ```", "1. Run:\n```sh\nls\n```"],
  ["`a_b` ``c`d``", "`a_b` `` c`d ``"],
  ["**https://example.org/a_b**", "**<https://example.org/a_b>**"],
  ["[the *docs*](https://example.org)", "[the *docs*](<https://example.org>)"],
  ["[max_tokens | API](https://a.test)", "max\\_tokens \\| API (<https://a.test>)"],
  ["[https://a.test](https://b.test)", "https://a.test (<https://b.test>)"],
  ["[file](./a_b.md)", "file (./a\\_b.md)"],
  ["[a][1]\n\n[1]: https://a.test", "[a](<https://a.test>)"],
  ["```js\nif (a < b) {", "```js\nif (a < b) {\n```"],
  ["````md\n```\n````", "```md\n`\u200b`\u200b`\n```"],
  ["#\n\n>", ""],
])("%j is written as %j", (markdown, text) => {
  expect(rendered(markdown).text).toBe(text);
});

test("a table is aligned in a monospace block", () => {
  const { text } = rendered("| Name | Qty | Note |\n|-|-:|-|\n| Tea | 12 | **hot** |");
  expect(text.split("\n")).toEqual([
    FENCE,
    "Name | Qty | Note",
    "-----|-----|-----",
    "Tea  |  12 | hot",
    FENCE,
  ]);
});

test("any literal text comes back when its escapes are removed, and has no live markup", () => {
  const value = fc.string({ unit: fc.constantFrom(..."\\*_~|`[]<>#-.1a \n") });
  const property = fc.property(value, (value) => {
    const children = [{ type: "paragraph", children: [{ type: "text", value }] }];
    const { text } = plugin.render({ type: "root", children });
    expect(text.replace(/\\([^\w\s]|_)/g, "$1")).toBe(value.trim());
    expect(text.replace(/\\./g, "x")).not.toMatch(/[*_~|`[<]|^ *([#>]|-[ #]|\d+\. )/m);
  });
  fc.assert(property, { seed: 7, numRuns: 1000 });
});

test("every CommonMark example is accepted, with its words kept and its fences closed", async () => {
  const { discord, channel, dm } = await setUp();
  expect(examples).toHaveLength(652);
  let sent = 0;
  for (const example of examples) {
    const markdown = example.markdown.replaceAll("→", "\t");
    const outbound = part(dm, markdown);
    const { text } = outbound.content;
    for (const word of wordsOf(parseMarkdown(markdown))) expect(text, markdown).toContain(word);
    expect(text.split(FENCE).length % 2, markdown).toBe(1);
    if (!text) continue;
    await channel.send(outbound);
    sent++;
  }
  expect([discord.messages().length, discord.refused]).toEqual([sent, []]);
});
