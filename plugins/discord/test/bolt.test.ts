import "@slack/bolt";
import { expect, test } from "vitest";
import { connect, part } from "./harness.ts";

test("it sends and downloads with Bolt loaded first", async () => {
  const { discord, channel, hear, dm } = await connect();
  const files = [{ name: "a.txt", mediaType: "text/plain", bytes: new Uint8Array([1]) }];
  const { id, attachments } = await hear({ place: dm, text: "hi", files });
  expect(await channel.download(attachments[0], 10)).toEqual(files[0].bytes);
  await channel.send(part(dm, "Hello", { replyToId: id }));
  expect(discord.messages()).toMatchObject([{ text: "Hello", replyToId: id }]);
});
