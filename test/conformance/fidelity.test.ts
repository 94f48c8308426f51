// What each bundled renderer makes of text that Markdown could damage.
import { parseMarkdown, toPlainText } from "@forkline/sdk";
import { describe, expect, test } from "vitest";
import {
  BLOCK_FORMULAS,
  CJK_EMPHASIS,
  FORMULAS,
  LITERAL,
} from "../../packages/sdk/test/samples.ts";
import { render as discord } from "../../plugins/discord/src/render.ts";
import { render as irc } from "../../plugins/irc/src/render.ts";
import { render as matrix } from "../../plugins/matrix/src/render.ts";
import { render as slack } from "../../plugins/slack/src/render.ts";
import { render as telegram } from "../../plugins/telegram/src/render.ts";
import { render as webchat } from "../../plugins/webchat/src/render.ts";

const asIs = (text) => text;
const unescaped = (text) => text.replace(/\\([!-/:-@[-`{-~])/g, "$1");

/** Each renderer, and how its platform reads text that has no markup. */
describe.each([
  ["telegram", telegram, asIs],
  ["irc", irc, asIs],
  ["matrix", matrix, asIs],
  ["discord", discord, unescaped],
  ["slack", slack, unescaped],
  ["webchat", webchat, (text) => toPlainText(parseMarkdown(text))],
])("%s", (_, render, read) => {
  const sent = (markdown) => render(parseMarkdown(markdown)).text;

  test("shows names, paths and prices as written", () => {
    expect(LITERAL.map((text) => read(sent(text)))).toEqual(LITERAL);
  });

  test("sends formulas whole", () => {
    for (const formula of [...FORMULAS, ...BLOCK_FORMULAS])
      expect(sent(formula)).toContain(formula);
  });
});

test.each([
  [
    "telegram",
    telegram,
    { text: "提示：明天会下雨", extra: { entities: [{ type: "bold", offset: 0, length: 3 }] } },
  ],
  ["irc", irc, { text: "\x02提示：\x02明天会下雨" }],
  ["matrix", matrix, { extra: "<strong>提示：</strong>明天会下雨" }],
  ["discord", discord, { text: "**提示：**明天会下雨" }],
])("%s makes text bold beside CJK punctuation", (_, render, expected) => {
  expect(render(parseMarkdown("**提示：**明天会下雨"))).toMatchObject(expected);
});

test.each(CJK_EMPHASIS)("the web app and Slack get the emphasis in %j", (source, type) => {
  for (const render of [webchat, slack]) {
    const tree = parseMarkdown(render(parseMarkdown(source)).text);
    expect(tree.children[0].children.map((node) => node.type)).toContain(type);
    expect(toPlainText(tree)).toBe(source.replace(/[*~]/g, ""));
  }
});
