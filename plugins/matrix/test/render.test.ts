import { parseMarkdown } from "@forkline/sdk";
import { expect, test } from "vitest";
import { render } from "../src/render.ts";

const rendered = (markdown) => render(parseMarkdown(markdown));

test.each([
  ["**a** *b* ~~c~~ `<d>`", "<strong>a</strong> <em>b</em> <del>c</del> <code>&lt;d&gt;</code>"],
  ["# Title\n\none\ntwo", "<h1>Title</h1><p>one<br>two</p>"],
  ["> quoted", "<blockquote><p>quoted</p></blockquote>"],
  ["3. a\n   - [x] b", '<ol start="3"><li>a<ul><li>☑ b</li></ul></li></ol>'],
  ['```j"s\na\n<b>\n```', '<pre><code class="language-j&quot;s">a\n&lt;b&gt;</code></pre>'],
  [
    "| a |\n|---|\n| b |",
    "<table><thead><tr><th>a</th></tr></thead><tbody><tr><td>b</td></tr></tbody></table>",
  ],
  ['[a](<https://x.org/?a="b"&c>)', '<a href="https://x.org/?a=&quot;b&quot;&amp;c">a</a>'],
  ["![cat](https://x.org/c.png)", '<a href="https://x.org/c.png">cat</a>'],
  ["*a* [b](javascript:c)", "<em>a</em> b (javascript:c)"],
  ["*a* <mx-reply><img src=x>", "<em>a</em> &lt;mx-reply&gt;&lt;img src=x&gt;"],
])("%j becomes HTML", (markdown, html) => {
  expect(rendered(markdown).extra).toBe(html);
});

test("text without markup has no HTML", () => {
  expect(rendered("a < b\nand c")).toEqual({ text: "a < b\nand c", size: 12 });
});

test("the size counts the bytes of both forms as JSON", () => {
  expect(rendered('*語"*').size).toBe(5 + "<em>&quot;</em>".length + 3);
});
