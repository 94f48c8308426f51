import fc from "fast-check";
import type { Update } from "grammy/types";
import { describe, expect, test } from "vitest";
import { toEvent } from "../src/inbound.ts";
import { detect } from "./emulator/rules.ts";
import { BOT } from "./emulator.ts";
import { part, start } from "./harness.ts";

const ann = { id: 1001, is_bot: false, first_name: "Ann", last_name: "Lee" };
const chat = { id: -1001234500000, type: "supergroup", title: "Team" };
const base = { message_id: 7, date: 1_800_000_000, chat, from: ann };
const words = (text: string) => ({ text, entities: detect(text) });

function read(fields: object, update_id = 1) {
  const event = toEvent({ update_id, message: { ...base, ...fields } } as Update, BOT);
  return event?.type === "message" ? event.message : undefined;
}

describe("in a chat", () => {
  test("a DM, a General message and a topic message each have their place", async () => {
    const { telegram, listen, dm, from } = await start({ privateTopics: true });
    const bot = listen();
    const forum = telegram.group();
    const places = [dm, await telegram.thread(dm), forum, await telegram.thread(forum)];
    for (const place of places) {
      const message = await bot.heard(await telegram.say({ place, from, text: "hi" }));
      expect(message.place).toEqual(place);
      expect(message.replyTo).toBeUndefined();
      expect(message).toMatchObject({ text: "hi", sender: { id: from, name: "Person 1" } });
    }
    expect(bot.seen.messages).toHaveLength(places.length);
  });

  test("a reply in a plain supergroup points at its target, and is in no topic", async () => {
    const { telegram, channel, listen, from } = await start();
    const place = telegram.group("supergroup");
    const replyTo = await channel.send(part(place, "**Four.**"));
    const message = await listen().heard(
      await telegram.say({ place, from, text: "why?", replyTo }),
    );
    expect(message.place).toEqual(place);
    expect(message.replyTo).toMatchObject({ messageId: replyTo, text: "Four.", fromSelf: true });
  });

  test("a reply to another topic's message keeps its id and text", async () => {
    const { telegram, channel, listen, from } = await start();
    const forum = telegram.group();
    const replyTo = await channel.send(part(forum, "Four."));
    const place = await telegram.thread(forum);
    const message = await listen().heard(
      await telegram.say({ place, from, text: "why?", replyTo }),
    );
    expect(message.replyTo).toEqual({ messageId: replyTo, text: "Four.", fromSelf: true });
  });

  test("an album shares an id, and its files download", async () => {
    const { telegram, channel, listen, dm, from } = await start();
    const files = [
      { name: "photo.jpg", mediaType: "image/jpeg", bytes: new Uint8Array([1, 2]) },
      { name: "b.pdf", mediaType: "application/pdf", bytes: new Uint8Array([3]) },
    ];
    const bot = listen();
    await telegram.say({ place: dm, from, text: "look", mention: true, files });
    const [first, second] = await bot.until(() => bot.seen.messages[1] && bot.seen.messages);
    expect(first).toMatchObject({ text: "look", mentioned: true, albumId: expect.any(String) });
    expect(second).toMatchObject({ text: "", albumId: first?.albumId });
    const got = bot.seen.messages
      .flatMap(({ attachments = [] }) => attachments)
      .map(async (file) => ({ ...file, bytes: await channel.download?.(file, 100) }));
    expect(await Promise.all(got)).toMatchObject(files);
  });

  test("a group's upgrade is logged with both ids", async () => {
    const { telegram, listen, warnings } = await start();
    const old = telegram.group("basic");
    const next = telegram.migrate(old);
    const bot = listen();
    await telegram.until(() => telegram.pending() === 0);
    expect(warnings).toMatchObject([{ from: old.chatId, to: next.chatId }]);
    expect(bot.seen.messages).toEqual([]);
  });
});

test.each([
  ["@forkline_bot hello", "hello", true, undefined],
  ["😀 thanks @Forkline_Bot, bye", "😀 thanks, bye", true, undefined],
  ["@forkline_bot", "", true, undefined],
  ["@forkline_bot2 hello", "@forkline_bot2 hello", false, undefined],
  ["@forkline_bot /new", "/new", true, undefined],
  ["/branch Trip", "/branch Trip", false, true],
  ["/branch@FORKLINE_bot Trip", "/branch Trip", true, true],
  ["/new@otherbot @forkline_bot", "/new@otherbot @forkline_bot", false, undefined],
])("%j is read as %j", (said, text, mentioned, nativeCommand) => {
  const message = read(words(said));
  expect([message?.text, message?.mentioned, message?.nativeCommand]).toEqual([
    text,
    mentioned,
    nativeCommand,
  ]);
});

test("a link's hidden address is written out", () => {
  const entities = [{ type: "text_link", offset: 4, length: 4, url: "https://example.org/" }];
  expect(read({ text: "see this now", entities })?.text).toBe(
    "see this (https://example.org/) now",
  );
});

test("a partial quote is the excerpt", () => {
  const reply_to_message = { ...base, message_id: 3, ...words("@forkline_bot one two") };
  const quote = { text: "two", position: 18, is_manual: true };
  expect(read({ text: "?", reply_to_message, quote })?.replyTo).toMatchObject({
    messageId: "3",
    excerpt: "two",
    fromSelf: false,
    mentionsSelf: true,
  });
});

test("a reply to another chat has its text, but not that chat's message id", () => {
  const external_reply = { origin: { type: "hidden_user" }, chat: { id: -5 }, message_id: 3 };
  const { replyTo } = read({ text: "?", external_reply, quote: { text: "news" } }) ?? {};
  expect(replyTo).toEqual({ text: "news", fromSelf: false });
});

test.each([
  [{ type: "user", sender_user: { id: 2, first_name: "Bo" } }, "Bo"],
  [{ type: "hidden_user", sender_user_name: "Cy" }, "Cy"],
  [{ type: "chat", sender_chat: chat }, "Team"],
  [{ type: "channel", chat: { id: -2, title: "News" } }, "News"],
])("a forward is credited to its origin, and commands nothing: %j", (forward_origin, name) => {
  const message = read({ ...words("/new\n@forkline_bot"), forward_origin });
  expect(message?.text).toBe(`Forwarded from ${name}:\n> /new\n> @forkline_bot`);
  expect(message?.sender).toMatchObject({ id: "1001", name: "Ann Lee" });
  expect(message?.mentioned || message?.nativeCommand).toBeFalsy();
});

test("an anonymous admin is the chat, not the account that all of them share", () => {
  const from = { id: 1087968824, is_bot: true, first_name: "Group" };
  expect(read({ text: "hi", from, sender_chat: chat })?.sender.id).toBe(String(chat.id));
});

test.each([
  [{ voice: { file_id: "f" } }, "audio/ogg"],
  [{ sticker: { file_id: "f" } }, "application/x-tgsticker"],
  [{ video_note: { file_id: "f" } }, "video/mp4"],
  [{ animation: { file_id: "f" }, document: { file_id: "f" } }, "video/mp4"],
  [
    {
      photo: [
        { file_id: "f", width: 900 },
        { file_id: "small", width: 90 },
      ],
    },
    "image/jpeg",
  ],
])("%j is one attachment of the type %s", (fields, mediaType) => {
  expect(read(fields)?.attachments).toMatchObject([{ handle: "f", mediaType }]);
});

test("a location and a rich message become words", () => {
  expect(read({ location: { latitude: 52.5, longitude: 13.4 } })?.text).toBe(
    "[Location: 52.5, 13.4]",
  );
  const blocks = [
    { type: "heading", text: "Plan" },
    { type: "paragraph", text: ["Go ", { type: "bold", text: "now" }] },
  ];
  expect(read({ rich_message: { blocks } })?.text).toBe("Plan\nGo now");
});

test("messages with the id 0 are told apart, and cannot be replied to", () => {
  const [a, again, b] = [1, 1, 2].map((update) => read({ text: "hi", message_id: 0 }, update));
  expect(a).toMatchObject({ id: again?.id, invisible: true });
  expect(a?.id).not.toBe(b?.id);
});

test("joins and a channel's automatic forwards are no messages", () => {
  expect(read({ new_chat_members: [ann] })).toBeUndefined();
  expect(read({ text: "post", sender_chat: chat, is_automatic_forward: true })).toBeUndefined();
});

test("any mix of fields keeps the person's words, sender and topic, and survives storage", () => {
  const tokens = [
    "keep",
    "😀",
    "\n",
    "@forkline_bot",
    "@other",
    "/new",
    "/new@forkline_bot",
    "/a@other",
  ];
  const id = fc.nat(4);
  const messages = fc.record(
    {
      said: fc.array(fc.constantFrom(...tokens)).map((list) => [...list, "keep"].join(" ")),
      message_id: id,
      message_thread_id: id,
      is_topic_message: fc.boolean(),
      reply_to_message: fc.record({ message_id: id, text: fc.string() }),
      forward_origin: fc.constantFrom(
        { type: "hidden_user", sender_user_name: "Cy" },
        { type: "new" },
      ),
      photo: fc.array(fc.record({ file_id: fc.string(), width: fc.nat() })),
      future_field: fc.jsonValue(),
    },
    { requiredKeys: ["said", "message_id"] },
  );
  fc.assert(
    fc.property(messages, ({ said, ...fields }) => {
      const { text, entities } = words(said);
      const body = fields.photo
        ? { caption: text, caption_entities: entities }
        : { text, entities };
      const message = read({ ...fields, ...body });
      const topic = fields.is_topic_message ? String(fields.message_thread_id ?? 0) : "0";
      expect(JSON.parse(JSON.stringify(message))).toEqual(message);
      expect(message?.sender.id).toBe("1001");
      expect(message?.id).not.toBe("0");
      expect(message?.text.match(/keep|😀|@other/g)).toEqual(said.match(/keep|😀|@other/g));
      expect(message?.place.threadId).toBe(Number(topic) > 1 ? topic : undefined);
      expect(["0", topic]).not.toContain(message?.replyTo?.messageId);
      if (message?.mentioned) expect(message.text).not.toMatch(/(^|\s)@forkline_bot/);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("a checklist and a story have words, so they get an answer", () => {
  const checklist = { title: "Shop", tasks: [{ text: "milk" }, { text: "eggs" }] };
  expect(read({ checklist })?.text).toBe("[Checklist: Shop: milk / eggs]");
  expect(read({ story: { id: 1, chat } })?.text).toContain("story");
});
