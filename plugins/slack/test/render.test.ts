import { type Markdown, parseMarkdown, toPlainText } from "@forkline/sdk";
import spec from "commonmark-spec";
import fc from "fast-check";
import { expect, test } from "vitest";
import plugin from "../src/index.ts";
import { render } from "../src/render.ts";
import { readContent } from "./emulator/content.ts";
import { part, setUp } from "./harness.ts";

const rendered = (markdown: string) => render(parseMarkdown(markdown));
const shown = (markdown: string) => toPlainText(parseMarkdown(markdown));
const examples: { markdown: string; number: number }[] = spec.tests;

test("every CommonMark example can be sent and edited", async () => {
  const { slack, channel, dm } = await setUp();
  const empty: string[] = [];
  for (const { markdown } of examples) {
    const one = part(dm, markdown.replaceAll("→", "\t"));
    if (one.content.text) await channel.edit(await channel.send(one), one);
    else empty.push(markdown);
  }
  expect(examples).toHaveLength(652);
  expect(slack.refused).toEqual([]);
  expect(slack.messages()).toHaveLength(652 - empty.length);
  expect(empty.filter((markdown) => shown(markdown).trim())).toEqual([]);
});

test("every CommonMark example keeps its words and signs", () => {
  // Images, and links with no label, gain words: their description or their address.
  const words = (node: Markdown.Nodes): string => {
    if ("children" in node) return node.children.map(words).join("");
    return ("value" in node ? node.value : "").replace(/\s/g, "");
  };
  const changed = examples
    .filter(({ markdown }) => !/!\[|\[\]\(/.test(markdown))
    .filter(({ markdown }) => {
      return words(parseMarkdown(rendered(markdown).text)) !== words(parseMarkdown(markdown));
    });
  expect(changed.map(({ markdown }) => [markdown, rendered(markdown).text])).toEqual([]);
});

test.each([
  "snake_case_name",
  "2 * 3 * 4",
  "a bare [",
  "<ann@example.org>",
  "<b>a & b</b>",
  "C:\\<x>",
])("%s shows as written", (text) => {
  const escaped = text.replace("\\", "\\\\");
  expect(shown(rendered(escaped).text)).toBe(text);
  expect(rendered(escaped).text).not.toMatch(/[<>]/);
});

test.each([
  ["**Ann <ann@example.org>**", "**Ann &lt;[ann@example.org](mailto:ann@example.org)&gt;**"],
  ["```ts\nif (a < b && c > d) {", "```ts\nif (a < b && c > d) {\n```"],
  ["    indented", "```\nindented\n```"],
  ["a|b|c\n-|-|-\n1|2|3", "| a | b | c |\n| - | - | - |\n| 1 | 2 | 3 |"],
  ["> quoted", "> quoted"],
  ["![a cat](https://example.org/c.png)", "[a cat](https://example.org/c.png)"],
  ["[site][1]\n\n[1]: https://example.org", "[site](https://example.org)"],
  ["[q](<https://example.org/a (b)?x=1&y=2>)", "[q](https://example.org/a%20%28b%29?x=1&y=2)"],
  ["one  \ntwo", "one\ntwo"],
  ["[![build](b.svg)](https://example.org)", "[build](https://example.org)"],
])("%j becomes %j", (markdown, text) => {
  expect(rendered(markdown).text).toBe(text);
});

test.each([
  "@everyone <!channel> <@U123> <!subteam^S1|@ops>",
  "\\<!here> &lt;@U123&gt; `<@U123>`",
  "[a](<!channel|a b>) [<@U1>](https://example.org '<!here>') ![<@U1>](x)",
  "```<!channel>\n<@U123>\n```",
  "|<@U1>|\n|-|\n|`a|<!here>`|",
])("%j pings nobody: sent, edited or as plain text", async (markdown) => {
  const { slack, channel, dm } = await setUp();
  const plain = part(dm, "", { content: { text: markdown } });
  const id = await channel.send(part(dm, markdown));
  await channel.edit(id, part(dm, `Again:\n\n${markdown}`));
  await channel.edit(id, plain);
  await channel.send(plain);
  expect(slack.messages().map((message) => message.pinged)).toEqual([false, false]);
});

test("the emulator does notice a mention that is not escaped", async () => {
  const { slack, channel, dm } = await setUp();
  await channel.send(part(dm, "", { content: { text: "\\<!here>", extra: { plain: "x" } } }));
  expect(slack.messages()[0]?.pinged).toBe(true);
});

test("no mix of markup lets a mention out", () => {
  const marks = [
    "<@U1>",
    "<!here>",
    "<",
    "@U1>",
    "&lt;",
    "\\",
    "`",
    "```",
    "\n",
    "\n\n",
    "|",
    "|-|",
  ];
  const unit = fc.constantFrom(
    ...marks,
    "*",
    "_",
    "~~",
    "[",
    "](",
    ")",
    "!",
    "> ",
    "- ",
    "# ",
    " ",
    "a",
  );
  const property = fc.property(fc.string({ unit, maxLength: 25, size: "max" }), (markdown) => {
    const { text } = rendered(markdown);
    if (!text) return;
    expect(readContent({ blocks: JSON.stringify([{ type: "markdown", text }]) }).pinged).toBe(
      false,
    );
  });
  fc.assert(property, { seed: 3, numRuns: 2000 });
});

test.each([
  ["letters", (n: number) => "a".repeat(n)],
  ["emoji", (n: number) => "😀".repeat(n)],
  ["entities", (n: number) => "<".repeat(n)],
  ["code", (n: number) => `\`\`\`\n${'&"'.repeat(n)}\n\`\`\``],
])("the largest part of %s is posted and updated whole", async (_, make) => {
  const { slack, channel, dm } = await setUp();
  let fits = 1;
  for (let step = 4096; step >= 1; step /= 2) {
    if ((rendered(make(fits + step)).size ?? 0) <= plugin.limits.textLength) fits += step;
  }
  const largest = part(dm, make(fits));
  await channel.edit(await channel.send(largest), largest);
  expect(slack.messages()[0]?.text).toBe(largest.content.text);
  expect(Buffer.byteLength(slack.calls.at(-1)?.params.text ?? "")).toBeGreaterThan(3980);
});

test("plain text of full length and many bytes can be edited", async () => {
  const { slack, channel, dm } = await setUp();
  const text = "語<".repeat(plugin.limits.textLength / 2);
  const plain = part(dm, "", { content: { text } });
  await channel.edit(await channel.send(plain), plain);
  expect(slack.messages()[0]?.revisions).toEqual([text, text]);
});

const paragraph = (...children) => ({ type: "root", children: [{ type: "paragraph", children }] });
const text = (value) => ({ type: "text", value });
const bold = (...children) => ({ type: "strong", children });

test.each([
  [[text("Your code:\n\nABCD")], "Your code:\n\nABCD"],
  [[text("a\n\n\n- b")], "a\n\n\n\\- b"],
  [[text("a\n    b")], "a\n\u00a0\u00a0\u00a0\u00a0b"],
  [[bold(text("提示：")), text("明天")], "**提示**：明天"],
  [[text("他说"), bold(text("「好」")), text("吧")], "他说「**好**」吧"],
  [[text("a"), bold(text(" b ")), text("c")], "a **b** c"],
  [[bold({ type: "inlineCode", value: "x" }), text("です")], "**`x`\u200b**です"],
  [[{ type: "inlineCode", value: "&#xA;" }, text(" &#xA;")], "`&#xA;` &amp;#xA;"],
])("%j is written without numeric references", (children, expected) => {
  expect(render(paragraph(...children)).text).toBe(expected);
});

test("no text, marked or not, gains a numeric reference or loses a character", () => {
  const unit = fc.constantFrom("\n", "\r\n", " ", "\t", "a", "語", "。", "!", "😀", "- ", "# ");
  const words = fc.string({ unit, minLength: 1, maxLength: 5 }).map(text);
  const marked = fc.record({
    type: fc.constantFrom("strong", "emphasis", "delete"),
    children: fc.tuple(words),
  });
  const block = fc.constantFrom({ type: "paragraph" }, { type: "heading", depth: 2 });
  const property = fc.property(block, words, marked, words, (block, ...children) => {
    const tree = { type: "root", children: [{ ...block, children }] };
    const before = structuredClone(tree);
    const written = render(tree).text;
    expect(written).not.toContain("&#");
    expect(written.replace(/[\s*_~\\#]/g, "")).toBe(toPlainText(tree).replace(/[\s#]/g, ""));
    expect(tree).toEqual(before);
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});

test.each([
  ["headed sections", "## Title\n\nText\n\n"],
  ["rules", "Text\n\n---\n\n"],
  ["tables", "| a |\n| - |\n| 1 |\n\n"],
  ["headings", "# Title\n\n"],
])("a part of %s that fits the limit is taken by Slack, with buttons", async (_, unit) => {
  const { slack, channel, dm } = await setUp();
  let count = 1;
  while (rendered(unit.repeat(count + 1)).size <= plugin.limits.textLength) count++;
  await channel.send(part(dm, unit.repeat(count), { buttons: [{ label: "A", value: "a" }] }));
  expect(count).toBeGreaterThanOrEqual(24);
  expect(slack.refused).toEqual([]);
});
