import { afterAll, beforeEach, expect, test } from "vitest";
import { spokenTexts } from "../../packages/core/src/features/voice-replies/spoken-text.ts";
import { gate } from "../support/setup.ts";
import type { World } from "../support/world.ts";
import { shareWorld } from "../tools/support.ts";
import { fixture, startSpeechServer, voiceNote } from "./support.ts";

const server = await startSpeechServer();
afterAll(() => server.close());
beforeEach(() => {
  server.requests.length = 0;
  server.answer = () => "Hello there";
});

let world: World;
const route = { baseUrl: server.baseUrl, model: "any" };
shareWorld(
  {
    apps: ["telegram", "discord", "slack"],
    config: {
      speech: { transcribe: route, speak: { ...route, voice: "any" } },
      channels: {
        telegram: { voiceReplies: "mirror", replyToMode: "first" },
        discord: { voiceReplies: "always", replyToMode: "first" },
        slack: { voiceReplies: "always" },
      },
    },
  },
  (opened) => {
    world = opened;
  },
);

const spoken = () =>
  server.requests.filter(({ url }) => url.endsWith("speech")).map(({ fields }) => fields.input);
const withFiles = (chat) => chat.messages().filter(({ files }) => files?.length);
const voiceIn = (chat) => chat.driver.until(() => withFiles(chat)[0]);

test("mirror speaks the answer to a voice note, and not to typed text", async () => {
  const sam = world.direct("telegram");
  await sam.ask("Typed");
  world.model.script("Hello **Sam**.\n\n```sh\nls\n```");
  const question = await sam.say("", { files: [voiceNote("telegram")] });
  const voice = await voiceIn(sam);
  expect(spoken()).toEqual(["Hello Sam."]);
  expect(voice.files).toMatchObject([
    { shownAs: "voice", bytes: new Uint8Array(fixture("hello.ogg")) },
  ]);
  expect(
    sam
      .messages()
      .slice(1)
      .map(({ replyToId }) => replyToId),
  ).toEqual([question, undefined]);
});

test.each(["discord", "slack"] as const)("always speaks every answer on %s", async (app) => {
  const sam = world.group(app);
  const text = await sam.ask("Typed");
  const { files, place } = await voiceIn(sam);
  expect(spoken()).toEqual(["You said: Typed"]);
  expect([Buffer.from(files[0].bytes), place]).toEqual([fixture("hello.ogg"), text.place]);
});

test("a chat can switch voice off, and a failure of speech leaves the text alone", async () => {
  const [muted, sam] = [world.group("discord"), world.group("discord")];
  await world.reconfigure({
    channels: { discord: { chats: { [muted.place.chatId]: { voiceReplies: "off" } } } },
  });
  await muted.ask("Quiet");
  server.answer = () => new Response("Down", { status: 500 });
  await sam.ask("Typed");
  await world.logged(({ kind }) => kind === "speakAnswer");
  expect(new Set(spoken())).toEqual(new Set(["You said: Typed"]));
  expect((await sam.settle()).map(({ text }) => text)).toEqual(["You said: Typed"]);
});

test("slow speech holds up no command, and is taken up again after a kill", async () => {
  const sam = world.group("discord");
  const asked = gate();
  server.answer = () => {
    asked.release();
    return new Promise(() => {});
  };
  await sam.ask("Typed");
  await asked.hold;
  await sam.settle();
  server.answer = () => "";
  await world.killAndStart();
  await voiceIn(sam);
  expect(await sam.settle()).toHaveLength(2);
});

test.each([
  ["# Plan\n- one\n- `two`\n\n| a |\n|---|\n| 1 |", ["Plan\none\ntwo"]],
  ["> Quoted\n>\n> ```\n> code\n> ```", ["Quoted"]],
  ["See [the map](https://example.org/a) or https://example.org/b.", ["See the map or ."]],
  ["```js\nonly();\n```\n\n👍", []],
])("of %j, %j is read aloud", (markdown, texts) => {
  expect(spokenTexts(markdown)).toEqual(texts);
});

test("a long answer is cut into texts that the speech server takes, and loses no word", () => {
  const answer = "This is one sentence. ".repeat(400).trim();
  const texts = spokenTexts(answer);
  expect(texts.map(({ length }) => length <= 4096)).toEqual([true, true, true]);
  expect(texts.join(" ")).toBe(answer);
});
