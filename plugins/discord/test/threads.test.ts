import { expect, test } from "vitest";
import { connect, part, setUp } from "./harness.ts";

test("a mention opens a thread, and a second question inside it is answered there", async () => {
  const { discord, channel, hear } = await connect({ settings: { autoThread: true } });
  const group = discord.group();
  const first = await hear({ place: group, text: "Plan a trip", mention: true });
  expect(first.wantsThread).toBe(true);
  const threadId = await channel.openThread({ place: group, title: "Trip", under: first.id });
  const place = { ...group, threadId };

  const second = await hear({ place, text: "When?", mention: true });
  expect(second).toMatchObject({ place, threadRoot: first.id });
  expect(second.wantsThread).toBeUndefined();
  await channel.send(part(second.place, "In May.", { replyToId: second.id }));
  expect(discord.messages()).toMatchObject([{ place, replyToId: second.id }]);
  expect(await channel.resolveReference(place, second.threadRoot)).toMatchObject({
    text: "Plan a trip",
    mentionsSelf: true,
  });
  expect(discord.refused).toEqual([]);
});

test("no thread is wanted without a mention, or where there can be none", async () => {
  const { discord, hear, dm } = await connect({ settings: { autoThread: true } });
  for (const utterance of [
    { place: discord.group() },
    { place: dm, mention: true },
    { place: discord.group("voice"), mention: true },
  ]) {
    expect((await hear({ text: "hi", ...utterance })).wantsThread).toBeUndefined();
  }
});

test("opening a message's thread twice gives the same thread", async () => {
  const { discord, channel, ann } = await setUp();
  const place = discord.group();
  const under = await discord.say({ place, from: ann, text: "hi" });
  expect(await channel.openThread({ place, title: "One", under })).toBe(under);
  expect(await channel.openThread({ place, title: "Two", under })).toBe(under);
  expect(discord.threads()).toMatchObject([{ name: "One" }]);
});

test.each(["text", "announcement", "forum"])(
  "a thread asked for inside one of a %s channel stands beside it",
  async (kind) => {
    const { discord, channel } = await setUp();
    const group = discord.group(kind);
    const threadId = await channel.openThread({ place: await discord.thread(group), title: "B" });
    expect(discord.threads()[1]).toEqual({ place: { ...group, threadId }, name: "B" });
  },
);

test("there is no thread in a DM, in a voice channel or under a deleted message", async () => {
  const { discord, channel, dm, warnings } = await setUp();
  expect(await channel.openThread({ place: dm, title: "A" })).toBeUndefined();
  expect(await channel.openThread({ place: discord.group("voice"), title: "A" })).toBeUndefined();
  expect(
    await channel.openThread({ place: discord.group(), title: "A", under: "1" }),
  ).toBeUndefined();
  expect([discord.threads(), discord.refused, warnings.length]).toEqual([[], [], 1]);
});

test.each([
  [" \n ", "Conversation"],
  ["Two\nlines", "Two lines"],
  ["😀".repeat(80), `${"😀".repeat(49)}…`],
])("the title %j makes a valid name", async (title, name) => {
  const { discord, channel } = await setUp();
  await channel.renameThread(await discord.thread(discord.group()), title);
  expect(discord.threads()).toMatchObject([{ name }]);
});

test("a forum post's first message has no root, and is the root of the next", async () => {
  const { discord, channel, hear } = await connect();
  const place = await discord.thread(discord.group("forum"));
  const first = await hear({ place, text: "Help" }, { id: place.threadId });
  const second = await hear({ place, text: "Anyone?" });
  expect([first.threadRoot, second.threadRoot]).toEqual([undefined, first.id]);
  expect(await channel.resolveReference(place, first.id)).toMatchObject({ text: "A thread\nHelp" });
});

test("a thread that stands free has no root to quote", async () => {
  const { discord, channel } = await setUp();
  const place = await discord.thread(discord.group());
  expect(await channel.resolveReference(place, place.threadId)).toBeUndefined();
});

test("a thread that Discord did not announce is looked up once, and so is its channel", async () => {
  const { discord, heard, hear } = await connect();
  await heard.until(() => heard.signsOfLife >= 2);
  const { dispatch } = discord.world;
  discord.world.dispatch = () => {};
  const place = await discord.thread(discord.group());
  discord.world.dispatch = dispatch;
  for (const text of ["one", "two"]) expect((await hear({ place, text })).place).toEqual(place);
  const lookUps = discord.calls
    .map(({ path }) => path)
    .filter((path) => path.startsWith("/channels"));
  expect(lookUps).toEqual([`/channels/${place.threadId}`, `/channels/${place.chatId}`]);
});

test.each([
  ["text", "the response is lost", "reset-after", []],
  ["forum", "the response is lost", "reset-after", []],
  ["text", "the response is lost and the search fails", "reset-after", [{ kind: "server-error" }]],
  ["text", "the request is lost", "reset-before", []],
])("one thread opens in a %s channel when %s", async (type, _, kind, searchFaults) => {
  const { discord, channel } = await setUp();
  const request = { place: discord.group(type), title: "Trip" };
  const older = await channel.openThread(request);
  discord.failRoute("POST /channels/:id/threads", { kind });
  discord.failRoute("GET /guilds/:id/threads/active", ...searchFaults);
  const thread = await channel.openThread(request).catch(() => channel.openThread(request));
  const newer = await channel.openThread(request);
  expect(discord.threads().map(({ place }) => place.threadId)).toEqual([older, thread, newer]);
});
