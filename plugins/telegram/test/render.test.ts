import { createRequire } from "node:module";
import { parseMarkdown } from "@forkline/sdk";
import fc from "fast-check";
import { expect, test } from "vitest";
import { entitiesOf } from "../src/entities.ts";
import { render } from "../src/render.ts";
import { checkText, pings } from "./emulator/rules.ts";
import { part, start } from "./harness.ts";

/** The text, then each entity as its type and the words that it covers. */
function shown(markdown: string) {
  const content = render(parseMarkdown(markdown));
  const marks = entitiesOf(content).map(
    ({ type, offset, length }) => `${type}: ${content.text.slice(offset, offset + length)}`,
  );
  return [content.text, ...marks];
}

test.each([
  ["**Ann <ann@example.org>**", ["Ann <ann@example.org>", "bold: Ann <ann@example.org>"]],
  ["snake_case_name", ["snake_case_name"]],
  ["2 * 3 * 4", ["2 * 3 * 4"]],
  ["a [ b", ["a [ b"]],
  ["<b>a</b> & b", ["<b>a</b> & b"]],
  ["😀 *a* ~~b~~", ["😀 a b", "italic: a", "strikethrough: b"]],
  ["# A **title**\ntext", ["A title\n\ntext", "bold: A title"]],
  ["**a `b` c**", ["a b c", "bold: a ", "code: b", "bold:  c"]],
  ["> a\n>> b", ["a\n\nb", "blockquote: a\n\nb"]],
  ["1. a\n   - **b**\n2. c\n\nd", ["1. a\n   • b\n2. c\n\nd", "bold: b"]],
  ["- a\n  ```\n  x\n    y\n  ```", ["• a\nx\n  y", "pre: x\n  y"]],
  ["[`a`](https://example.org)", ["a", "text_link: a"]],
  ["[a][1]\n\n[1]: https://example.org", ["a", "text_link: a"]],
  ["[1]: https://example.org", ["[1]: https://example.org"]],
  ["[a](./b.md) [c](http://localhost)", ["a (./b.md) c (http://localhost)"]],
  [
    "![](https://example.org/a.png)",
    ["https://example.org/a.png", "text_link: https://example.org/a.png"],
  ],
  ["ask **@ann now**", ["ask @ann now", "code: @ann", "bold:  now"]],
  ["See youtube.com/@name.", ["See youtube.com/@name.", "text_link: youtube.com/@name"]],
  [
    "**见medium.com/@ann/a-post。**",
    [
      "见medium.com/@ann/a-post。",
      "bold: 见medium.com/@ann/a-post。",
      "text_link: medium.com/@ann/a-post",
    ],
  ],
  [
    "`youtube.com/@name` or/@ann",
    ["youtube.com/@name or/@ann", "code: youtube.com/@name", "code: @ann"],
  ],
  ["#\n\n&#8203;", [""]],
])("%j is shown as meant", (markdown, expected) => {
  expect(shown(markdown)).toEqual(expected);
});

test("a three-column table is aligned monospace", () => {
  const table = "Name | Qty | Note\n-----|-----|-----\nTea  |  12 | hot";
  expect(shown("|Name|Qty|Note|\n|-|-:|-|\n|Tea|12|hot|")).toEqual([table, `pre: ${table}`]);
});

test("code keeps its language and counts for its own length, whatever is in it", () => {
  const code = "  <a> & <b>\n".repeat(300).trimEnd();
  expect(render(parseMarkdown(`\`\`\`html\n${code}\n\`\`\``))).toEqual({
    text: code,
    size: code.length,
    extra: { entities: [{ type: "pre", language: "html", offset: 0, length: code.length }] },
  });
});

test("more entities than Telegram honours count as too long, so that the host splits", () => {
  expect(render(parseMarkdown("@ann ".repeat(100))).size).toBe(499);
  expect(render(parseMarkdown("@ann ".repeat(101))).size).toBeGreaterThan(4096);
});

test.each([
  "@everyone <!channel> <@U123>",
  "@**ann_smith** and **@ann**_smith",
  "&#64;ann_smith",
  "[Ann](tg://user?id=1001) [Ann](TG://user?id=1001)",
  "[@ann_smith](nowhere) ![@ann_smith](x) [x][@ann_smith]",
  "> # @ann_smith",
])("%j pings nobody, on a send or an edit", async (markdown) => {
  const { telegram, channel, dm } = await start();
  const id = await channel.send(part(dm, markdown));
  await channel.edit?.(id, part(dm, `Again:\n\n${markdown}`));
  expect(telegram.messages()).toMatchObject([{ pinged: false, revisions: { length: 2 } }]);
});

test("the host's plain-text fallback pings nobody, though the bare text would", async () => {
  const { telegram, channel, dm } = await start();
  const text = "ask @ann_smith";
  await channel.send(part(dm, "", { content: { text } }));
  await channel.send(part(dm, "", { content: { text, extra: { entities: [] } } }));
  expect(telegram.messages().map(({ pinged }) => pinged)).toEqual([false, true]);
});

test("every CommonMark example that shows anything is accepted", async () => {
  const { telegram, channel, dm } = await start();
  const { tests } = createRequire(import.meta.url)("commonmark-spec");
  expect(tests).toHaveLength(652);
  const blank = [];
  for (const { markdown, html } of tests) {
    const message = part(dm, markdown.replaceAll("→", "\t"));
    expect(message.content.size).toBe(message.content.text.length);
    if (message.content.text) await channel.send(message);
    else blank.push(html.replace(/<[^>]*>/g, "").trim());
  }
  expect(blank.join("")).toBe("");
  expect(telegram.messages()).toHaveLength(652 - blank.length);
  expect(telegram.messages().filter(({ pinged }) => pinged)).toEqual([]);
});

test("any mix of markup is valid and pings nobody", () => {
  const pieces = [
    ..."** * _ ~~ ` ``` [ ] ![ | @ @ann name 😀 \ud83d &#13; &nbsp; [^1] www.example.org example.org/".split(
      " ",
    ),
    ...[" ", "\n", "\n\n", "\n> ", "\n- ", "\n# ", "\n|-|\n", "\n[name]: ", "\n[^1]: "],
    ...["](https://example.org)", "](tg://user?id=1)"],
  ];
  const mixes = fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: "max" });
  fc.assert(
    fc.property(mixes, (mix) => {
      const content = render(parseMarkdown(mix.join("")));
      fc.pre(content.text !== "");
      checkText(content.text, entitiesOf(content));
      expect(pings(content.text, entitiesOf(content))).toBe(false);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
