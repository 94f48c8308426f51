import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { assistantAt, ruleAt } from "@forkline/core";
import { loadConfig } from "@forkline/gateway";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { importOpenClaw } from "../src/import-openclaw/index.ts";

const FULL = `// openclaw.json
{
  agents: { defaults: { model: { primary: "anthropic/claude-opus-5" }, workspace: "~/w" } },
  session: { identityLinks: { sam: ["telegram:1001", "slack:U0SAM", "discord:77", "signal:+1"] } },
  gateway: { auth: { token: "LITERAL-gateway" } },
  channels: {
    whatsapp: {},
    telegram: {
      botToken: "123:LITERAL",
      replyToMode: "batched",
      allowFrom: [1001, "tg:1002", "@ann"],
      groups: { "*": { requireMention: true }, "-100123": { requireMention: false } },
      accounts: { work: { botToken: "456:LITERAL", replyToMode: "all", allowFrom: ["1001"] } },
    },
    discord: { token: { source: "env", id: "MY_DISCORD" }, dm: { policy: "allowlist" } },
    slack: {
      botToken: "\${MY_SLACK}", appToken: "xapp-LITERAL",
      replyToModeByChatType: { channel: "first" },
      allowFrom: ["U0SAM"],
      channels: { C0TEAM: { requireMention: false }, "#general": { allow: true } },
    },
  },
}`;

/** Loads the output for real, with each variable set to its own name. */
function loadOutput(yaml) {
  const cwd = mkdtempSync(join(tmpdir(), "forkline-import-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "forkline.yaml"), yaml);
  const env = Object.fromEntries((yaml.match(/(?<=\$\{)\w+/g) ?? []).map((name) => [name, name]));
  return loadConfig({ cwd, env, home: cwd });
}

const imported = (config) => parse(importOpenClaw(JSON.stringify(config)).yaml);

test("a whole config is carried over, and loads", async () => {
  const { core, accounts } = await loadOutput(importOpenClaw(FULL).yaml);
  expect(core.model.id).toBe("claude-opus-5");
  expect(core.people).toEqual({
    sam: { owner: false, identities: ["telegram:1001", "slack:U0SAM"] },
  });
  expect(core.channels).toMatchObject({
    telegram: {
      replyToMode: "first",
      allowFrom: ["1001", "1002"],
      requireMention: true,
      chats: { "-100123": { requireMention: false } },
      accounts: { work: { replyToMode: "all", allowFrom: ["1001"] } },
    },
    discord: { replyToMode: "off", dmPolicy: "allowlist" },
    slack: {
      replyToModeByChatType: { channel: "first" },
      chats: { C0TEAM: { requireMention: false } },
    },
  });
  expect(accounts.map(({ settings }) => settings.botToken ?? settings.token)).toEqual([
    "TELEGRAM_BOT_TOKEN",
    "TELEGRAM_WORK_BOT_TOKEN",
    "MY_DISCORD",
    "MY_SLACK",
  ]);
});

test("the notes name what was changed or left out, and no token is printed", () => {
  const { yaml, notes } = importOpenClaw(FULL);
  expect(yaml + notes.join()).not.toContain("LITERAL");
  for (const expected of [
    /^channels.telegram.botToken: .*Set TELEGRAM_BOT_TOKEN/,
    /^channels.telegram.replyToMode: batched becomes first/,
    /^channels.telegram.allowFrom\[2\]: is left out/,
    /^channels.slack.channels.#general: is left out/,
    /^session.identityLinks.sam\[2\]: is left out/,
    /^channels.whatsapp: has no equivalent/,
    /^agents.defaults.workspace: has no equivalent/,
    /^gateway: has no equivalent/,
  ]) {
    expect(notes).toContainEqual(expect.stringMatching(expected));
  }
});

test.each([
  [
    { dmPolicy: "open", allowFrom: ["*"] },
    { dmPolicy: "open", allowFrom: [] },
  ],
  [{ dmPolicy: "open", allowFrom: ["1"] }, { dmPolicy: "allowlist" }],
  [{ dmPolicy: "friends" }, { dmPolicy: "disabled" }],
  [{ dm: { enabled: false } }, { dmPolicy: "disabled" }],
  [{ allowFrom: [2 ** 60] }, { allowFrom: [] }],
  [{ enabled: false }, { enabled: false }],
])("%j lets in nobody new", (telegram, expected) => {
  expect(imported({ channels: { telegram } }).channels.telegram).toMatchObject(expected);
});

/** The policy in force in the chats of that platform that end in 1, 2 and 3. */
async function groupPolicies(channel, section, accountId = "default") {
  const { yaml } = importOpenClaw(JSON.stringify({ channels: { [channel]: section } }));
  const { core } = await loadOutput(yaml);
  const prefix = { telegram: "-", discord: "", slack: "C" }[channel];
  return [1, 2, 3]
    .map((end) => ({ channel, accountId, place: { chatId: prefix + end, chatType: "group" } }))
    .map((at) => ruleAt(core, at, "groupPolicy"))
    .join(" ");
}

const NONE = "disabled disabled disabled";

test.each([
  ["telegram", { allowFrom: ["1"] }, NONE],
  ["telegram", { groupPolicy: "open" }, "open open open"],
  ["telegram", { groupPolicy: "friends", groups: { "*": {} } }, NONE],
  ["telegram", { groupPolicy: "disabled", groups: { "-1": { groupPolicy: "open" } } }, NONE],
  ["telegram", { groupPolicy: "open", groups: { "-1": {} } }, "open disabled disabled"],
  ["telegram", { groupPolicy: "open", groupAllowFrom: ["1"] }, "allowlist allowlist allowlist"],
  ["telegram", { groups: { "-1": {}, "-2": { groupPolicy: "open" } } }, "allowlist open disabled"],
  ["telegram", { groups: { "*": {}, "-1": { enabled: false } } }, "disabled allowlist allowlist"],
  [
    "telegram",
    { groups: { "-1": { topics: { 5: { enabled: false } } }, "-2": {} } },
    "disabled allowlist disabled",
  ],
  ["telegram", { allowFrom: ["1", "2"], groupAllowFrom: ["1"], groups: { "*": {} } }, NONE],
  [
    "telegram",
    { allowFrom: ["1"], groups: { "*": {}, "-2": { allowFrom: ["7"] } } },
    "allowlist disabled allowlist",
  ],
  ["discord", { guilds: { 9: {} } }, NONE],
  ["discord", { guilds: { "*": {}, 9: { channels: { 1: {} } } } }, "allowlist disabled disabled"],
  ["discord", { guilds: { "*": {} } }, "allowlist allowlist allowlist"],
  ["discord", { guilds: { "*": {}, 9: { enabled: false } } }, NONE],
  ["discord", { guilds: { 9: { channels: { 1: {}, "*": {} } } } }, "allowlist disabled disabled"],
  [
    "discord",
    { allowFrom: ["5"], guilds: { 9: { users: ["5"], roles: ["6"], channels: { 1: {} } } } },
    "allowlist disabled disabled",
  ],
  ["discord", { allowFrom: ["5"], guilds: { 9: { roles: ["Mods"], channels: { 1: {} } } } }, NONE],
  ["discord", { allowFrom: ["5"], guilds: { 9: { roles: ["6"] } } }, NONE],
  [
    "slack",
    { channels: { C1: {}, C2: { allow: false }, "#general": {} } },
    "allowlist disabled disabled",
  ],
  [
    "slack",
    { channels: { "*": {}, C1: {}, "#secret": { allow: false } } },
    "allowlist disabled disabled",
  ],
])("%s with %j answers no group that it did not: %s", async (channel, section, expected) => {
  expect(await groupPolicies(channel, section)).toBe(expected);
});

test.each([
  [{}, "allowlist disabled disabled"],
  [{ groups: { "-2": {} } }, "disabled allowlist disabled"],
  [{ groups: {} }, NONE],
  [{ groupPolicy: "disabled" }, NONE],
])(
  "an account with %j gets none of its channel's groups by mistake: %s",
  async (work, expected) => {
    const telegram = { botToken: "1", groups: { "-1": {} }, accounts: { work } };
    expect(await groupPolicies("telegram", telegram, "work")).toBe(expected);
  },
);

test("an account is not opened to everyone where its channel lists people", () => {
  const accounts = { work: { dmPolicy: "open", allowFrom: ["*"] } };
  const { telegram } = imported({
    channels: { telegram: { allowFrom: ["1"], accounts } },
  }).channels;
  expect(telegram.accounts.work.dmPolicy).toBe("allowlist");
});

test.each([
  [{ allowFrom: ["1"] }, true],
  [{ dmPolicy: "open", allowFrom: ["*"], groups: { "-1": { allowFrom: ["2"] } } }, false],
  [{ dmPolicy: "open", allowFrom: ["*"] }, true],
  [{}, false],
  [{ allowFrom: ["1"], dmPolicy: "disabled" }, false],
  [{ allowFrom: ["1"], enabled: false }, false],
  [{ allowFrom: ["1"], accounts: { a: {}, b: { allowFrom: ["2"] } } }, false],
])("with %j, a linked identity becomes a person: %s", (telegram, carried) => {
  const session = { identityLinks: { sam: ["telegram:1"] } };
  expect("people" in imported({ session, channels: { telegram } })).toBe(carried);
});

test("two tokens never share a variable", () => {
  const accounts = {
    "a-b": { botToken: "1" },
    a_b: { botToken: "2" },
    c: { botToken: "${TELEGRAM_A_B_BOT_TOKEN}" },
  };
  const written = imported({ channels: { telegram: { accounts } } }).channels.telegram.accounts;
  expect(new Set(Object.values(written).map(({ botToken }) => botToken)).size).toBe(3);
});

test.each([
  "{}",
  "\uFEFF{ channels: [], session: 3, agents: null }",
  "{ agents: { list: [3, null, { id: 'a.b', model: [] }, { id: 'toString', name: 4 }] }, bindings: [7, { match: 2 }] }",
  "{ channels: { slack: true, discord: { guilds: { 'a': null }, allowFrom: {} } } }",
  "{ channels: { telegram: { botToken: 'a', accounts: { default: {}, 'x y': {}, constructor: {} } } } }",
  "{ channels: { telegram: { allowFrom: 1 } }, session: { identityLinks: { 'a:${B}': ['telegram:1'], c: ['telegram:1'] } } }",
])("the odd config %s still gives one that loads", async (text) => {
  await expect(loadOutput(importOpenClaw(text).yaml)).resolves.toHaveProperty("core");
});

const SETTINGS = {
  agents: {
    defaults: {
      userTimezone: "America/Chicago",
      model: { primary: "opus" },
      models: { "anthropic/claude-opus-5": { alias: "opus", params: { maxTokens: 9000 } } },
      thinkingDefault: "minimal",
      contextTokens: 100_000,
      maxConcurrent: 3,
      mediaMaxMb: 5,
      systemPromptOverride: "Write ${x} as it is.",
      compaction: { model: "anthropic/claude-haiku-5", notifyUser: false },
      subagents: { runTimeoutSeconds: 90 },
      heartbeat: { every: "30m" },
    },
    list: [{ id: "work" }, { id: "main", default: true, identity: { name: "Ada" } }],
  },
  models: { providers: { anthropic: { baseUrl: "https://llm.example/v1", apiKey: "LITERAL" } } },
  tools: { web: { search: { enabled: true } } },
  messages: { queue: { cap: 20 } },
  hooks: { maxBodyBytes: 4096 },
  logging: { level: "trace", consoleStyle: "json" },
  gateway: {
    port: 18789,
    bind: "lan",
    auth: { token: "LITERAL" },
    controlUi: { allowedOrigins: ["https://claw.example"] },
  },
  mcp: {
    servers: {
      files: { command: "npx", args: ["files", "--api-key", "LITERAL"], env: { DSN: "LITERAL" } },
      wiki: { url: "https://wiki.example/mcp", headers: { Authorization: "Bearer ${WIKI}" } },
      old: { url: "https://old.example/?key=LITERAL", transport: "sse" },
    },
  },
  channels: {
    telegram: {
      botToken: "LITERAL",
      apiRoot: "http://127.0.0.1:8081",
      mediaMaxMb: 50,
      streaming: { mode: "off" },
      accounts: { work: { apiRoot: "https://bots.example", streaming: "partial" } },
    },
    discord: { guilds: { 9: { channels: { 1: { autoThread: true } } } } },
    irc: {
      host: "irc.example",
      nick: "ada",
      channels: ["#mine"],
      nickserv: { password: "LITERAL" },
      allowFrom: ["sam!~sam@host.example", "kim"],
      groups: { "#mine": { requireMention: false } },
    },
  },
};

test("every setting that has an equivalent is carried over, and loads", async () => {
  const { yaml, notes } = importOpenClaw(JSON.stringify(SETTINGS));
  expect(await loadOutput(yaml)).toMatchObject({
    core: {
      timezone: "America/Chicago",
      assistant: { name: "Ada", instructions: "Write ${x} as it is." },
      model: { id: "claude-opus-5", effort: "low", maxTokens: 9000 },
      compaction: { model: "claude-haiku-5", notify: false, thresholdTokens: 80_000 },
      forks: { backgroundTimeout: 90_000 },
      tools: { webSearch: true },
      limits: { modelCallsInFlight: 3, queueLength: 20, attachmentBytes: 50 * 1024 * 1024 },
      channels: {
        telegram: { streaming: false, accounts: { work: { streaming: true } } },
        irc: { allowFrom: ["~sam@host.example"], chats: { "#mine": { requireMention: false } } },
      },
    },
    model: { baseUrl: "https://llm.example", apiKey: "ANTHROPIC_API_KEY" },
    webhookBytes: 4096,
    log: { level: "debug", format: "json" },
    http: { host: "0.0.0.0", port: 18789, token: "FORKLINE_TOKEN", allowedHosts: ["claw.example"] },
    mcpServers: {
      files: { args: ["files", "--api-key", "FILES_ARG_3"], env: { DSN: "FILES_DSN" } },
      wiki: { url: "https://wiki.example/mcp", headers: { Authorization: "Bearer WIKI" } },
    },
    accounts: [
      { settings: { apiRoot: "http://127.0.0.1:8081" } },
      { id: "work", settings: { apiRoot: "https://bots.example" } },
      { settings: { autoThread: true } },
      { settings: { nick: "ada", join: ["#mine"], saslPassword: "IRC_SASL_PASSWORD" } },
    ],
  });
  expect(yaml + notes.join()).not.toContain("LITERAL");
  expect(notes.filter((note) => note.includes("no equivalent"))).toEqual([
    expect.stringMatching(/^agents.list\[0\]/),
  ]);
  expect(notes.join("\n")).toMatch(/heartbeat: .*routines.*mcp.servers.old: .*not SSE/s);
});

test("a value that Forkline would refuse is left out with the reason", async () => {
  const { yaml, notes } = importOpenClaw(
    "{ agents: { defaults: { userTimezone: 'Mars', thinkingDefault: 'off', maxConcurrent: [] } } }",
  );
  await loadOutput(yaml);
  expect(notes).toEqual([
    expect.stringMatching(/userTimezone: is left out, since timezone is not a time zone/),
    expect.stringMatching(/thinkingDefault: is left out, since model.effort must be low, /),
    expect.stringMatching(/maxConcurrent: is left out/),
  ]);
});

test.each([
  [{ guilds: { 8: { roles: ["6"] }, 9: { roles: ["7"] } } }, "allowlist", ["role:6", "role:7"], {}],
  [
    { allowFrom: ["5"], guilds: { 9: { roles: ["6"], channels: { 1: {} } } } },
    "disabled",
    ["5", "role:6"],
    { 1: { groupPolicy: "allowlist", allowFrom: ["role:6"] } },
  ],
  [
    { guilds: { 9: { roles: ["6", "7"], channels: { 1: {}, 2: { roles: ["7", "8"] } } } } },
    "disabled",
    ["role:6", "role:7"],
    { 1: { groupPolicy: "allowlist" }, 2: { groupPolicy: "allowlist", allowFrom: ["role:7"] } },
  ],
  [
    { guilds: { 9: { roles: ["6"] }, 8: { roles: ["7"], channels: { 1: {} } } } },
    "allowlist",
    ["role:6"],
    { 1: { allowFrom: [] } },
  ],
])("the roles of %j count only where they did", (discord, groupPolicy, allowFrom, chats) => {
  const section = { chats: {}, ...imported({ channels: { discord } }).channels.discord };
  expect([section.groupPolicy, section.allowFrom, section.chats]).toEqual([
    groupPolicy,
    allowFrom,
    chats,
  ]);
});

test("agents become assistants, and bindings choose them where they did", async () => {
  const bind = (agentId, channel, match = {}) => ({ agentId, match: { channel, ...match } });
  const { yaml, notes } = importOpenClaw(
    JSON.stringify({
      agents: {
        defaults: { model: "anthropic/claude-haiku-5" },
        entries: {
          main: { default: true, model: "claude-opus-5", systemPromptOverride: "Be private." },
          Work: { identity: { name: "Ada" }, thinkingDefault: "high", workspace: "~/work" },
          family: { tools: { deny: ["exec"] } },
          default: {},
        },
      },
      mcp: { servers: { wiki: { url: "https://wiki.example/mcp" } } },
      channels: {
        telegram: { botToken: "a", accounts: { office: { botToken: "b" } } },
        discord: { guilds: { 9: { channels: { 1: {}, 2: {} } } } },
        slack: {},
      },
      bindings: [
        bind("family", "telegram"),
        bind("work", "telegram", { accountId: "*", peer: { kind: "group", id: "-100" } }),
        bind("main", "telegram", { peer: { kind: "direct", id: 1001 } }),
        bind("work", "discord", { guildId: "9" }),
        bind("default", "discord", { peer: { kind: "channel", id: "2" } }),
        bind("work", "slack", { teamId: "T1" }),
        bind("family", "discord", { guildId: "9", roles: ["6"] }),
        bind("family", "slack", { peer: { kind: "direct", id: "U1" } }),
        bind("nobody", "slack"),
      ],
    }),
  );
  const { core, accounts } = await loadOutput(yaml);
  expect(accounts).toHaveLength(4);
  const inherited = { instructions: "", model: "claude-haiku-5" };
  expect(core.assistants).toEqual({
    work: { ...inherited, name: "Ada", effort: "high", tools: ["wiki__*"] },
    family: { ...inherited, name: "family" },
    "default-2": { ...inherited, name: "default-2", tools: ["wiki__*"] },
  });
  const places = [
    ["telegram", "default", "5", "family"],
    ["telegram", "office", "5", undefined],
    ["telegram", "office", "-100", "work"],
    ["telegram", "default", "1001", undefined],
    ["discord", "default", "1", "work"],
    ["discord", "default", "2", "default-2"],
    ["discord", "default", "3", undefined],
    ["slack", "default", "C1", "work"],
  ];
  expect(
    places.map(([channel, accountId, chatId]) => [
      channel,
      accountId,
      chatId,
      assistantAt(core, { channel, accountId, place: { chatId, chatType: "group" } }),
    ]),
  ).toEqual(places);
  expect(notes.filter((note) => /^(bindings|agents)/.test(note)).sort()).toEqual(
    [
      /Work.workspace: has no equivalent/,
      /default: is renamed to default-2/,
      /family.tools: is left out.*assistants.family.tools/,
      /^bindings\[6\]: .*not by role/,
      /^bindings\[7\]: .*direct chat/,
      /^bindings\[8\]: .*no such agent/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("bad JSON5 is refused with its line", () => {
  expect(() => importOpenClaw('{\n  a: 1,\n  token: "x" b\n}')).toThrow(/line 3/);
  expect(() => importOpenClaw("[]")).toThrow(/not an OpenClaw config/);
});

test("other providers and the fallbacks are carried over, and load", async () => {
  const fallbacks = [
    "lab/big",
    "lab/small",
    "gemini",
    "openrouter/org/model",
    "ollama/qwen3:8b",
    "proxy/m",
    "claude-haiku-5",
  ];
  const { yaml, notes } = importOpenClaw(
    JSON.stringify({
      agents: {
        defaults: {
          model: { primary: "lab/big", fallbacks },
          models: { "google/gemini-3": { alias: "gemini" } },
        },
      },
      models: {
        providers: {
          lab: {
            api: "openai-completions",
            baseUrl: "http://127.0.0.1:8000/v1",
            apiKey: "LITERAL",
            models: [
              { id: "big", contextWindow: 65_536, input: ["text", "image"] },
              { id: "small", contextWindow: 8192, input: ["text"] },
            ],
          },
          ollama: {
            api: "ollama",
            baseUrl: "http://127.0.0.1:11434",
            models: [{ id: "qwen3:8b", contextWindow: 131_072 }],
          },
          proxy: { api: "anthropic-messages", baseUrl: "https://llm.example/v1" },
        },
      },
    }),
  );
  const { core, providers } = await loadOutput(yaml);
  expect(core.model).toMatchObject({
    id: "lab/big",
    fallback: fallbacks.filter((name) => name !== "gemini"),
  });
  expect(providers).toEqual([
    {
      name: "lab",
      api: "openai",
      baseUrl: "http://127.0.0.1:8000/v1",
      apiKey: "LAB_API_KEY",
      contextWindow: 8192,
      inputs: ["text"],
    },
    {
      name: "openrouter",
      api: "openai",
      baseUrl: "https://openrouter.ai/api/v1",
      apiKey: "OPENROUTER_API_KEY",
    },
    { name: "ollama", api: "openai", baseUrl: "http://127.0.0.1:11434" },
    { name: "proxy", api: "anthropic", baseUrl: "https://llm.example/v1" },
  ]);
  expect(yaml + notes.join()).not.toContain("LITERAL");
  expect(notes.join("\n")).toMatch(/LAB_API_KEY.*fallbacks\[2\]: is left out.*OPENROUTER_API_KEY/s);
});
