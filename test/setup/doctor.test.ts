import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { SqliteStore } from "@forkline/store";
import { serveOnLoopback } from "@forkline/testkit";
import { expect, onTestFinished, test } from "vitest";
import { openWorld, startWorld } from "../support/setup.ts";
import { APPS } from "../support/world.ts";
import { tokens } from "./support.ts";

const FILESYSTEM = "@modelcontextprotocol/server-filesystem/dist/index.js";
const FILES = {
  command: process.execPath,
  args: [createRequire(import.meta.url).resolve(FILESYSTEM), "."],
};

/** Gives what is not in order, each as "status check: message fix". */
async function doctor(world, ...flags) {
  chmodSync(world.configFile, 0o600);
  const { status, stdout, stderr } = await world.cli("doctor", "--json", ...flags);
  const { ok, findings } = JSON.parse(stdout);
  expect(ok).toBe(status === 0);
  for (const secret of [...Object.values(tokens(world)), "wrong-secret"]) {
    expect(stdout + stderr).not.toContain(secret);
  }
  const faults = findings
    .filter((finding) => finding.status !== "ok")
    .map(({ status, check, message, fix = "" }) => `${status} ${check}: ${message} ${fix}`);
  return { status, faults, findings };
}
const like = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test("a sound set-up passes, and no database is made and no message taken", async () => {
  const world = await openWorld({ apps: APPS });
  await world.direct("telegram").say("waiting");
  const { status, faults, findings } = await doctor(world);
  expect([status, faults]).toEqual([0, []]);
  expect([...new Set(findings.map(({ check }) => check))]).toEqual([
    "config",
    ...APPS.map((app) => `${app}/default`),
    ...["model", "tools", "database", "access", "secrets"],
  ]);
  expect(existsSync(world.dataDir)).toBe(false);
  expect(world.apps.telegram.pending()).toBe(1);
  expect(world.model.counts.messages).toBe(0);
});

test("privacy mode, the intent, a scope and each model id come with a fix", async () => {
  const world = await openWorld({
    apps: APPS,
    telegram: { privacyMode: true },
    discord: { contentIntent: false },
    slack: { missingScopes: ["im:history"] },
    config: { model: { small: "claude-tiny" }, compaction: { model: "claude-none" } },
  });
  expect(await doctor(world)).toMatchObject({
    status: 1,
    faults: like(
      /^warning telegram.*Privacy mode is on.*setprivacy/,
      /^problem discord.*intent is off.*Intent/,
      /^problem slack.*im:history.*reinstall/,
      /^problem model.*claude-tiny was not found.*offers/,
      /^problem model.*claude-none was not found/,
    ),
  });
  const { stdout } = await world.cli("doctor");
  expect(stdout).toMatch(/discord\/default\n.*\n +PROBLEM +The Message Content.*\n +Fix: /);
  expect(stdout).toContain("Found 4 problems and 1 warning.");
});

test("each refused token is named by its account", async () => {
  const wrong = "999:wrong-secret";
  const channels = {
    telegram: { accounts: { work: { botToken: wrong } } },
    discord: { token: wrong },
    slack: { appToken: wrong },
  };
  const world = await openWorld({ apps: APPS, config: { channels, model: { apiKey: wrong } } });
  expect((await doctor(world)).faults).toEqual(
    like(/telegram\/work.*refused/, /discord.*refused/, /slack.*refused app/, /model.*refused/),
  );
});

test("a server that never answers times out, and the other checks still report", async () => {
  const silent = await serveOnLoopback(() => {});
  onTestFinished(silent.close);
  const world = await openWorld({ config: { channels: { telegram: { apiRoot: silent.url } } } });
  const { status, faults, findings } = await doctor(world, "--timeout", "1");
  expect(status).toBe(1);
  expect(faults[0]).toMatch(/^problem telegram.*no answer within 1 s/);
  expect(findings).toContainEqual(expect.objectContaining({ check: "database", status: "ok" }));
});

test("a plugin that throws its secret has it removed", async () => {
  const world = await openWorld({ apps: [] });
  const plugin = `export default {
    id: "leaky", apiVersion: 1, limits: { textLength: 1000 }, threading: { style: "none" },
    settings: { token: { type: "string", description: "A token.", secret: true } },
    open: ({ settings }) => ({
      async listen() {}, async send() {},
      async diagnose() { throw new Error("No luck with " + settings.token); },
    }),
  };`;
  writeFileSync(join(world.dir, "leaky.mjs"), plugin);
  world.configure({ channels: { leaky: { plugin: "./leaky.mjs", token: "wrong-secret" } } });
  expect((await doctor(world)).faults[0]).toContain("leaky/default: No luck with [redacted]");
});

test("a running gateway keeps its connections, and goes on answering", async () => {
  const world = await startWorld({ apps: APPS });
  await world.direct("telegram").ask("before");
  const { status, findings } = await doctor(world);
  expect(status).toBe(0);
  expect(findings.find(({ check }) => check === "database").message).toContain("is sound");
  for (const app of APPS) await world.direct(app).ask("after");
  expect(world.logs.filter(({ msg }) => msg === "Connected")).toHaveLength(3);
  expect(world.logs.filter(({ level }) => level === "warn" || level === "error")).toEqual([]);
});

test.each([0, 8192])("a database damaged from byte %i is reported and left alone", async (at) => {
  const world = await openWorld();
  new SqliteStore(world.dataDir).close();
  const file = join(world.dataDir, "forkline.db");
  const damaged = readFileSync(file).fill(0x55, at, at + 4096);
  writeFileSync(file, damaged);
  expect((await doctor(world)).faults).toEqual(like(/^problem database.*Restore a backup/));
  expect(readFileSync(file).equals(damaged)).toBe(true);
});

test("a dataDir that cannot be made, a broken module and a missing program are problems", async () => {
  const world = await openWorld();
  writeFileSync(join(world.dir, "tools.mjs"), "export const tools = [");
  world.configure({
    dataDir: "tools.mjs/data",
    modules: ["./tools.mjs"],
    mcpServers: { here: FILES, gone: { command: "no-such-program" } },
  });
  expect((await doctor(world)).faults).toEqual(
    like(/^problem tools.*tools.mjs/, /^problem tools.*gone runs no-such/, /^problem database/),
  );
});

test("each MCP server is tried, and one that fails is named with its reason", async () => {
  const locked = await serveOnLoopback(({ json }) => json(401, { error: "wrong-secret is wrong" }));
  onTestFinished(locked.close);
  const mcpServers = {
    files: FILES,
    quits: { command: process.execPath, args: ["-e", "process.exit(1)"] },
    locked: { url: locked.url, headers: { Authorization: "Bearer wrong-secret" } },
  };
  const world = await openWorld({ config: { mcpServers } });
  const { faults, findings } = await doctor(world, "--timeout", "40");
  expect(faults).toEqual(
    like(
      /^problem tools.*quits cannot be used.*by hand/,
      /^problem tools.*locked.*is wrong.*headers/,
    ),
  );
  expect(JSON.stringify(findings)).toMatch(/files answers, and has \d\d tools/);
  expect(existsSync(world.dataDir)).toBe(false);
});

test("an MCP server that never answers is named", async () => {
  const world = await openWorld({
    config: { mcpServers: { mute: { command: "sleep", args: ["60"] } } },
  });
  const { faults } = await doctor(world, "--timeout", "1");
  expect(faults).toContainEqual(expect.stringMatching(/mute gave no answer within 1 s/));
});

test.each([
  [{}, /^warning access: Nobody is allowed in.*pair approve/],
  [{ dmPolicy: "allowlist" }, /^problem access: Nobody is allowed in.*people/],
  [{ dmPolicy: "open" }, /^warning access.*answers strangers/],
  [{ chats: { "-1": { groupPolicy: "open" } } }, /^warning access.*answers strangers/],
  [{ dmPolicy: "disabled", groupPolicy: "disabled" }, /^problem access.*answers nobody/],
  [{ allowFrom: ["7"] }, /^warning access: Nobody is an owner/],
])("with no people and %j, it says who gets in", async (telegram, first) => {
  const world = await openWorld({ config: { people: undefined, channels: { telegram } } });
  expect((await doctor(world)).faults[0]).toMatch(first);
});

test("secrets that other users can read come with the chmod that mends it", async () => {
  const world = await openWorld();
  mkdirSync(world.dataDir);
  const modes = { ".env": 0o640, "forkline.yaml": 0o644, "data/token": 0o644, data: 0o755 };
  for (const [name, mode] of Object.entries(modes)) {
    if (!existsSync(join(world.dir, name))) writeFileSync(join(world.dir, name), "");
    chmodSync(join(world.dir, name), mode);
  }
  const { status, stdout } = await world.cli("doctor");
  expect(status).toBe(1);
  expect(stdout).toMatch(/warning .*\.env holds your tokens.*\n.*chmod 600/);
  expect(stdout).toMatch(/PROBLEM .*forkline.yaml holds a secret.*\n.*chmod 600/);
  expect(stdout).toMatch(/PROBLEM .*data\/token.*\n.*chmod 700/);
});

test("a bad config gives each of its problems, and status 78", async () => {
  const config = { timezone: "Mars", channels: { telegram: { replyToMode: "frist" } } };
  expect(await doctor(await openWorld({ config }))).toMatchObject({
    status: 78,
    faults: like(/^problem config.*timezone/, /^problem config.*Did you mean "first"/),
  });
});
