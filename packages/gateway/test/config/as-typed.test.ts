import fc from "fast-check";
import { expect, test } from "vitest";
import { ENV, load, WITH_CHAT } from "./folder.ts";

const rulesOf = async (lines) => (await load(WITH_CHAT + lines)).core.channels.chat;

test.each(["off", "Off", "OFF", '" off "', "false", "False", "ｏｆｆ"])(
  "replyToMode: %s is off",
  async (typed) => {
    expect(await rulesOf(`    replyToMode: ${typed}`)).toEqual({ replyToMode: "off" });
  },
);

test("an unquoted id keeps every character, in a list and as a key", async () => {
  const ids = fc.stringMatching(/^-?(0x|0o|00)?[0-9]{1,22}(\.[0-9]{1,6}|e[0-9])?$/);
  const property = fc.asyncProperty(ids, async (id) => {
    const rules = await rulesOf(`    allowFrom: [${id}]\n    chats:\n      ${id}: {}`);
    expect(rules).toEqual({ allowFrom: [id], chats: { [id]: {} } });
  });
  await fc.assert(property, { seed: 1, numRuns: 30, examples: [["1234567890123456789"]] });
});

const TEXT = "assistant:\n  name: Zoë\n  instructions: |\n    One\n    Two\n";
test.each([
  ["a BOM", `\uFEFF${TEXT}`],
  ["CRLF", TEXT.replaceAll("\n", "\r\n")],
  ["CR", TEXT.replaceAll("\n", "\r")],
  ["UTF-16LE", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
  ["UTF-16 and no BOM", Buffer.from(TEXT, "utf16le")],
  ["Windows-1252", Buffer.from(TEXT, "latin1")],
  ["document markers", `---\n${TEXT}---\n`],
  ["JSON", JSON.stringify({ assistant: { name: "Zoë", instructions: "One\nTwo" } }, null, "\t")],
])("a file with %s reads the same", async (_, content) => {
  expect((await load(content)).core.assistant).toEqual({ name: "Zoë", instructions: "One\nTwo" });
});

test("anchors and merge keys work, and a section's own keys win", async () => {
  const { core } = await load(`x-a: &a { streaming: false, replyToMode: all }
x-b: &b { streaming: true, pacing: false }
x-ids: &ids [01]
${WITH_CHAT}    replyToMode: first
    <<: [*a, *b]
    allowFrom: *ids`);
  expect(core.channels.chat).toEqual({
    streaming: false,
    pacing: false,
    replyToMode: "first",
    allowFrom: ["01"],
  });
});

test("a channel's name ignores case and outer spaces", async () => {
  const { core } = await load('channels:\n  " Chat ": { plugin: ./chat.mjs }');
  expect(Object.keys(core.channels)).toEqual(["chat"]);
});

test("variables fill numbers, booleans and keys, and are expanded only once", async () => {
  const yaml = `${WITH_CHAT}    chats: { "\${ROOM}": {} }
http:
  port: \${PORT}
split:
  enabled: \${SPLIT}
assistant:
  instructions: $\${PORT} \${NESTED} $5`;
  const env = { ...ENV, ROOM: "9", PORT: "81", SPLIT: "false", NESTED: "${PORT}: #$&" };
  const { http, core } = await load(yaml, { env });
  expect([http.port, core.split.enabled]).toEqual([81, false]);
  expect(core.channels.chat.chats).toEqual({ 9: {} });
  expect(core.assistant.instructions).toBe("${PORT} ${PORT}: #$& $5");
});

test("a .env beside the file fills in what the environment lacks", async () => {
  const files = { ".env": '\uFEFFA=file\r\nexport B="file"\r\nCHAT_TOKEN=dotenv-token\r\n' };
  const yaml = `${WITH_CHAT}assistant:\n  name: \${A} \${B}`;
  const { core, accounts } = await load(yaml, { env: { A: "env", B: "" }, files });
  expect(core.assistant.name).toBe("env file");
  expect(accounts[0].settings.token).toBe("dotenv-token");
});

test.each([
  ["90s", 90_000],
  ["1h30m", 5_400_000],
  ["1.5 Hours", 5_400_000],
  ["250ms", 250],
  ["2w", 1_209_600_000],
])("the duration %s is %i ms", async (typed, ms) => {
  expect((await load(`forks:\n  idleTimeout: ${typed}`)).core.forks.idleTimeout).toBe(ms);
});

test.each([
  ["512", 512],
  ["1.5 KiB", 1536],
  ["20mb", 20 * 1024 * 1024],
])("the size %s is %i bytes", async (typed, bytes) => {
  const { limits } = (await load(`limits:\n  attachmentBytes: ${typed}`)).core;
  expect(limits.attachmentBytes).toBe(bytes);
});
