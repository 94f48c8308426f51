import { expect, test } from "vitest";
import { setUp } from "./harness.ts";

const HOUR = 3_600_000;
const historyCalls = (discord) => discord.calls.filter(({ path }) => path.endsWith("/messages"));

test("first messages in DMs, channels, threads and posts are found, oldest first", async () => {
  const { discord, channel, ann, dm } = await setUp({ clockOffsetMs: -2 * HOUR, rateLimits: true });
  const [known, quiet, fresh] = [discord.group(), discord.group(), discord.group()];
  for (const place of [dm, quiet, fresh]) await discord.say({ place, from: ann, text: "before" });
  discord.world.clockOffsetMs = 0;
  const places = [
    fresh,
    dm,
    await discord.thread(known),
    await discord.thread(discord.group("forum")),
  ];
  for (const place of [known, ...places]) await discord.say({ place, from: ann, text: "missed" });

  const query = { since: Date.now() - HOUR, knownChatIds: [known.chatId], senderIds: [ann, "*"] };
  const missed = await channel.catchUpNewChats(query);
  expect(missed.map(({ place, text }) => [place, text])).toEqual(
    places.map((place) => [place, "missed"]),
  );
  expect(historyCalls(discord)).toHaveLength(places.length);
  expect(discord.refused).toEqual([]);
});

test("after a rate limit, the DMs that were opened are not opened again", async () => {
  const { discord, channel } = await setUp();
  const senderIds = [1, 2, 3].map((n) => discord.user(n));
  const query = { since: Date.now() - HOUR, knownChatIds: [], senderIds };
  for (const from of senderIds)
    await discord.say({ place: discord.direct(from), from, text: "hi" });
  discord.failRoute("POST /users/@me/channels", undefined, { kind: "rate-limit", retryAfterMs: 1 });
  await expect(channel.catchUpNewChats(query)).rejects.toMatchObject({ kind: "rate-limited" });
  const retry = () =>
    channel
      .catchUpNewChats(query)
      .catch((error) => (error.kind === "rate-limited" ? retry() : error));
  expect(await retry()).toHaveLength(3);
  expect(discord.calls.filter(({ path }) => path === "/users/@me/channels")).toHaveLength(4);
});
