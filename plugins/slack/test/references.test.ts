import { expect, test } from "vitest";
import { connect, part, setUp } from "./harness.ts";

test("a thread's root is looked up, with who wrote it and whom it mentions", async () => {
  const { slack, channel, ann } = await setUp();
  const place = slack.group();
  const asked = await slack.say({ place, from: ann, text: "a < b?", mention: true });
  const own = await channel.send(part(place, "**Yes** & no"));
  expect(await Promise.all([asked, own].map((id) => channel.resolveReference(place, id)))).toEqual([
    { messageId: asked, text: "a < b?", fromSelf: false, mentionsSelf: true },
    { messageId: own, text: "Yes & no", fromSelf: true, mentionsSelf: false },
  ]);
});

test.each([0, 1])("a deleted root with %i replies gives no quote and no error", async (replies) => {
  const { slack, channel, ann } = await setUp();
  const place = slack.group();
  const root = await slack.say({ place, from: ann, text: "oops" });
  if (replies) await slack.say({ place, from: ann, text: "and", replyTo: root });
  slack.remove(place, root);
  expect(await channel.resolveReference(place, root)).toBeUndefined();
  expect(await channel.catchUp({ ...place, threadId: root }, root)).toHaveLength(replies);
});

test("catching up reads a chat with its threads, or one thread, over pages and oldest first", async () => {
  const { slack, channel, ann } = await setUp({ pageSize: 2 });
  const place = slack.group();
  const root = await slack.say({ place, from: ann, text: "seen" });
  const thread = { ...place, threadId: root };
  const replies: string[] = [];
  for (const n of [1, 2, 3]) {
    await slack.say({ place, from: ann, text: `top ${n}` });
    await channel.send(part(place, "mine"));
    replies.push(slack.write(thread, { user: ann, text: `in ${n}`, subtype: "thread_broadcast" }));
  }
  const texts = async (...where: Parameters<typeof channel.catchUp>) =>
    (await channel.catchUp(...where)).map((message) => message.text);
  expect(await texts(place, root)).toEqual(["top 1", "in 1", "top 2", "in 2", "top 3", "in 3"]);
  expect(await texts(thread, root)).toEqual(["in 1", "in 2", "in 3"]);
  expect(await texts(thread, String(replies[1]))).toEqual(["in 3"]);
});

test("a message from the history is the same as its event", async () => {
  const { slack, channel, ann } = await setUp();
  const thread = await slack.thread(slack.group({ kind: "mpim" }));
  const { messages, heard } = await connect(channel);
  const files = [{ name: "a.txt", mediaType: "text/plain", bytes: new Uint8Array(3) }];
  await slack.say({ place: thread, from: ann, text: "hi", mention: true, files });
  await heard("hi");
  expect(await channel.catchUp(thread, String(thread.threadId))).toEqual([messages[0]]);
});
