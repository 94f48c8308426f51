import { expect, test } from "vitest";
import { toEvent } from "../src/inbound.ts";
import { BOT } from "./emulator.ts";
import { start } from "./harness.ts";

const base = { message_id: 7, date: 1, chat: { id: -100, type: "supergroup" }, from: { id: 1001 } };
const read = (fields) => toEvent({ update_id: 1, message: { ...base, ...fields } }, BOT)?.message;
const rich = (...blocks) => read({ rich_message: { blocks } });
const paragraph = (...text) => ({ type: "paragraph", text });

/** A message whose entities are given by the words that they cover. */
const formatted = (text, marks) => ({
  text,
  entities: marks.map(([type, words, rest]) => ({
    type,
    offset: text.indexOf(words),
    length: words.length,
    ...rest,
  })),
});

test.each([
  ["buy milk eggs", [["strikethrough", "milk "]], "buy ~~milk~~ eggs"],
  ["milk", [["strikethrough", "milk"]], "~~milk~~"],
  [
    "😀 a b c d",
    [
      ["bold", "a"],
      ["italic", "b"],
      ["underline", "c"],
      ["spoiler", "d"],
    ],
    "😀 **a** *b* <u>c</u> ||d||",
  ],
  ["run a`b now", [["code", "a`b"]], "run `` a`b `` now"],
  [
    "see:  x = 1\ny ok",
    [["pre", "  x = 1\ny", { language: "py" }]],
    "see:\n```py\n  x = 1\ny\n```\n ok",
  ],
  [
    "one\ntwo\nwhy?",
    [
      ["blockquote", "one\ntwo"],
      ["bold", "two"],
    ],
    "> one\n> **two**\n\nwhy?",
  ],
  [
    "an old page",
    [
      ["strikethrough", "old page"],
      ["text_link", "old", { url: "https://a.org/" }],
    ],
    "an ~~old (https://a.org/) page~~",
  ],
  ["at noon", [["date_time", "noon", { unix_time: 43_200 }]], "at noon (1970-01-01T12:00:00.000Z)"],
  [
    "@forkline_bot hi you",
    [
      ["mention", "@forkline_bot"],
      ["bold", "@forkline_bot hi"],
    ],
    "**hi** you",
  ],
  [
    "/bg buy milk",
    [
      ["bot_command", "/bg"],
      ["strikethrough", "milk"],
    ],
    "/bg buy ~~milk~~",
  ],
  [
    "/link AB12",
    [
      ["bot_command", "/link"],
      ["code", "AB12"],
    ],
    "/link AB12",
  ],
  [
    "/branch Trip",
    [
      ["bot_command", "/branch"],
      ["bold", "/branch Trip"],
    ],
    "/branch Trip",
  ],
  ["2", [["bold", "2"]], "2"],
])("%j with %j is read as %j", (text, marks, expected) => {
  expect(read(formatted(text, marks)).text).toBe(expected);
});

test("a caption, a forward, a quoted message and an excerpt keep their marks", () => {
  const { text, entities } = formatted("buy milk", [["strikethrough", "milk"]]);
  const expected = "buy ~~milk~~";
  expect(read({ caption: text, caption_entities: entities }).text).toBe(expected);
  expect(read({ text, entities, forward_origin: {} }).text).toContain(expected);
  const quote = { text, entities, is_manual: true };
  const { replyTo } = read({ text: "?", reply_to_message: { ...base, text, entities }, quote });
  expect(replyTo).toMatchObject({ text: expected, excerpt: expected });
});

test.each([
  [{ type: "mention", text: "@forkline_bot", username: "forkline_bot" }, "hi", true],
  [{ type: "text_mention", text: "Forkline", user: BOT }, "hi", true],
  [{ type: "mention", text: "@other", username: "other" }, "@other hi", false],
])("a rich message that starts with %j", (node, text, mentioned) => {
  expect(rich(paragraph({ type: "bold", text: node }, " hi"))).toMatchObject({ text, mentioned });
});

test("a rich message can be a command", () => {
  const command = { type: "bot_command", text: "/bg@forkline_bot", bot_command: "bg" };
  expect(rich(paragraph(command, " Plan"))).toMatchObject({
    text: "/bg Plan",
    nativeCommand: true,
  });
});

test("a rich message keeps its links, marks, lists, tables and formulas", () => {
  const { text } = rich(
    paragraph({ type: "url", text: "docs", url: "https://a.org" }, " ", {
      type: "strikethrough",
      text: "old",
    }),
    {
      type: "list",
      items: [{ label: "1.", has_checkbox: true, is_checked: true, blocks: [paragraph("milk")] }],
    },
    {
      type: "table",
      cells: [
        [{ text: "a" }, { text: "b" }],
        [{ text: "1" }, { text: "2" }],
      ],
    },
    paragraph(
      "x",
      { type: "superscript", text: "2" },
      { type: "custom_emoji", alternative_text: "👍" },
    ),
    { type: "mathematical_expression", expression: "\\pi" },
    { type: "pre", text: "ls", language: "sh" },
    { type: "blockquote", blocks: [paragraph("Be brief")], credit: "Ann" },
  );
  expect(text.split("\n")).toEqual([
    "docs (https://a.org) ~~old~~",
    "1. [x] milk",
    "a | b",
    "1 | 2",
    "x^{2}👍",
    "$$\\pi$$",
    "```sh",
    "ls",
    "```",
    "> Be brief",
    "> Ann",
  ]);
});

test("the files of a rich message are attachments, however deep they lie", () => {
  const photo = { type: "photo", photo: [{ file_id: "p", width: 9 }] };
  expect(rich(photo)).toMatchObject({ text: "", attachments: [{ handle: "p" }] });
  const collage = { type: "collage", blocks: [photo], caption: { text: "Our trip" } };
  const voice = { type: "voice_note", voice_note: { file_id: "v" } };
  expect(rich({ type: "list", items: [{ label: "•", blocks: [collage] }] }, voice)).toMatchObject({
    text: "• Our trip",
    attachments: [
      { handle: "p", mediaType: "image/jpeg" },
      { handle: "v", mediaType: "audio/ogg" },
    ],
  });
});

test("a photo that is quoted from another topic downloads", async () => {
  const { telegram, channel, listen, from } = await start();
  const forum = telegram.group();
  const files = [{ name: "a.jpg", mediaType: "image/jpeg", bytes: new Uint8Array([1, 2]) }];
  const replyTo = await telegram.say({ place: forum, from, text: "My cat", files });
  const place = await telegram.thread(forum);
  const message = await listen().heard(
    await telegram.say({ place, from, text: "Breed?", replyTo }),
  );
  expect(message.replyTo).toMatchObject({
    text: "My cat",
    attachments: [{ mediaType: "image/jpeg" }],
  });
  expect([...(await channel.download(message.replyTo.attachments[0], 99))]).toEqual([1, 2]);
});

test("a location that is quoted from another chat has text", () => {
  const external_reply = { origin: {}, location: { latitude: 1, longitude: 2 } };
  expect(read({ text: "?", external_reply }).replyTo.text).toBe("[Location: 1, 2]");
});
