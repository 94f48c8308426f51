import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { stampOf } from "../../src/config/files.ts";
import { Variables } from "../../src/config/variables.ts";
import { changeKey } from "../../src/config/writing/change-key.ts";
import { writeKey } from "../../src/config/writing/write-key.ts";
import { folderWith } from "./folder.ts";

const ENV = { TOKEN: "secret", MODE: "off", CHAT: "-100" };
const MODE = ["replyToMode"];
const ofChat = (id) => ["chats", id, "replyToMode"];
const changeOf = (keys, value) => ({ path: ["channels", "chat", ...keys], value, keptDepth: 2 });
const change = (text, keys, value) => changeKey(text, changeOf(keys, value), new Variables(ENV));

/** In each case the text between « and » is what setting the key adds, and removing it takes away. */
const ADDED = {
  "after the last key, ahead of the next section's comment": [
    "# mine\nchannels:\n  chat:\n    token: ${TOKEN}   # keep«\n    replyToMode: all»\n\n  # other\n  irc: {}\n",
  ],
  "with no last line end": ["channels:\n  chat:\n    a: b«\n    replyToMode: all»"],
  "after a list": [
    "channels:\n  chat:\n    rooms:\n    - a\n    - b«\n    replyToMode: all»\n# end\n",
  ],
  "after a block of text": [
    "channels:\n  chat:\n    a: |\n      b\n      # c«\n    replyToMode: all»\n\nx: y\n",
  ],
  "after a key with no value": [
    "channels:\n  chat:\n    a: # later«\n    replyToMode: all»\nx: y\n",
  ],
  "with the file's own indent": [
    '---\nchannels:\n    chat:\n        a: b«\n        chats:\n            "-100":\n                replyToMode: all»\n...\n',
    ofChat("-100"),
  ],
  "for an id that is no plain word": [
    'channels:\n  chat:\n    a: b«\n    chats:\n      "#caf\\u00e9: $${x} \\"":\n        replyToMode: all»\n',
    ofChat('#café: ${x} "'),
  ],
  "under a key that is a variable": [
    "channels:\n  chat:\n    chats:\n      ${CHAT}:\n        a: b«\n        replyToMode: all»\n",
    ofChat("-100"),
  ],
  "under a channel in capitals": ["channels:\n  Chat:\n    a: b«\n    replyToMode: all»\n"],
  "into an empty flow map": ["channels:\n  chat: {« replyToMode: all »} # defaults\n"],
  "into a flow map": ['channels: { chat: { token: "${TOKEN}"«, replyToMode: all» } }\n'],
  "into a flow map over several lines": [
    "channels: {\n  chat: {\n    a: b«, replyToMode: all», # c\n  },\n}\n",
  ],
  "into JSON": [
    '{"channels": {"chat": {"a": "b"«, "replyToModeByChatType": { "group": "all" }»}}}',
    ["replyToModeByChatType", "group"],
  ],
  "beside a merged key": [
    "x-base: &base { replyToMode: off }\nchannels:\n  chat:\n    <<: *base«\n    replyToMode: all»\n  irc: *base\n",
  ],
  "into a section whose anchor nobody uses": [
    "channels:\n  chat: &own\n    a: b«\n    replyToMode: all»\n",
  ],
};

const SAVED_AS = {
  LF: (text) => text,
  "CRLF and a BOM": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  "CR CR LF and two BOMs": (text) => `\uFEFF\uFEFF${text.replaceAll("\n", "\r\r\n")}`,
  CR: (text) => text.replaceAll("\n", "\r"),
};

describe.each(Object.entries(SAVED_AS))("in a file with %s", (_, saved) => {
  it.each(Object.entries(ADDED))("a key is added and removed %s", (_, [marked, keys = MODE]) => {
    const [before, after] = [marked.replace(/«.*»/s, ""), marked.replace(/[«»]/g, "")].map(saved);
    expect(change(before, keys, "all")).toBe(after);
    expect(change(after, keys, undefined)).toBe(before);
  });

  it.each([
    ["chat:\n    replyToMode:   off  # why", "chat:\n    replyToMode:   all  # why"],
    ["chat: { 'replyToMode': 'off', a: b }", "chat: { 'replyToMode': 'all', a: b }"],
    ["chat:\n    replyToMode: # later", "chat:\n    replyToMode: all # later"],
    ["chat: # defaults", "chat: { replyToMode: all } # defaults"],
    ["chat: ~", "chat: { replyToMode: all }"],
    ["chat: *base", "chat: { <<: *base, replyToMode: all }"],
    ["chat:\n    replyToMode: *mode", "chat:\n    replyToMode: all"],
  ])("%j becomes %j", (before, after) => {
    const file = (line) =>
      saved(`x-base: &base { replyToMode: &mode off }\nchannels:\n  ${line}\n`);
    expect(change(file(before), MODE, "all")).toBe(file(after));
  });
});

it.each([
  ["chat:\n    replyToMode: off # why\n    a: b", "chat:\n    # why\n    a: b", MODE],
  ["chat:\n    replyToMode: off", "chat:", MODE],
  ["chat: { replyToMode: off, a: b }", "chat: { a: b }", MODE],
  [
    "chat:\n    chats:\n      c: # home\n        replyToMode: off",
    "chat:\n    chats:\n      c: # home",
    ofChat("c"),
  ],
])("removing the key from %j keeps comments and the channel", (before, after, keys) => {
  expect(change(`channels:\n  ${before}\n`, keys, undefined)).toBe(`channels:\n  ${after}\n`);
});

it.each([
  ["channels:\n  chat:\n    replyToMode: ${MODE}\n", MODE, "all", "Change that variable"],
  ["channels:\n  chat: &both { a: b }\n  irc: *both\n", MODE, "all", "anchor"],
  [
    "channels:\n  chat: { replyToMode: &m off }\n  irc: { replyToMode: *m }\n",
    MODE,
    "all",
    "anchor",
  ],
  [
    "x-a: &a { chats: { b: { c: d } } }\nchannels:\n  chat: { <<: *a }\n",
    ofChat("e"),
    "all",
    "anchor",
  ],
  ["x-a: &a { replyToMode: off }\nchannels:\n  chat: { <<: *a }\n", MODE, undefined, "anchor"],
  ["channels: {\n", MODE, "all", "forkline check"],
])("%j is refused", (text, keys, value, reason) => {
  expect(() => change(text, keys, value)).toThrow(reason);
});

describe("the file", () => {
  const TEXT =
    "# Die Größe der Käsestücke, für später\r\nchannels:\r\n  chat:\r\n    replyToMode: first\r\n";
  const fileWith = (bytes) => join(folderWith({ "forkline.yaml": bytes }), "forkline.yaml");
  const write = (file, stamp = stampOf(file)) =>
    writeKey({ file, sources: { env: ENV, home: "" } }, stamp, changeOf(MODE, "all"));

  it.each([
    ["UTF-8 with a BOM", (text) => Buffer.from(`\uFEFF${text}`)],
    ["UTF-16 LE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["UTF-16 BE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
    ["UTF-16 with no BOM", (text) => Buffer.from(text, "utf16le")],
    ["Windows-1252", (text) => Buffer.from(text, "latin1")],
  ])("stays in %s", async (_, encode) => {
    const file = fileWith(encode(TEXT));
    await write(file);
    expect(readFileSync(file)).toEqual(encode(TEXT.replace("first", "all")));
  });

  it("is written through a link, and keeps its permissions", async () => {
    const target = fileWith(TEXT);
    const link = join(folderWith(), "forkline.yaml");
    chmodSync(target, 0o640);
    symlinkSync(target, link);
    await write(link);
    expect(readFileSync(target, "utf8")).toContain("replyToMode: all");
    expect([lstatSync(link).isSymbolicLink(), statSync(target).mode & 0o777]).toEqual([
      true,
      0o640,
    ]);
  });

  it("is left alone if it has changed, is read-only or does not exist", async () => {
    const file = fileWith(TEXT);
    const stamp = stampOf(file);
    writeFileSync(file, `${TEXT}# newer\r\n`);
    await expect(write(file, stamp)).rejects.toThrow("has changed meanwhile");
    chmodSync(file, 0o444);
    await expect(write(file)).rejects.toThrow("is read-only");
    expect(readFileSync(file, "utf8")).toBe(`${TEXT}# newer\r\n`);
    await expect(write(undefined, "")).rejects.toThrow("forkline init");
  });
});
