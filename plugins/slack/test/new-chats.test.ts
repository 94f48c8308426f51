import { expect, test } from "vitest";
import { connect, setUp } from "./harness.ts";

const query = (more = {}) => ({
  since: Date.now() - 1000,
  knownChatIds: [],
  senderIds: [],
  ...more,
});
const historyCalls = (slack) =>
  slack.calls.filter(({ method }) => method === "conversations.history");

test("first messages in each kind of chat are found, oldest first, and known chats are not read", async () => {
  const { slack, channel, ann, dm } = await setUp({ pageSize: 2 });
  const known = slack.group();
  const places = [slack.group(), dm, slack.group({ kind: "mpim" }), slack.group({ kind: "group" })];
  const old = slack.write(places[0], { user: ann, text: "before the outage", ts: "100.000001" });
  places.push({ ...places[0], threadId: old });
  for (const place of [known, slack.group({ joined: false }), ...places]) {
    await slack.say({ place, from: ann, text: "hi" });
  }
  const missed = await channel.catchUpNewChats(query({ knownChatIds: [known.chatId] }));
  expect(missed.map(({ place }) => place)).toEqual(places);
  expect(historyCalls(slack).map(({ params }) => params.channel)).not.toContain(known.chatId);
});

async function interruptedByRateLimit() {
  const parts = await setUp();
  const { slack, channel, ann, dm } = parts;
  const asked = query();
  for (const place of [dm, slack.group(), slack.group()])
    await slack.say({ place, from: ann, text: "hi" });
  slack.enforceRateLimits({ "conversations.history": { calls: 2, perMs: 60_000 } });
  await expect(channel.catchUpNewChats(asked)).rejects.toMatchObject({ kind: "rate-limited" });
  slack.enforceRateLimits();
  return { ...parts, asked };
}

test("after a rate limit the search goes on where it stopped", async () => {
  const { slack, channel, asked } = await interruptedByRateLimit();
  expect(await channel.catchUpNewChats(asked)).toHaveLength(3);
  expect(historyCalls(slack)).toHaveLength(4);
});

test("after another outage the search starts over", async () => {
  const { slack, channel, ann, dm, asked } = await interruptedByRateLimit();
  await slack.say({ place: dm, from: ann, text: "in the second outage" });
  await connect(channel);
  expect(await channel.catchUpNewChats(asked)).toHaveLength(4);
});

test("with too many chats to read, an allowed person's DM is among those that are", async () => {
  const { slack, channel } = await setUp();
  for (let n = 2; n < 110; n++) slack.direct(slack.user(n));
  const zoe = slack.user(200);
  const asked = query({ senderIds: [zoe] });
  await slack.say({ place: slack.direct(zoe), from: zoe, text: "hi" });
  expect(await channel.catchUpNewChats(asked)).toMatchObject([{ sender: { id: zoe } }]);
  expect(historyCalls(slack)).toHaveLength(100);
});
