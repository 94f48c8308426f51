import { dirname, join } from "node:path";
import { DEFAULT_CONFIG } from "@forkline/core";
import { describe, expect, test } from "vitest";
import { findConfigFile, loadConfig } from "../../src/config/load.ts";
import { ENV, folderWith, load, pluginSource, problemsOf, WITH_CHAT } from "./folder.ts";

describe("finding the file", () => {
  test("the option comes first, then the variable, the working folder and the home", () => {
    const home = folderWith({ ".forkline/forkline.yaml": "" });
    const cwd = folderWith({ "forkline.yaml": "" });
    const env = { FORKLINE_CONFIG: "~/b.yaml" };
    expect(findConfigFile({ file: "a.yaml", env, cwd, home })).toBe(join(cwd, "a.yaml"));
    expect(findConfigFile({ env, cwd, home })).toBe(join(home, "b.yaml"));
    expect(findConfigFile({ env: {}, cwd, home })).toBe(join(cwd, "forkline.yaml"));
    expect(findConfigFile({ env: {}, cwd: home, home })).toBe(
      join(home, ".forkline/forkline.yaml"),
    );
  });

  test("a file that was named and is missing is an error", async () => {
    const loading = loadConfig({ file: "gone.yaml", cwd: folderWith(), env: {} });
    await expect(loading).rejects.toThrow(/gone\.yaml:1: the file does not exist/);
  });

  test("with no file, the web chat listens on loopback", async () => {
    const cwd = folderWith();
    const config = await loadConfig({ cwd, home: cwd, env: {} });
    expect(config).toMatchObject({
      file: undefined,
      dataDir: join(cwd, ".forkline/data"),
      accounts: [{ channel: "webchat", id: "default" }],
      http: { host: "127.0.0.1", port: 8787 },
      model: { provider: "echo" },
    });
  });
});

describe("defaults", () => {
  test.each([
    "",
    "# nothing\n",
    "---\n",
    "model:\nchannels:\nhttp:\nwebhooks:\nlimits:\n  queueLength:",
  ])("%j is core's defaults, and nothing listens", async (yaml) => {
    const { core, http, webhookBytes } = await load(yaml);
    expect(core).toStrictEqual({ ...DEFAULT_CONFIG, timezone: expect.any(String) });
    expect(http).toBeUndefined();
    expect(webhookBytes).toBe(1024 * 1024);
  });

  test.each([
    ["", {}, "echo"],
    ["", { ANTHROPIC_API_KEY: "" }, "echo"],
    ["", { ANTHROPIC_API_KEY: "key" }, "anthropic"],
    ["", { ANTHROPIC_BASE_URL: "http://127.0.0.1:1" }, "anthropic"],
    ["model: { baseUrl: 'http://127.0.0.1:1' }", {}, "anthropic"],
    ["model: { provider: Echo }", { ANTHROPIC_API_KEY: "key" }, "echo"],
  ])("%j with %j is answered by %s", async (yaml, env, provider) => {
    expect((await load(yaml, { env })).model.provider).toBe(provider);
  });
});

test("jobs, tools and paths arrive in the form that the gateway uses", async () => {
  const yaml = `${WITH_CHAT}
dataDir: state
assistant: { instructionsFile: persona.md }
people: { sam: { owner: true, identities: ["Chat:007"] } }
routines: { brief: { cron: "0  8 * * 1-5", prompt: Go, to: "CHAT:-5" } }
webhooks: { deploy: { secret: hook-secret, prompt: Look, to: sam } }
modules: [./tools.mjs, tools.mjs]
mcpServers:
  files: { command: ./bin/serve, args: [--port, 080], env: { API_KEY: mcp-key, MODE: fast } }
  far: { url: "https://ann:url-pass@mcp.example", headers: { Authorization: Bearer mcp-token } }
workers: { scout: { description: Looks, instructions: Look, approval: { "files__*": Deny } } }
limits: { webhookBytes: 2 KB }
http: { port: 0, allowedHosts: Chat.Example }`;
  const config = await load(yaml, { files: { "persona.md": "Be ${kind}.\r\n", "tools.mjs": "" } });
  const folder = dirname(config.file);
  expect(config).toMatchObject({
    dataDir: join(folder, "state"),
    core: {
      assistant: { instructions: "Be ${kind}." },
      people: { sam: { owner: true, identities: ["chat:007"] } },
      routines: { brief: { cron: "0 8 * * 1-5", to: "chat:-5", isolated: false, quiet: false } },
    },
    webhooks: { deploy: { secret: "hook-secret", to: "sam", isolated: true, quiet: false } },
    modules: [join(folder, "tools.mjs")],
    mcpServers: {
      files: { command: join(folder, "bin/serve"), args: ["--port", "080"], cwd: folder },
      far: { headers: { Authorization: "Bearer mcp-token" } },
    },
    workers: [{ name: "scout", tools: [], approval: { "files__*": "deny" } }],
    webhookBytes: 2048,
    http: { host: "127.0.0.1", port: 0, allowedHosts: ["chat.example"] },
  });
  expect(config.secrets.toSorted()).toEqual([
    "hook-secret",
    "mcp-key",
    "mcp-token",
    "token-from-env",
    "url-pass",
  ]);
});

describe("accounts", () => {
  const idsOf = async (yaml, options) => (await load(yaml, options)).accounts.map(({ id }) => id);

  test("inherit settings but no credentials, while rules stay as they were written", async () => {
    const { accounts, core } = await load(`${WITH_CHAT}    token: main-token
    retries: 2
    replyToMode: first
    accounts:
      work: { token: work-token, rooms: [a], streaming: false }`);
    const inherited = { server: "https://chat.example", retries: 2 };
    expect(accounts).toEqual([
      { channel: "chat", id: "default", settings: { ...inherited, token: "main-token" } },
      {
        channel: "chat",
        id: "work",
        settings: { ...inherited, token: "work-token", rooms: ["a"] },
      },
    ]);
    expect(core.channels).toEqual({
      chat: {
        retries: 2,
        replyToMode: "first",
        accounts: { work: { rooms: ["a"], streaming: false } },
      },
    });
  });

  test("only the default account reads the plugin's variable", async () => {
    expect(await problemsOf(`${WITH_CHAT}    accounts: { work: {} }`)).toEqual([
      expect.stringMatching(/^4: channels.chat.accounts.work.token: is missing.*inherit no cred/),
    ]);
  });

  test("a channel with no credentials of its own has no default account", async () => {
    const yaml = `${WITH_CHAT}    accounts: { work: { token: work-token } }`;
    expect(await idsOf(yaml, { env: {} })).toEqual(["work"]);
    expect(await idsOf(yaml, { env: ENV })).toEqual(["default", "work"]);
    expect(await idsOf(yaml, { env: { CHAT_TOKEN: "work-token" } })).toEqual(["work"]);
  });

  test("where a platform has no credentials, the required keys make a default account", async () => {
    const nick = `settings: { nick: { type: "string", description: "", required: true } }`;
    const options = { files: { "chat.mjs": pluginSource(nick) } };
    const yaml = `${WITH_CHAT}    accounts: { work: { nick: b } }`;
    expect(await idsOf(yaml, options)).toEqual(["work"]);
    expect(await idsOf(`${yaml}\n    nick: a`, options)).toEqual(["default", "work"]);
  });

  test("what is disabled is left out, with its unset variables and its plugin", async () => {
    const config = await load(`${WITH_CHAT}    accounts:
      old: { enabled: no, token: "\${GONE}" }
  other: { enabled: false, plugin: ./missing, token: "\${GONE}" }`);
    expect(config.accounts.map(({ id }) => id)).toEqual(["default"]);
    expect(config.core.channels).toEqual({ chat: { accounts: {} } });
    expect([...config.plugins.keys()]).toEqual(["chat"]);
  });
});
