import { expect, test } from "vitest";
import { connect, part, setUp } from "./harness.ts";

test("a choice from a message's menu is its command, as a reply to that message", async () => {
  const { slack, channel, ann } = await setUp();
  const place = await slack.thread(slack.group());
  const messageId = await channel.send(part(place, "Go by train"));
  const host = await connect(channel);
  slack.duplicateNext();
  await slack.chooseFromMenu(place, messageId, "Branch from here", ann);
  await host.heard("/branch", 2);
  const replyTo = { messageId, text: "Go by train", fromSelf: true };
  const command = { place, sender: { id: ann }, nativeCommand: true, invisible: true, replyTo };
  expect(host.messages).toMatchObject([command, { id: host.messages[0]?.id }]);
});

test("in a chat that the app is not in, the person is told to invite it", async () => {
  const { slack, channel, ann } = await setUp();
  const place = slack.group({ joined: false });
  const host = await connect(channel);
  const messageId = await slack.say({ place, from: ann, text: "Go by train" });
  const id = await slack.chooseFromMenu(place, messageId, "Branch from here", ann);
  expect(await slack.until(() => slack.commandResponse(id))).toContain("/invite");
  expect(host.messages).toEqual([]);
});
