import { expect, test } from "vitest";
import { load, problemsOf, WITH_CHAT } from "./folder.ts";

const inChat = (line) => `${WITH_CHAT}    ${line}`;
const routine = (cron, to) =>
  `${WITH_CHAT}people: { sam: }\nroutines: { r: { cron: "${cron}", prompt: Go, to: "${to}" } }`;
const hook = (keys) =>
  `people: { sam: }\nwebhooks: { h: { secret: a-long-secret!, prompt: Go, to: sam, ${keys} } }`;

test.each([
  [inChat("replyToMod: first"), /^4: channels.chat.replyToMod: .*"replyToMode"/],
  [inChat("replyToMode: frist"), /^4: channels.chat.replyToMode: .*"frist".*"first"/],
  [inChat("replyToMode: true"), /must be off, first or all/],
  [inChat("reply_to_mode: all"), /"replyToMode"/],
  [inChat("retrys: 1"), /"retries"/],
  [inChat("server: chat.example"), /^4: channels.chat.server: must be an address/],
  [inChat("enabled: flase"), /enabled: must be true or false/],
  [inChat("allowFrom: 1, 2"), /must be a list/],
  [inChat('allowFrom: ["*"]'), /allowFrom\[0\]: .*open/],
  [inChat("allowFrom: [“1”]"), /curly quotes/],
  [inChat("allowFrom: [1\u200b]"), /invisible/],
  [inChat("rooms:\n      - #general"), /^5: channels.chat.rooms\[0\]: .*quotes/],
  [inChat('chats: { "*": {} }'), /on the channel/],
  [inChat("token: ${NOPE}"), /^4: channels.chat.token: NOPE is not set/],
  [inChat("token: $CHAT_TOKEN"), /written \$\{NAME\}/],
  [inChat("token: ${A:-b}"), /names no variable/],
  [inChat("token: !abc"), /needs quotes/],
  [inChat("retries: 1\n    retries: 2"), /^5: .*already set on line 4/],
  [`${WITH_CHAT}  CHAT: {}`, /^4: channels.CHAT: .*ignore case/],
  [`${WITH_CHAT}  "chat ": {}`, /^4: .*already set on line 2/],
  ["channels: { telegarm: {} }", /Did you mean "telegram"/],
  ["channels: { chat: false }", /enabled: false/],
  ["channels: { Constructor: {} }", /not a valid channel name/],
  ["channels: { chat: { plugin: ./gone } }", /channels.chat.plugin: .*does not exist/],
  ["people: { __proto__: { owner: true } }", /people.__proto__: is a reserved name/],
  ["people: { constructor: {} }", /reserved name/],
  ["people: { a: { identities: [1001] } }", /must be channel:id/],
  ["people: { a: { identities: [telegram: 1] } }", /with no space/],
  ["people: { a: { identities: [slak:U1] } }", /"slack"/],
  ["people:\n  a: { identities: [irc:1] }\n  b: { identities: [IRC:1] }", /^3: .*belongs to a/],
  [
    `${routine("0 8 * * *", "opss")}\ndestinations: { ops: "chat:1" }`,
    /^5: routines.r.to: .*"ops"/,
  ],
  [`${WITH_CHAT}destinations: { ops: "chatt:1" }`, /^4: destinations.ops: .*"chat"/],
  [`${WITH_CHAT}destinations: { ops: C0OPS }`, /^4: destinations.ops: must be channel:chat/],
  [`${WITH_CHAT}people: { a: }\ndestinations: { a: "chat:1" }`, /^5: .*is a person's name/],
  [`${WITH_CHAT}people: { a: { home: "chatt:1" } }`, /^4: people.a.home: .*"chat"/],
  [`${WITH_CHAT}people: { a: { home: "chat:2" }, b: { identities: ["chat:2"] } }`, /chat of b/],
  ["people: { a: { timezone: Europe/Lisboa } }", /people.a.timezone: .*"Europe\/Lisbon"/],
  [hook("notify: [sma]"), /^2: webhooks.h.notify\[0\]: .*"sam"/],
  [hook("verify: gitub"), /webhooks.h.verify: .*"github"/],
  [hook("verify: standard"), /webhooks.h.secret: must be base64/],
  ["retention: 180", /^1: retention: must be a time/],
  ["retention: 6m", /^1: retention: .*Six months is 180d/],
  [routine("0 25 * * *", "sam"), /routines.r.cron: is not a cron line/],
  [routine("2030-01-01T08:00:00", "sam"), /is not a cron line/],
  [routine("0 8 30 2 *", "sam"), /never comes due/],
  [routine("0 8 * * *", "sma"), /Did you mean "sam"/],
  [routine("0 8 * * *", "slack:C1"), /not set up/],
  [routine("0 8 * * *", "chat/work:1"), /no account "work"/],
  ["routines:\n  r:\n    cron: */5 * * * *", /^3: .*quotes/],
  ["timezone: Europe/Berlim", /"Europe\/Berlin"/],
  ["forks: { idleTimeout: 10 }", /with its unit/],
  ["forks: { replyWindow: 1M }", /with its unit/],
  ["tools: { timeout: 30d }", /24d or less/],
  ["limits: { attachmentBytes: big }", /must be a size/],
  ["model:\n  maxTokens: 16,000", /whole number/],
  ["model:\n  maxTokens: 16.000", /whole number/],
  ["model: { provider: anthropic }", /needs a key/],
  ["http: { port: 70000 }", /0 to 65535/],
  ["http: { host: 'localhost:80' }", /no scheme or port/],
  ["http: { token: '' }", /is empty/],
  ["http: { token: pässwort-lang-genug }", /must be ASCII/],
  ["channels: { replyToMode: all }", /Indent it under one/],
  [
    "channels: { webchat: }\nroutines: { r: { cron: 0 8 * * *, prompt: Go, to: 'webchat:sam' } }",
    /write webchat:owner/,
  ],
  ["assistant: { instructionsFile: gone.md }", /gone.md does not exist/],
  ["assistant: { instructions: a, instructionsFile: chat.mjs }", /Keep one/],
  ["modules: [gone.mjs]", /modules\[0\]: .*is not a file/],
  ["mcpServers: { a: }", /either a command or a url/],
  ["mcpServers: { a: { command: x, headers: {} } }", /headers: does nothing/],
  ["workers: { a: { description: x } }", /workers.a.instructions: is missing/],
  ["log:\n\tlevel: info", /^2: .*not tabs/],
  ["log:\n\u00a0\u00a0level: info", /^2: .*no-break/],
  ["dataDir:\u00a0data\nlog: {}", /^1: .*no-break/],
  ["http: { token: ${A} }", /in quotes/],
  ["log: {}\n---\nhttp: {}", /^2: .*second document/],
  ["x-a: &a { b: *a }", /inside its own anchor/],
  ["- a", /"key: value" lines/],
  [Buffer.from("PK\x03\x04\x14\0\0\0\x08\0", "latin1"), /^1: .*not a text file/],
])("%j is refused with its cause", async (yaml, expected) => {
  expect(await problemsOf(yaml)).toEqual([expect.stringMatching(expected)]);
});

test("one error lists every problem in the order of the file", async () => {
  const yaml = `timezon: UTC\n${WITH_CHAT}    dmPolicy: opne\nhttp:\n  port: \${PORT}\nmodules: [gone]`;
  const { message } = await load(yaml).catch((error) => error);
  expect(message.split("\n").map((line) => line.match(/forkline\.yaml:\d+: \S+/)[0])).toEqual([
    "forkline.yaml:1: timezon:",
    "forkline.yaml:5: channels.chat.dmPolicy:",
    "forkline.yaml:7: http.port:",
    "forkline.yaml:8: modules[0]:",
  ]);
});

test("a config that was copied with its Markdown fence is told so", async () => {
  expect((await problemsOf("```yaml\nlog: {}\n```"))[0]).toMatch(/^1: .*Remove the ```/);
  expect(await problemsOf("```yaml\n# Mine\nlog: {}\nmodules: [a]\n```")).toEqual([
    expect.stringMatching(/^1: .*Remove the ```/),
  ]);
});

const SECRET = "s3cr3t-Value-0123456789";
test.each([
  `http: { token:${SECRET} }`,
  `http: { token ${SECRET} }`,
  `http:\n  token=${SECRET}`,
  `http: { token: "${SECRET}`,
  `http: { token: "a" ${SECRET} }`,
  `http:\n  token: *${SECRET}`,
  `http:\n  token: |${SECRET}`,
  `http:\n  token: !a!${SECRET} b`,
  `http:\n  port: ${SECRET}`,
  `http:\n  tokn: ${SECRET}`,
  `log:\n  level: ${SECRET}`,
  `model:\n  baseUrl: ftp://a:${SECRET}@b`,
  'modules: ["${SOME_TOKEN}"]',
])("the problems of %j do not show the secret", async (yaml) => {
  const problems = await problemsOf(yaml, { env: { SOME_TOKEN: SECRET } });
  expect(problems.join()).not.toContain("s3cr3t");
});

test("aliases that multiply without bound are refused", async () => {
  const levels = Array.from(
    { length: 12 },
    (_, n) => `x-${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`).join(", ")}]`,
  );
  expect(await problemsOf(["x-0: &a0 x", ...levels].join("\n"))).toEqual([
    expect.stringContaining("fewer aliases"),
  ]);
});
