import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BOT_ID, BOT_ROLE_ID, OTHER_ROLE_ID } from "./emulator.ts";
import { connect, part, setUp } from "./harness.ts";

describe("messages", () => {
  test("a DM names its place, sender and time", async () => {
    const { hear, ann, dm } = await connect();
    const before = Date.now();
    const message = await hear({ place: dm, text: "hi" });
    expect(message).toEqual({
      id: message.id,
      place: { chatId: dm.chatId, chatType: "direct" },
      sender: { id: ann, name: "User 1" },
      text: "hi",
      mentioned: false,
      sentAt: expect.toSatisfy((time) => time >= before && time <= Date.now()),
    });
  });

  test.each([
    [`<@${BOT_ID}> !status`, "!status", true],
    [`so <@!${BOT_ID}> what now`, "so what now", true],
    [`<@&${BOT_ROLE_ID}> hi`, "hi", true],
    ["<@&7> @everyone hi", "<@&7> @everyone hi", false],
    ["ask <@200000000000000002> first", "ask @User 2 first", false],
    [`what is \`<@${BOT_ID}>\``, `what is \`<@${BOT_ID}>\``, false],
  ])("%s is read as %s", async (written, text, mentioned) => {
    const { discord, hear } = await connect();
    expect(await hear({ place: discord.group(), text: written })).toMatchObject({
      text,
      mentioned,
    });
  });

  test("its own messages and Discord's notices are left out, and other bots are marked", async () => {
    const { discord, channel, heard, hear, ann, dm } = await connect();
    await channel.send(part(dm, "Mine"));
    await discord.say({ place: dm, from: ann, text: "" }, { type: 6 });
    await hear({ place: dm, text: "beep" }, { author: { id: "9", username: "other", bot: true } });
    expect(heard.messages).toMatchObject([{ text: "beep", sender: { isBot: true } }]);
  });

  test("a forward is set apart as a quote, and is no reply", async () => {
    const { hear, dm } = await connect();
    const copy = {
      content: "!new\nplease",
      mentions: [],
      attachments: [],
      embeds: [{ title: "T" }],
    };
    const message = await hear(
      { place: dm, text: "" },
      {
        message_reference: { type: 1, message_id: "1", channel_id: "2" },
        message_snapshots: [{ message: copy }],
      },
    );
    expect(message.text).toBe("Forwarded message:\n> !new\n> please\n> T");
    expect(message.replyTo).toBeUndefined();
  });

  test("whatever people write arrives once, in place, and the same from history", async () => {
    const { discord, channel, hear, dm } = await connect({ settings: { autoThread: true } });
    const group = discord.group();
    const piece = fc.oneof(
      fc.string({ unit: "binary", maxLength: 8 }),
      fc.constantFrom("<@", ">", "`", "\n", "$&", "<@5>", `<@${BOT_ID}>`, `<@&${BOT_ROLE_ID}>`),
    );
    const text = fc.array(piece).map((pieces) => pieces.join(""));
    const field = fc.record({ name: text, value: text });
    const embed = fc.record({ title: text, fields: fc.array(field) }, { requiredKeys: [] });
    const embeds = fc.array(embed, { maxLength: 2 });
    const copy = fc.record({
      content: text,
      embeds,
      mentions: fc.constant([]),
      attachments: fc.constant([]),
    });
    const extras = fc.record(
      {
        embeds,
        message_snapshots: fc.tuple(fc.record({ message: copy })),
        sticker_items: fc.array(fc.record({ name: text }), { maxLength: 2 }),
      },
      { requiredKeys: [] },
    );
    const places = fc.constantFrom(dm, group, await discord.thread(group));
    const latest = new Map();
    const property = fc.asyncProperty(
      places,
      text,
      fc.boolean(),
      extras,
      async (place, text, replies, fields) => {
        const previous = latest.get(place);
        const replyTo = replies ? previous : undefined;
        const message = await hear({ place, text, replyTo }, fields);
        latest.set(place, message.id);
        expect(message.place).toEqual(place);
        expect(message.replyTo?.messageId).toBe(replyTo);
        if (!text.includes("<@")) expect(message.text).toContain(text.trim());
        if (message.mentioned) expect(text).toMatch(new RegExp(`${BOT_ID}|${BOT_ROLE_ID}`));
        // History has no roles. The host asks for those with `rolesOf`.
        const { roles = [], ...sender } = message.sender;
        expect(await channel.rolesOf(place, sender.id)).toEqual(roles);
        const stored = JSON.parse(JSON.stringify({ ...message, sender }));
        expect(await channel.catchUp(place, previous ?? "0")).toEqual([stored]);
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 200 });
  });
});

describe("replies", () => {
  test("a reply to the assistant says so, and its ping is no mention", async () => {
    const { discord, channel, hear } = await connect({ settings: { autoThread: true } });
    const place = discord.group();
    const replyTo = await channel.send(part(place, "In May."));
    const message = await hear({ place, text: "why?", replyTo }, { mentions: [{ id: BOT_ID }] });
    expect(message.replyTo).toMatchObject({ messageId: replyTo, text: "In May.", fromSelf: true });
    expect([message.mentioned, message.wantsThread]).toEqual([false, undefined]);
  });

  test("a target that Discord left out is fetched, with its embeds as text", async () => {
    const { hear, dm } = await connect();
    const embeds = [
      { title: "Build", description: "Failed", fields: [{ name: "Step", value: "3" }] },
    ];
    const { id } = await hear({ place: dm, text: "CI" }, { embeds });
    const message = await hear(
      { place: dm, text: "why?", replyTo: id },
      {},
      { referenced_message: undefined },
    );
    expect(message.replyTo).toMatchObject({ text: "CI\nBuild\nFailed\nStep: 3", fromSelf: false });
  });

  test.each([null, undefined])(
    "a deleted target (%s) gives no quote",
    async (referenced_message) => {
      const { discord, channel, hear, dm } = await connect();
      const { id } = await hear({ place: dm, text: "oops" });
      discord.remove(dm, id);
      const message = await hear(
        { place: dm, text: "why?", replyTo: id },
        {},
        { referenced_message },
      );
      expect(message.replyTo).toBeUndefined();
      expect(await channel.resolveReference(dm, id)).toBeUndefined();
    },
  );
});

describe("catching up", () => {
  test("it reads every page, oldest first, without the assistant's own messages", async () => {
    const { discord, channel, ann, dm } = await setUp();
    const say = (text) => discord.say({ place: dm, from: ann, text });
    const after = await say("seen");
    await channel.send(part(dm, "Mine"));
    const texts = Array.from({ length: 250 }, (_, n) => `missed ${n}`);
    for (const text of texts) await say(text);
    expect((await channel.catchUp(dm, after)).map(({ text }) => text)).toEqual(texts);
  });

  test("in a thread it may start from the thread's id, or any message of the chat", async () => {
    const { discord, channel, ann } = await setUp();
    const group = discord.group();
    const root = await discord.say({ place: group, from: ann, text: "root" });
    const place = await discord.thread(group, root);
    const beside = await discord.say({ place: group, from: ann, text: "beside" });
    await discord.say({ place, from: ann, text: "inside" });
    for (const after of [place.threadId, beside]) {
      expect(await channel.catchUp(place, after)).toMatchObject([{ text: "inside", place }]);
    }
  });

  test("it skips what is over a day old, and a channel that is gone", async () => {
    const { discord, channel, ann, dm } = await setUp({ clockOffsetMs: -26 * 3_600_000 });
    for (const hours of [25, 23]) {
      discord.world.clockOffsetMs = -hours * 3_600_000;
      await discord.say({ place: dm, from: ann, text: `${hours} hours ago` });
    }
    expect(await channel.catchUp(dm, "1")).toMatchObject([{ text: "23 hours ago" }]);
    expect(await channel.catchUp({ ...dm, chatId: "1" }, "1")).toEqual([]);
  });

  test("it fails, and does not come back empty, while Discord is down", async () => {
    const { discord, channel, dm } = await setUp();
    await discord.close();
    await expect(channel.catchUp(dm, "1")).rejects.toMatchObject({ kind: "not-sent" });
  });
});

describe("files", () => {
  const file = (bytes) => ({ name: "a b.txt", mediaType: "text/plain; charset=utf-8", bytes });

  test("a file is fetched without the token", async () => {
    const { discord, channel, hear, dm } = await connect();
    const bytes = new Uint8Array([1, 2, 3]);
    const { attachments } = await hear({ place: dm, text: "", files: [file(bytes)] });
    expect(attachments).toMatchObject([{ name: "a b.txt", mediaType: "text/plain", bytes: 3 }]);
    expect(await channel.download(attachments[0], 10)).toEqual(bytes);
    expect(discord.calls.at(-1)).toMatchObject({ authorized: false });
  });

  test("reading stops past the limit", async () => {
    const { channel, hear, dm } = await connect();
    const { attachments } = await hear({ place: dm, text: "", files: [file(new Uint8Array(8e6))] });
    expect((await channel.download(attachments[0], 10)).length).toSatisfy((n) => n > 10 && n < 8e6);
  });

  test("an address on another server is not fetched, and an expired one is an error", async () => {
    const { discord, channel } = await setUp();
    const other = (await setUp()).discord;
    for (const handle of [
      `${other.settings.apiRoot}/a`,
      "nonsense",
      `${discord.settings.apiRoot}/a`,
    ]) {
      await expect(channel.download({ handle, name: "a" }, 10)).rejects.toMatchObject({
        kind: "forbidden",
      });
    }
    expect([other.calls.length, discord.calls.length]).toEqual([0, 1]);
  });
});

test("a forum post's title comes with its first message, live and as a root", async () => {
  const { discord, channel, heard, hear } = await connect();
  const forum = discord.world.addRoom({ type: 15, name: "help" });
  const post = discord.world.addRoom({ type: 11, name: "Build fails", parentId: forum.id });
  const place = { chatId: forum.id, chatType: "channel", threadId: post.id };
  const first = await hear({ place, text: "any idea?" }, { id: post.id });
  await hear({ place, text: "still?" });
  expect(heard.messages.map(({ text }) => text)).toEqual(["Build fails\nany idea?", "still?"]);
  expect((await channel.resolveReference(place, first.id)).text).toBe(first.text);
});

describe("markup", () => {
  test.each([
    ["buy ~~milk~~ __eggs__ ||now||", "buy ~~milk~~ __eggs__ ||now||"],
    [`ask <@&${OTHER_ROLE_ID}> first`, "ask @Moderators first"],
    [
      "at <t:1700000000:R>, not <t:99999999999999999>",
      "at 2023-11-14T22:13:20Z, not <t:99999999999999999>",
    ],
    ["<:yes:12> <a:party:13> </git push:14>", ":yes: :party: /git push"],
    ["`<t:1>` ```\n<:yes:12>\n```", "`<t:1>` ```\n<:yes:12>\n```"],
  ])("%s is read as %s", async (written, text) => {
    const { discord, hear } = await connect();
    expect((await hear({ place: discord.group(), text: written })).text).toBe(text);
  });

  test("a channel mention reads as its name, in a message, a quote and a command", async () => {
    const { discord, heard, hear, ann, dm } = await connect();
    const ops = discord.world.addRoom({ type: 0, name: "ops" }).id;
    const hidden = discord.world.addRoom({ type: 0, name: "___hidden___", flags: 1 << 17 }).id;
    const first = await hear({ place: dm, text: `<#${ops}> <#${hidden}> <#7>` });
    expect(first.text).toBe(`#ops <#${hidden}> <#7>`);
    expect((await hear({ place: dm, text: "?", replyTo: first.id })).replyTo.text).toBe(first.text);
    const id = await discord.command(dm, ann, "bg", `watch <#${ops}>`);
    expect((await heard.message(id)).text).toBe("/bg watch #ops");
  });

  test("a message made of components is read in full, as a quote and as a forward", async () => {
    const { channel, hear, dm } = await connect();
    const cdn = "https://cdn.discordapp.com/attachments/1";
    const media = { url: `${cdn}/2/plot.png?ex=1`, attachment_id: "2", content_type: "image/png" };
    const logo = { type: 11, media: { url: "https://example.org/logo.png" }, description: "Logo" };
    const inner = [
      { type: 10, content: "# Build failed" },
      { type: 9, components: [{ type: 10, content: "Since <t:0>" }], accessory: logo },
      { type: 14 },
      { type: 12, items: [{ media, description: "Timings" }] },
      { type: 13, name: "log.txt", file: { url: `${cdn}/3/log.txt`, attachment_id: "3" } },
      { type: 1, components: [{ type: 2, label: "Logs", url: "https://example.org/1" }] },
      { type: 1, components: [{ type: 3, placeholder: "Retry", options: [{ label: "All" }] }] },
      { type: 1, components: [{ type: 5, placeholder: "Assign" }] },
    ];
    const components = [{ type: 17, components: inner }];
    const text = [
      ...["# Build failed", "Since 1970-01-01T00:00:00Z", "[Image: Logo]", "[Image: Timings]"],
      ...["[Button: Logs https://example.org/1]", "[Menu: Retry: All]", "[Menu: Assign]"],
    ].join("\n");
    const attachments = [
      { handle: media.url, name: "plot.png", mediaType: "image/png" },
      { name: "log.txt" },
    ];

    const { id } = await hear({ place: dm, text: "" }, { components, flags: 1 << 15 });
    expect((await hear({ place: dm, text: "why?", replyTo: id })).replyTo).toMatchObject({
      text,
      attachments,
    });
    expect(await channel.resolveReference(dm, id)).toMatchObject({ text, attachments });
    const copy = { content: "", mentions: [], attachments: [], embeds: [], components };
    const forward = await hear({ place: dm, text: "" }, { message_snapshots: [{ message: copy }] });
    expect(forward).toMatchObject({
      text: expect.stringContaining("> # Build failed"),
      attachments,
    });
  });

  test("a poll comes with its answers", async () => {
    const { hear, dm } = await connect();
    const poll = { question: { text: "Lunch?" }, answers: [{ poll_media: { text: "Yes" } }] };
    expect((await hear({ place: dm, text: "" }, { poll })).text).toBe("[Poll: Lunch?]\n- Yes");
  });
});
