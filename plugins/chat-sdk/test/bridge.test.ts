import { createHost, memoryStorage, parseMarkdown } from "@forkline/sdk";
import { serveOnLoopback, silentLog } from "@forkline/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Recorder } from "../../../packages/testkit/src/conformance/recorder.ts";
import { Webhook } from "../../../packages/testkit/src/conformance/webhook.ts";
import { toDeliveryError } from "../src/errors.ts";
import plugin from "../src/index.ts";
import { State } from "../src/state.ts";
import { importModule } from "./adapters.ts";
import { startGitHub } from "./stand-ins/github.ts";
import { startTwilio } from "./stand-ins/twilio.ts";
import { startWhatsApp } from "./stand-ins/whatsapp.ts";

const realHost = createHost(importModule);

async function open(settings, host = realHost) {
  const traits = await plugin.forAccount({ accountId: "default", settings, host });
  const context = {
    accountId: "default",
    settings,
    host,
    log: silentLog,
    storage: memoryStorage(),
  };
  const render = (markdown) => traits.render(parseMarkdown(markdown));
  return { traits, render, channel: await plugin.open(context) };
}

async function bridgeTo(start) {
  const platform = await start();
  const opened = await open(platform.settings);
  const heard = new Recorder();
  const webhook = new Webhook(opened.channel, opened.traits.limits, () => heard.receiver);
  platform.setWebhook(await webhook.start("/"));
  onTestFinished(() => Promise.all([webhook.close(), platform.close()]));
  return { ...opened, platform, heard, webhook, from: platform.user(1) };
}

describe("WhatsApp", () => {
  test("answers Meta's challenge only with the right token", async () => {
    const { platform } = await bridgeTo(startWhatsApp);
    const challenge = (token) =>
      fetch(`${platform.webhook()}?hub.mode=subscribe&hub.challenge=42&hub.verify_token=${token}`);
    expect(await (await challenge("whatsapp-verify-token")).text()).toBe("42");
    expect((await challenge("wrong")).status).toBe(403);
  });

  test("is told to send a message again that could not be stored", async () => {
    const { platform, heard, webhook, from } = await bridgeTo(startWhatsApp);
    heard.refuseNext = true;
    await platform.say({ from, text: "hello" });
    expect(webhook.calls).toMatchObject([{ status: 503 }]);
  });

  test("a voice note has no made-up text, and another number's message is left alone", async () => {
    const { platform, heard, from } = await bridgeTo(startWhatsApp);
    await platform.say({ from, text: "for another bot" }, { number: "42" });
    await platform.write(from, {
      type: "audio",
      audio: { id: "7", mime_type: "audio/ogg", voice: true },
    });
    expect(heard.messages).toMatchObject([{ text: "", attachments: [{ voice: true }] }]);
  });

  test("a place with a name keeps its coordinates", async () => {
    const { platform, heard, from } = await bridgeTo(startWhatsApp);
    const location = { latitude: 1.5, longitude: 2.5, name: "Pier" };
    await platform.write(from, { type: "location", location });
    expect(heard.messages).toMatchObject([{ text: "[Location: Pier - 1.5, 2.5]" }]);
  });

  test.each([
    ["**bold** and *slanted* ~~gone~~ `code`", "*bold* and _slanted_ ~gone~ `code`"],
    [
      "# A **bold** title\n\n- snake_case, 2 * 3, @sam",
      "*A bold title*\n\n• snake_case, 2 * 3, @sam",
    ],
    ["**two\nlines** [a link](https://example.org)", "*two*\n*lines* a link (https://example.org)"],
    ["```js\na * b\n```", "```\na * b\n```"],
  ])("%j is written in its own marks", async (markdown, text) => {
    expect((await bridgeTo(startWhatsApp)).render(markdown)).toEqual({ text });
  });
});

test("a picture that comes by MMS without text is a message", async () => {
  const { platform, heard, channel, from } = await bridgeTo(startTwilio);
  await platform.say({
    from,
    text: "",
    files: [{ mediaType: "image/png", bytes: Buffer.from("png") }],
  });
  expect(heard.messages).toMatchObject([{ text: "", place: platform.direct(from) }]);
  expect(Buffer.from(await channel.download(heard.messages[0].attachments[0], 100))).toEqual(
    Buffer.from("png"),
  );
});

test.each([
  ["@Forkline-Bot, see\r\n```\na_b\n```", true, "see\n```\na_b\n```"],
  ["ask @forkline-bot-two", false],
  ["me@forkline-bot.org", false],
  ["the team @forkline-bot/admins", false],
  ["> @forkline-bot what is due?\n\nI wonder too", false],
  ["Ask it so:\n```\n@forkline-bot help\n```", false],
  ["Write `hi @forkline-bot` there", false],
  ["> @forkline-bot hi\n\n@forkline-bot again", true, "> @forkline-bot hi\n\nagain"],
  ["`a` @forkline-bot `b`", true, "`a` `b`"],
])(
  "the GitHub comment %j keeps its Markdown, and mentions the bot: %s",
  async (body, mentioned, text = body) => {
    const { platform, heard, from } = await bridgeTo(startGitHub);
    await platform.say({ place: platform.group(), from, text: body });
    expect(heard.messages).toMatchObject([{ mentioned, text }]);
  },
);

test("a notice with a blank line is two paragraphs on GitHub", async () => {
  const { traits } = await bridgeTo(startGitHub);
  const children = [{ type: "text", value: "Book it?\n\n(1) Yes  (2) No" }];
  const tree = { type: "root", children: [{ type: "paragraph", children }] };
  expect(traits.render(tree).text).toBe("Book it?\n\n(1) Yes  (2) No");
});

describe("an adapter that the bridge does not know", () => {
  async function openOther(settings = {}) {
    const author = { userId: "u1", userName: "sam", fullName: "Sam", isBot: false, isMe: false };
    const adapter = {
      name: "other",
      userName: "bot",
      async initialize(chat) {
        this.chat = chat;
      },
      async handleWebhook(_request, options) {
        this.chat.processSomethingNew({});
        const message = async () => ({ id: "m1", text: "hello", author, raw: {} });
        options.waitUntil(
          Promise.resolve().then(() => this.chat.processMessage(this, "other:c:t", message)),
        );
        return new Response("ok");
      },
      postMessage: vi.fn(async () => ({ id: "m2" })),
      channelIdFromThreadId: () => "other:c",
      renderFormatted: () => "<b>hi</b>",
    };
    const createOtherAdapter = vi.fn(() => adapter);
    const host = createHost(async () => ({ createOtherAdapter }));
    return {
      ...(await open({ adapter: "other", ...settings }, host)),
      adapter,
      createOtherAdapter,
    };
  }

  test("takes its limits from the settings, and switches as booleans", async () => {
    const plain = await openOther();
    expect(plain.traits).toMatchObject({ buttons: false, limits: { textLength: 1000 } });
    expect([plain.channel.edit, plain.channel.sendFile]).toEqual([undefined, undefined]);

    const options = { verify: "false", nested: { on: "true", id: "007" } };
    const limits = { textLength: 300, buttonCount: 2, buttonLabelLength: 9, fileBytes: 50 };
    const { traits, channel, createOtherAdapter } = await openOther({
      ...limits,
      edits: true,
      options,
    });
    expect(traits).toMatchObject({ buttons: true, limits });
    expect(channel).toMatchObject({ edit: expect.any(Function), sendFile: expect.any(Function) });
    expect(createOtherAdapter.mock.lastCall[0]).toMatchObject({
      verify: false,
      nested: { on: true, id: "007" },
    });
  });

  test("has a late message stored before the response, and is given the answer as a tree", async () => {
    const { channel, adapter, render } = await openOther();
    const heard = new Recorder();
    await channel.handleRequest(new Request("http://127.0.0.1/"), heard.receiver);
    const place = { chatId: "other:c", chatType: "channel", threadId: "other:c:t" };
    expect(heard.messages).toMatchObject([{ id: "m1", text: "hello", place }]);

    const content = render("**hi**");
    expect(content.size).toBe("<b>hi</b>".length);
    await channel.send({ key: "k", place, content });
    expect(adapter.postMessage.mock.lastCall).toMatchObject([
      "other:c:t",
      { ast: { children: [{ children: [{ type: "strong" }] }] } },
    ]);
  });
});

test("an adapter's state expires, and only one of two claims succeeds", async () => {
  const storage = memoryStorage();
  const state = new State(storage);
  const claims = ["a", "b"].map((value) => state.setIfNotExists("claim", value));
  expect(await Promise.all(claims)).toEqual([true, false]);
  await Promise.all([1, 2, 3].map((value) => state.appendToList("list", value, { maxLength: 2 })));
  expect(await state.getList("list")).toEqual([2, 3]);
  await state.set("old", 1, -1);
  expect(await state.get("old")).toBeNull();
  await state.removeExpired();
  expect(await storage.keys()).toEqual(["claim", "list"]);
});

test("a platform that is down gives not-sent, and GitHub's 403 with a wait is a rate limit", async () => {
  const closed = await serveOnLoopback(() => {});
  await closed.close();
  const options = { accountSid: "AC1", authToken: "token", apiUrl: closed.url };
  const { channel } = await open({ adapter: "@chat-adapter/twilio", options });
  const part = {
    key: "k",
    place: { chatId: "twilio:1:2", chatType: "direct" },
    content: { text: "a" },
  };
  await expect(channel.send(part)).rejects.toMatchObject({ kind: "not-sent" });

  const limited = { status: 403, response: { headers: { "retry-after": "60" } } };
  expect(toDeliveryError(limited)).toMatchObject({ kind: "rate-limited", retryAfterMs: 60_000 });
});
