import { expect, test } from "vitest";
import { connect, listenTo, part, setUp } from "./harness.ts";

test("an edit keeps the message's id, time and thread, and later edits have later times", async () => {
  const { discord, heard, hear } = await connect();
  const place = await discord.thread(discord.group());
  const original = await hear({ place, text: "Friday" });
  await discord.edit(place, original.id, "Saturday", { mention: true });
  await discord.edit(place, original.id, "Sunday");
  await heard.until(() => heard.edits.length === 2);
  expect(heard.edits.map(({ message }) => message)).toEqual([
    { ...original, text: "Saturday", mentioned: true },
    { ...original, text: "Sunday" },
  ]);
  expect(heard.edits[1].editedAt).toBeGreaterThan(heard.edits[0].editedAt);
});

test("previews, pins, new threads and the edits of bots are not edits", async () => {
  const { discord, channel, heard, hear, ann } = await connect();
  const place = discord.group();
  const { id } = await hear({ place, text: "see https://example.com" });
  discord.pin(place, id, ann);
  await discord.thread(place, id);
  await channel.edit(await channel.send(part(place, "One")), part(place, "One, two"));
  const author = { id: discord.user(9), username: "other", bot: true };
  await discord.edit(place, (await hear({ place, text: "50%" }, { author })).id, "100%");
  await hear({ place, text: "done" });
  expect(heard.edits).toEqual([]);
});

test("a pin of an edited message repeats that edit exactly", async () => {
  const { discord, heard, hear, ann, dm } = await connect();
  const { id } = await hear({ place: dm, text: "Friday" });
  await discord.edit(dm, id, "Saturday");
  discord.pin(dm, id, ann);
  await heard.until(() => heard.edits.length === 2);
  expect(heard.edits[1]).toEqual(heard.edits[0]);
});

test("deletions are reported one by one, also from a bulk deletion and an unseen DM", async () => {
  const { discord, heard, hear, dm } = await connect();
  const place = await discord.thread(discord.group());
  const ids = [(await hear({ place, text: "a" })).id, (await hear({ place, text: "b" })).id];
  discord.purge(place, ids);
  await discord.delete(dm, "123");
  await heard.until(() => heard.deletions.length === 3);
  expect(heard.deletions).toEqual([
    ...ids.map((messageId) => ({ place, messageId })),
    { place: dm, messageId: "123" },
  ]);
});

test("people's reactions to the assistant are reported, and no others", async () => {
  const { discord, channel, heard, hear, ann, dm } = await connect();
  const thread = await discord.thread(discord.group());
  const inDm = await channel.send(part(dm, "One"));
  const inThread = await channel.send(part(thread, "Two"));
  await channel.react(dm, inDm, "👀");
  await discord.react(dm, (await hear({ place: dm, text: "mine" })).id, "🎉", ann);
  await discord.react(dm, inDm, "👍🏽", ann);
  await discord.react(thread, inThread, ":partyparrot:", ann);
  await heard.until(() => heard.reactions.length >= 2);
  const sender = { id: ann, name: "User 1" };
  expect(heard.reactions).toMatchObject([
    { place: dm, messageId: inDm, emoji: "👍🏽", sender },
    { place: thread, messageId: inThread, emoji: ":partyparrot:", sender },
  ]);
});

test("the assistant's reaction can be repeated, and what is no emoji is refused", async () => {
  const { discord, channel, ann, dm } = await setUp();
  const id = await discord.say({ place: dm, from: ann, text: "thanks" });
  for (const emoji of ["❤️", "❤️", "#️⃣", "🇩🇪"]) await channel.react(dm, id, emoji);
  for (const emoji of ["", "..", "thumbsup", "👍👍", "👍/../x", "👍\ud83d"]) {
    await expect(channel.react(dm, id, emoji)).rejects.toMatchObject({ kind: "bad-format" });
  }
  expect(discord.reactions().map(({ emoji }) => emoji)).toEqual(["❤️", "#️⃣", "🇩🇪"]);
  expect(discord.refused).toEqual([]);
});

test("catching up reports the edits made since the last message that was heard", async () => {
  const { discord, channel, ann, dm } = await setUp();
  const say = (text) => discord.say({ place: dm, from: ann, text });
  const known = await say("Mondya");
  await discord.edit(dm, known, "Monday");
  discord.world.clockOffsetMs = 1000;
  const last = await say("Friday");
  await discord.edit(dm, last, "Saturday");
  await discord.edit(dm, await say("at 8"), "at 9");
  const heard = listenTo(channel);
  expect(await channel.catchUp(dm, last)).toMatchObject([{ text: "at 9" }]);
  expect(heard.edits).toMatchObject([{ message: { id: last, text: "Saturday" } }]);
});
