import { WebClient } from "@slack/web-api";
import { createEmulator } from "emulate";
import { expect, onTestFinished, test } from "vitest";
import { open, part } from "./harness.ts";

// `emulate` is a Web API that others wrote. It has no Socket Mode, so `listen` is not tried.
test("a thread is read, answered, edited and cleared on emulate", async () => {
  const seed = {
    slack: {
      users: [{ name: "ann" }, { name: "forkline" }],
      channels: [{ name: "general" }],
      oauth_apps: [
        {
          client_id: "1.1",
          client_secret: "s",
          name: "Forkline",
          redirect_uris: [],
          bot_id: "B1",
          bot_user_id: "UBOT",
        },
      ],
      tokens: [
        { token: "xoxb-bot", type: "bot", user_id: "UBOT", bot_id: "B1" },
        { token: "xoxp-ann", type: "user", user: "ann" },
      ],
    },
  };
  const emulator = await createEmulator({ service: "slack", port: 0, hostname: "127.0.0.1", seed });
  onTestFinished(() => emulator.close());
  const apiRoot = `http://127.0.0.1:${new URL(emulator.url).port}/api/`;
  const ann = new WebClient("xoxp-ann", { slackApiUrl: apiRoot, retryConfig: { retries: 0 } });
  const channel = await open({ botToken: "xoxb-bot", appToken: "xapp-unused", apiRoot });

  const chatId = String((await ann.conversations.list()).channels?.[0]?.id);
  const root = String((await ann.chat.postMessage({ channel: chatId, text: "Lunch?" })).ts);
  await ann.chat.postMessage({ channel: chatId, thread_ts: root, text: "Fish &amp; chips?" });
  const place = { chatId, chatType: "channel", threadId: root } as const;

  const answer = part(place, "**Ye**");
  const id = await channel.send(answer);
  await channel.edit(id, part(place, "**Yes**"));
  const { messages } = await ann.conversations.replies({ channel: chatId, ts: root });
  expect(messages?.at(-1)).toMatchObject({
    ts: id,
    blocks: [{ type: "markdown", text: "**Yes**" }],
  });
  expect(await channel.findSent(answer, Date.now())).toBe(id);
  expect(await channel.resolveReference(place, root)).toMatchObject({ text: "Lunch?" });
  expect(await channel.catchUp(place, root)).toMatchObject([{ text: "Fish & chips?", place }]);

  await channel.delete(place, id);
  expect(await channel.findSent(answer, Date.now())).toBeUndefined();
});
