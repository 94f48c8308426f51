import { describe, expect, test } from "vitest";
import { readContent } from "../src/content.ts";
import { relationOf } from "../src/events.ts";
import { applyEdit } from "../src/history.ts";

const BOT = "@bot:x.org";
const read = (content, type = "m.room.message") =>
  readContent(
    { type, content: { msgtype: "m.text", ...content } },
    { userId: BOT, name: "Ada (AI)" },
  );
const pill = (label, id = BOT) => `<a href="https://matrix.to/#/${id}">${label}</a>`;
const listed = { "m.mentions": { user_ids: [BOT] } };
const reply = { "m.relates_to": { "m.in_reply_to": { event_id: "$1" } } };

describe("a mention", () => {
  test.each([
    ["as a pill", { body: "R&D: hi", formatted_body: `${pill("R&amp;D")}: hi`, ...listed }, "hi"],
    ["with an encoded id", { body: "Ada hi", formatted_body: pill("Ada", "%40bot%3Ax.org") }, "hi"],
    [
      "as a Markdown link",
      { body: `[${BOT}](https://matrix.to/#/${BOT}) !new`, ...listed },
      "!new",
    ],
    ["as a typed id", { body: `ask ${BOT}.` }, "ask ."],
    ["as a name", { body: "Ada (AI): hi", ...listed }, "hi"],
    [
      "after a longer word",
      { body: "Adam or Ada knows", formatted_body: pill("Ada") },
      "Adam or knows",
    ],
    ["that only a reply makes", { body: "and you?", ...reply, ...listed }, "and you?"],
  ])("%s counts, and is taken out", (_, content, text) => {
    expect(read(content)).toEqual({ text, mentioned: true });
  });

  test.each([
    { body: "Ada (AI): hi" },
    { body: `${BOT}.evil hi` },
    { body: `${BOT}:8448 hi` },
    { body: "@room hi", "m.mentions": { room: true } },
    { body: "Sam: hi", formatted_body: pill("Sam", "@sam:x.org") },
    { body: "hi", formatted_body: `<mx-reply>${pill("Ada")}</mx-reply>hi` },
  ])("is not in %j", (content) => {
    expect(read(content)).toEqual({ text: content.body, mentioned: false });
  });
});

test.each([
  [{ body: `> <${BOT}> old\n> more\n\nnew`, ...reply }, "new"],
  [{ body: "> my own quote\n\nnew", ...reply }, "> my own quote\n\nnew"],
  [{ msgtype: "m.emote", body: "waves" }, "*waves*"],
  [{ msgtype: "m.location", body: "Here", geo_uri: "geo:1,2" }, "Here (geo:1,2)"],
  [{ msgtype: "m.key.verification.request", body: "Verify" }, undefined],
  [{ body: 7 }, undefined],
  [{ body: "hi", formatted_body: 1, "m.mentions": { user_ids: BOT }, "m.relates_to": null }, "hi"],
])("the text of %j", (content, text) => {
  expect(read(content)?.text).toBe(text);
});

test("a file's body is its caption only beside another name", () => {
  const info = { mimetype: "audio/ogg", size: 9, duration: 1200 };
  expect(read({ msgtype: "m.image", body: "a.png", info: "?" })).toMatchObject({
    text: "",
    file: { name: "a.png" },
  });
  expect(
    read({
      msgtype: "m.audio",
      body: "Listen",
      filename: "v.ogg",
      info,
      "org.matrix.msc3245.voice": {},
    }),
  ).toEqual({
    text: "Listen",
    mentioned: false,
    file: { name: "v.ogg", mediaType: "audio/ogg", bytes: 9, durationMs: 1200, voice: true },
  });
});

test.each([["../a"], [`$${"a".repeat(300)}`], [7]])("a relation to %j is none", (event_id) => {
  const content = {
    "m.relates_to": { rel_type: "m.thread", event_id, "m.in_reply_to": { event_id } },
  };
  expect(relationOf({ content })).toEqual({});
});

test("an edit keeps its message's relation, and only its author can make one", () => {
  const original = {
    event_id: "$2",
    type: "m.room.message",
    sender: "@a:x",
    content: { body: "old", ...reply },
  };
  const content = {
    "m.relates_to": { rel_type: "m.replace", event_id: "$2" },
    "m.new_content": { body: "new", "m.relates_to": { rel_type: "m.thread", event_id: "$9" } },
  };
  const edit = { ...original, event_id: "$3", content };
  expect(applyEdit(original, edit).content).toEqual({ body: "new", ...reply });
  expect(applyEdit(original, { ...edit, sender: "@b:x" })).toBeUndefined();
  expect(applyEdit(original, { ...edit, type: "m.sticker" })).toBeUndefined();
});
