import fc from "fast-check";
import { expect, test } from "vitest";
import { toInbound } from "../src/inbound.ts";
import { escapeText } from "../src/markup.ts";
import { BOT } from "./emulator.ts";
import { connect, part, setUp } from "./harness.ts";

test.each([
  ["channel", "channel"],
  ["group", "channel"],
  ["mpim", "group"],
] as const)(
  "both copies of a mention in a %s are the same, in either order",
  async (kind, type) => {
    const { slack, channel, ann } = await setUp();
    const { messages, heard } = await connect(channel);
    for (const text of ["message first", "mention first"]) {
      const place = slack.group({ kind });
      const id = await slack.say({ place, from: ann, text, mention: true });
      await heard(text, 2);
      const expected = {
        id,
        place: { chatId: place.chatId, chatType: type },
        sender: { id: ann, name: "Person 1" },
        text,
        mentioned: true,
        sentAt: Number(id.replace(".", "").slice(0, -3)),
      };
      expect(messages.slice(-2)).toEqual([expected, expected]);
    }
    expect(slack.calls.filter((call) => call.method === "conversations.info")).toEqual([]);
  },
);

test("a mention's first copy has its files, whichever event comes first", async () => {
  const { slack, channel, ann } = await setUp();
  const { messages, heard } = await connect(channel);
  const files = [{ name: "a.txt", mediaType: "text/plain", bytes: Buffer.from("a") }];
  for (const text of ["message first", "mention first"]) {
    await slack.say({ place: slack.group(), from: ann, text, mention: true, files });
    await heard(text);
    expect(messages.find((message) => message.text === text).attachments).toHaveLength(1);
  }
});

test("a pasted table is part of the text, and a shared message brings its files", async () => {
  const { slack, channel, ann, dm } = await setUp();
  const { messages, heard } = await connect(channel);
  const bold = { type: "rich_text", elements: [{ elements: [{ text: "Co" }, { text: "st" }] }] };
  const rows = [
    [{ type: "raw_text", text: "Item" }, bold],
    [
      { type: "raw_text", text: "Rent" },
      { type: "raw_number", value: 1200, text: "1,200" },
    ],
  ];
  const share = { is_share: true, files: [{ id: "F1", name: "plan.pdf" }] };
  slack.write(dm, {
    user: ann,
    text: "sum",
    attachments: [{ blocks: [{ type: "table", rows }] }, share],
  });
  await heard("sum\n\nItem | Cost\nRent | 1,200");
  expect(messages[0].replyTo).toEqual({ attachments: [{ handle: "F1", name: "plan.pdf" }] });
});

test("an app's alert can be quoted, though it has no text", async () => {
  const { slack, channel } = await setUp();
  const place = slack.group();
  const id = slack.write(place, {
    subtype: "bot_message",
    bot_id: "B7",
    text: "",
    blocks: [{ type: "header", text: { type: "plain_text", text: "Firing" } }],
    attachments: [
      { title: "Disk", text: "99% &amp; rising", fields: [{ title: "Host", value: "db1" }] },
    ],
  });
  const { text } = await channel.resolveReference({ ...place, threadId: id }, id);
  expect(text).toBe("Firing\nDisk\n99% & rising\nHost\ndb1");
});

test("a reply names its thread's root, and a root that names itself is at top level", async () => {
  const { slack, channel, ann } = await setUp();
  const { messages, heard } = await connect(channel);
  const place = slack.group();
  slack.write(place, { user: ann, text: "root", ts: "100.100000", thread_ts: "100.100000" });
  slack.write(place, { user: ann, text: "why?", ts: "100.700000", thread_ts: "100.100000" });
  await heard("why?");
  expect(messages.map(({ id, place, threadRoot }) => [id, place.threadId, threadRoot])).toEqual([
    ["100.100000", undefined, undefined],
    ["100.700000", "100.100000", "100.100000"],
  ]);
});

test.each([
  ["a &lt;b&gt; &amp;amp; c", "a <b> &amp; c"],
  ["<https://example.org/?a=1&amp;b=2>", "https://example.org/?a=1&b=2"],
  ["<https://example.org|the site>", "the site (https://example.org)"],
  ["<http://example.org|example.org> <mailto:a@b.org|a@b.org>", "example.org a@b.org"],
  [
    "<@U00000001> in <#C1|general>, <!here> <!subteam^S1|@ops>",
    "@Person 1 in #general, @here @ops",
  ],
  ["<@UNKNOWN>", "@UNKNOWN"],
  [`<@${BOT.user}>: !status`, "!status"],
  [`ask <@${BOT.user}|forkline> this`, "ask this"],
  [`&lt;@${BOT.user}&gt;`, `<@${BOT.user}>`],
])("%s reads as %s", async (text, read) => {
  const { slack, channel, ann, dm } = await setUp();
  const { messages } = await connect(channel);
  const id = slack.write(dm, { user: ann, text });
  await slack.until(() => slack.acknowledged(id));
  expect(messages).toMatchObject([{ text: read, mentioned: text.includes(`<@${BOT.user}`) }]);
});

test("a shared message is a quote, and not the sender's words", async () => {
  const { slack, channel, ann, dm } = await setUp();
  const { messages, heard } = await connect(channel);
  const share = { is_msg_unfurl: true, author_name: "Bob", text: `<@${BOT.user}> !new &amp; go` };
  slack.write(dm, { user: ann, text: "look", attachments: [share, { text: "a link preview" }] });
  await heard("look");
  expect(messages[0]?.mentioned).toBe(false);
  expect(messages[0]?.replyTo).toEqual({ text: `Bob: @${BOT.user} !new & go` });
});

test("own messages, edits and joins are dropped; broadcasts and other bots are not", async () => {
  const { slack, channel, ann } = await setUp();
  const { messages, heard } = await connect(channel);
  const place = slack.group();
  const own = await channel.send(part(place, "mine"));
  await channel.edit(own, part(place, "still mine"));
  slack.write(place, { user: ann, subtype: "channel_join", text: "joined" });
  slack.write(place, { user: ann, subtype: "thread_broadcast", thread_ts: own, text: "all" });
  slack.write(place, { bot_id: "B2", subtype: "bot_message", username: "CI", text: "built" });
  await heard("built");
  expect(messages).toMatchObject([
    { text: "all", place: { threadId: own } },
    { text: "built", sender: { id: "B2", name: "CI", isBot: true } },
  ]);
  expect(slack.acknowledged(own)).toBe(true);
});

test("a name that cannot be looked up is the person's id", async () => {
  const { slack, channel, ann, dm } = await setUp({ missingScopes: ["users:read"] });
  const { messages, heard } = await connect(channel);
  await slack.say({ place: dm, from: ann, text: "hi" });
  await heard("hi");
  expect(messages[0]?.sender).toEqual({ id: ann, name: ann });
});

test("a press has the place of its message, even where that has replies", async () => {
  const { slack, channel, ann } = await setUp();
  const { presses, heard } = await connect(channel);
  const place = slack.group({ kind: "mpim" });
  const buttons = [{ label: "Allow", value: "q:1" }];
  const root = await channel.send(part(place, "Top?", { buttons }));
  const reply = await channel.send(part({ ...place, threadId: root }, "Inside?", { buttons }));
  slack.duplicateNext();
  for (const message of slack.messages()) await slack.press(message, "Allow", ann);
  await heard("q:1", 3);
  expect(presses.map((press) => [press.messageId, press.place, press.sender.id])).toEqual([
    [root, place, ann],
    [root, place, ann],
    [reply, { ...place, threadId: root }, ann],
  ]);
  expect(new Set(presses.map((press) => press.id)).size).toBe(2);
});

test("/forkline is a native command whose id sorts like a ts", async () => {
  const { slack, channel, ann, dm } = await setUp();
  const { messages } = await connect(channel);
  await slack.say({ place: dm, from: ann, text: "before" });
  await slack.command(dm, ann, "branch Q&A <2>");
  slack.duplicateNext();
  const last = await slack.command(dm, ann, "");
  await slack.until(() => slack.acknowledged(last));
  expect(messages.slice(1)).toMatchObject(
    ["/branch Q&A <2>", "/help", "/help"].map((text) => ({
      id: expect.stringMatching(/^\d{10}\.\d{6}$/),
      place: dm,
      text,
      invisible: true,
      nativeCommand: true,
    })),
  );
  const ids = messages.map((message) => message.id);
  expect([...new Set(ids)].sort()).toEqual(ids.slice(0, 3));
});

test.each(["channel", "im"] as const)("/forkline in a %s without the app says so", async (kind) => {
  const { slack, channel, ann } = await setUp();
  const { messages } = await connect(channel);
  const id = await slack.command(slack.group({ kind, joined: false }), ann, "new");
  expect(await slack.until(() => slack.commandResponse(id))).toContain("/invite");
  expect(messages).toEqual([]);
});

const chat = { chatId: "C1", chatType: "channel" } as const;
const directory = {
  self: async () => ({ userId: BOT.user, botId: BOT.bot_id }),
  names: async () => new Map([["U1", "A <b> &amp;"]]),
  isPerson: async () => false,
};
const pieces = ["<", ">", "|", "&", "&lt;", "@", "!", "#", " ", "\n", "U1", `<@${BOT.user}>`, "😀"];
const markup = fc.string({ unit: fc.oneof(fc.constantFrom(...pieces), fc.string()) });

test("whatever a person types arrives as they typed it", async () => {
  const property = fc.asyncProperty(markup, async (typed) => {
    const message = { ts: "1.000001", user: "U1", text: escapeText(typed) };
    const inbound = await toInbound(message, chat, directory);
    expect(inbound).toMatchObject({ text: typed.trim(), mentioned: false });
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("any message maps to a sound one from its own sender, or to none", async () => {
  const ts = fc.constantFrom("100.100000", "100.700000", "100.700000", "", "soon");
  const some = <Fields extends Record<string, fc.Arbitrary<unknown>>>(fields: Fields) =>
    fc.record(fields, { requiredKeys: [] });
  const messages = some({
    ts,
    thread_ts: ts,
    text: markup,
    user: fc.constantFrom("U1", "U2", BOT.user, ""),
    bot_id: fc.constantFrom("", "", "B2", BOT.bot_id),
    subtype: fc.constantFrom(undefined, "file_share", "thread_broadcast", "message_changed"),
    files: fc.array(some({ id: fc.string(), name: fc.option(markup), url_private: markup })),
    attachments: fc.array(some({ is_msg_unfurl: fc.boolean(), text: fc.constant("☃ shared") })),
  });
  let mapped = 0;
  const property = fc.asyncProperty(messages, async (message) => {
    const inbound = await toInbound(message as never, chat, directory);
    if (!inbound) return;
    mapped++;
    expect(inbound.id).toBe(message.ts);
    expect(inbound.sender.id).toBe(message.user || message.bot_id);
    expect([BOT.user, BOT.bot_id]).not.toContain(inbound.sender.id);
    expect(inbound.threadRoot).toBe(inbound.place.threadId);
    expect(["", inbound.id]).not.toContain(inbound.place.threadId);
    expect(inbound.text).not.toContain("☃");
    for (const file of inbound.attachments ?? []) expect(file.handle && file.name).toBeTruthy();
  });
  await fc.assert(property, { seed: 2, numRuns: 2000 });
  expect(mapped).toBeGreaterThan(200);
});

const run = (text, style) => ({ type: "text", text, style });
const section = (...elements) => ({ type: "rich_text_section", elements });

test.each([
  [[section(run("buy "), run("milk ", { strike: true }), run("eggs"))], "buy ~~milk~~ eggs"],
  [[section(run("un"), run("paid", { bold: true, italic: true }))], "un**_paid_**"],
  [[section(run("not", { underline: true }), run(" a<b", { code: true }))], "<u>not</u> `a<b`"],
  [[section(run("a\nb", { strike: true }))], "~~a~~\n~~b~~"],
  [
    [section({ type: "link", url: "https://a.org/?a&b", text: "old", style: { strike: true } })],
    "~~old (https://a.org/?a&b)~~",
  ],
  [[section({ type: "user", user_id: BOT.user, style: { bold: true } }, run(" !new"))], "!new"],
  [[section({ type: "user", user_id: "U00000001", style: { strike: true } })], "~~@Person 1~~"],
  [[{ type: "rich_text_quote", elements: [run("a\nb")] }, section(run("no"))], "> a\n> b\n\nno"],
  [[{ type: "rich_text_preformatted", elements: [run("a < b")] }], "```\na < b\n```"],
  [
    [
      section(run("Steps\n")),
      { type: "rich_text_list", style: "ordered", offset: 1, elements: [section(run("two"))] },
      { type: "rich_text_list", style: "bullet", indent: 1, elements: [section(run("detail"))] },
    ],
    "Steps\n2. two\n    - detail",
  ],
  [[section(run("ask "), { type: "usergroup", usergroup_id: "S1" })], "the text field"],
])("rich text %j reads as %j", async (elements, read) => {
  const { slack, channel, ann, dm } = await setUp();
  slack.write(dm, { user: ann, text: "the text field", blocks: [{ type: "rich_text", elements }] });
  expect(await channel.catchUp(dm, "0")).toMatchObject([{ text: read }]);
});

test("a channel mention reads as its name, in a message, a share and a command", async () => {
  const { slack, channel, ann, dm } = await setUp();
  const { messages, heard } = await connect(channel);
  const { chatId } = slack.group({ name: "ops" });
  const attachments = [{ is_share: true, author_name: "Bob", text: `in <#${chatId}>` }];
  slack.write(dm, { user: ann, text: `<#${chatId}|> <#${chatId}> <#C0GONE|>`, attachments });
  await slack.command(dm, ann, `bg watch <#${chatId}|>`);
  await heard("/bg watch #ops");
  expect(messages[0]).toMatchObject({
    text: "#ops #ops #C0GONE",
    replyTo: { text: "Bob: in #ops" },
  });
});

test("a person who posts through an app is no bot, unlike bot users and Slack itself", async () => {
  const { slack, channel, ann, dm } = await setUp();
  const blocks = [{ type: "section", text: { type: "mrkdwn", text: "only blocks" } }];
  slack.write(dm, { user: ann, bot_id: "B7", text: "person" });
  slack.write(dm, { user: ann, bot_id: "B7", blocks });
  slack.write(dm, { user: slack.botUser(2), bot_id: "B8", text: "bot user" });
  slack.write(dm, { user: "U0UNKNOWN", bot_id: "B9", text: "unknown user" });
  slack.write(dm, { user: ann, bot_id: "B7", subtype: "bot_message", text: "workflow" });
  slack.write(dm, { user: "USLACK", text: "system" });
  slack.write(dm, { user: "USLACKBOT", text: "slackbot" });
  const messages = await channel.catchUp(dm, "0");
  expect(messages).toHaveLength(7);
  expect(messages.filter(({ sender }) => !sender.isBot)).toMatchObject([
    { text: "person", sender: { id: ann } },
    { text: "only blocks", sender: { id: ann } },
  ]);
});

test("rich text beside other blocks does not replace the text, and is quoted once", async () => {
  const { slack, channel, ann, dm } = await setUp();
  const rich = {
    type: "rich_text",
    elements: [section(run("disk "), run("full", { bold: true }))],
  };
  const header = { type: "header", text: { type: "plain_text", text: "Alert" } };
  slack.write(dm, { user: ann, bot_id: "B7", text: "Alert: disk full", blocks: [header, rich] });
  expect(await channel.catchUp(dm, "0")).toMatchObject([{ text: "Alert: disk full" }]);
  const id = slack.write(dm, { bot_id: "B7", subtype: "bot_message", blocks: [rich] });
  expect((await channel.resolveReference(dm, id)).text).toBe("disk **full**");
});
