import { expect, test } from "vitest";
import { emojiOf, slackNameOf } from "../src/emoji.ts";
import { connect, part, setUp } from "./harness.ts";

test("an edit keeps the message's id, time and thread, and quick edits are ordered", async () => {
  const { slack, channel, ann } = await setUp();
  const place = await slack.thread(slack.group());
  const host = await connect(channel);
  const id = await slack.say({ place, from: ann, text: "Friday" });
  await slack.edit(place, id, "Saturday");
  await slack.edit(place, id, "Sunday");
  await host.heard("edited 2");
  const [first, second] = host.edits;
  expect([first?.message, second?.message]).toEqual([
    { ...host.messages[0], text: "Saturday" },
    { ...host.messages[0], text: "Sunday" },
  ]);
  expect(second?.editedAt).toBeGreaterThan(first?.editedAt ?? Number.NaN);
});

test("an edit that adds a mention is no new message, and its first copy has the files", async () => {
  const { slack, channel, ann } = await setUp();
  const place = slack.group();
  const host = await connect(channel);
  const files = [{ name: "a.txt", mediaType: "text/plain", bytes: Buffer.from("a") }];
  // The emulator alternates between the two orders of `message_changed` and `app_mention`.
  for (const count of [2, 4]) {
    const id = await slack.say({ place, from: ann, text: "read this", files });
    await slack.edit(place, id, "read this", { mention: true });
    await host.heard(`edited ${count}`);
    const expected = { id, mentioned: true, attachments: [{ name: "a.txt" }] };
    expect(host.edits[count - 2]?.message).toMatchObject(expected);
  }
  expect(host.messages.map(({ mentioned }) => mentioned)).toEqual([false, false]);
});

test("previews, pins, reply counts and the edits of bots are not edits", async () => {
  const { slack, channel, ann } = await setUp();
  const place = slack.group();
  const host = await connect(channel);
  const id = await slack.say({ place, from: ann, text: "see https://example.com" });
  await slack.edit(place, id, "see https://example.org");
  slack.pin(place, id);
  const thread = { ...place, threadId: String(id) };
  await channel.edit(await channel.send(part(thread, "One")), part(thread, "One, two"));
  const progress = slack.write(place, { user: slack.botUser(9), bot_id: "B9", text: "50%" });
  await slack.edit(place, progress, "100%");
  await slack.say({ place, from: ann, text: "done" });
  await host.heard("done");
  expect(host.edits.map(({ message }) => message.text)).toEqual(["see https://example.org"]);
});

test("deletions are reported, also of a root that stays as a tombstone", async () => {
  const { slack, channel, ann } = await setUp();
  const group = slack.group();
  const thread = await slack.thread(group);
  const reply = await slack.say({ place: thread, from: ann, text: "my password" });
  const host = await connect(channel);
  await slack.delete(group, String(thread.threadId));
  await slack.delete(thread, reply);
  await host.heard("deleted 2");
  expect(host.deletions).toEqual([
    { place: group, messageId: thread.threadId },
    { place: thread, messageId: reply },
  ]);
});

test("people's reactions to the assistant are reported with their thread, and no others", async () => {
  const { slack, channel, ann, dm } = await setUp();
  const thread = await slack.thread(slack.group({ kind: "mpim" }));
  const inDm = await channel.send(part(dm, "One"));
  const inThread = await channel.send(part(thread, "Two"));
  const host = await connect(channel);
  await channel.react(dm, inDm, "👀");
  await slack.react(dm, await slack.say({ place: dm, from: ann, text: "mine" }), "🎉", ann);
  await slack.react(dm, inDm, "👍🏽", ann);
  await slack.react(thread, inThread, ":partyparrot:", ann);
  await host.heard("reacted 2");
  const sender = { id: ann, name: "Person 1" };
  expect(host.reactions).toMatchObject([
    { place: dm, messageId: inDm, emoji: "👍🏽", sender },
    { place: thread, messageId: inThread, emoji: ":partyparrot:", sender },
  ]);
});

test("the assistant's reaction can be repeated, and what is no emoji is refused", async () => {
  const { slack, channel, ann, dm } = await setUp();
  const id = await slack.say({ place: dm, from: ann, text: "thanks" });
  for (const emoji of ["❤️", "❤"]) await channel.react(dm, id, emoji);
  for (const emoji of ["", "thumbsup", "👍👍", ":no_such_emoji:"]) {
    await expect(channel.react(dm, id, emoji)).rejects.toMatchObject({ kind: "bad-format" });
  }
  expect(slack.reactions()).toEqual([{ place: dm, messageId: id, emoji: "❤️" }]);
});

test.each([
  ["+1", "👍"],
  ["+1::skin-tone-4", "👍🏽"],
  ["thinking_face", "🤔"],
  ["white_check_mark", "✅"],
  ["woman-shrugging", "🤷‍♀️"],
  ["flag-ch", "🇨🇭"],
  ["partyparrot", ":partyparrot:"],
  ["constructor", ":constructor:"],
])("Slack's %s is %s, and back", (name, emoji) => {
  expect(emojiOf(name)).toBe(emoji);
  expect(slackNameOf(emoji)).toBe(name);
});

test("another name of an emoji is read too", () => {
  expect(["thumbsup", "flag-de"].map(emojiOf)).toEqual(["👍", "🇩🇪"]);
});

test("catching up reports later edits, in threads too, and deleted roots", async () => {
  const { slack, channel, ann } = await setUp();
  const group = slack.group();
  const thread = await slack.thread(group);
  const edited = { ts: "1000000000.000000" };
  slack.write(group, { user: ann, text: "edited long ago", edited });
  const top = await slack.say({ place: group, from: ann, text: "Friday" });
  const reply = await slack.say({ place: thread, from: ann, text: "at 8" });
  await slack.edit(group, top, "Saturday");
  await slack.edit(thread, reply, "at 9");
  await slack.delete(group, String(thread.threadId));
  const host = await connect(channel);
  expect([await channel.catchUp(group, reply), await channel.catchUp(thread, reply)]).toEqual([
    [],
    [],
  ]);
  expect(host.edits.map(({ message }) => message)).toMatchObject([
    { id: top, place: group, text: "Saturday" },
    { id: reply, place: thread, text: "at 9" },
  ]);
  expect(host.deletions).toEqual([{ place: group, messageId: thread.threadId }]);
});
