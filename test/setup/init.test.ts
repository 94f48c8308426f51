import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "@forkline/gateway";
import { expect, test } from "vitest";
import { runCommand } from "../support/command.ts";
import { APPS } from "../support/world.ts";
import { addresses, emptyWorld, filesIn, tokens } from "./support.ts";

const TELEGRAM = ["--app", "telegram", "--owner", "telegram:1001"];

const init = (world, args, env = {}) =>
  runCommand(["init", ...addresses(world), ...args], {
    dir: world.dir,
    env: { ...tokens(world), ...env },
  });
const read = (world, name) => readFileSync(join(world.dir, name), "utf8");
const load = (world) => loadConfig({ file: world.configFile, env: {}, home: world.dir });

test("flags alone set up three apps, and the owner is answered on each", async () => {
  const world = await emptyWorld({ apps: APPS });
  const owners = APPS.map((app) => `${app}:${world.apps[app].user(1)}`);
  const { status, stdout, stderr } = await init(world, ["--app", ...APPS, "--owner", ...owners]);
  expect(status, stderr).toBe(0);
  expect(statSync(join(world.dir, ".env")).mode & 0o777).toBe(0o600);
  for (const secret of Object.values(tokens(world))) {
    expect(stdout + stderr + read(world, "forkline.yaml")).not.toContain(secret);
  }
  expect((await world.cli("check")).status).toBe(0);
  expect((await world.cli("doctor")).stdout).toContain("no problems and no warnings");

  await world.start();
  for (const app of APPS) await world.direct(app).ask(`hello on ${app}`);
  expect(world.model.counts.messages).toBeGreaterThanOrEqual(3);
});

test("with too few flags it names all that are needed", async () => {
  const world = await emptyWorld();
  const bare = await world.cli("init");
  expect(bare.status).toBe(1);
  expect(bare.stderr).toMatch(/--app <name>.*--webchat\n.*ANTHROPIC_API_KEY.*--echo/);
  const slack = await world.cli("init", "--app", "slack", "--echo");
  expect(slack.stderr).toMatch(/SLACK_BOT_TOKEN.*\n.*SLACK_APP_TOKEN.*\n.*--owner slack:/);
  expect(filesIn(world)).toEqual([]);
});

test.each([
  ["TELEGRAM_BOT_TOKEN", "telegram: Telegram refused the bot token"],
  ["ANTHROPIC_API_KEY", "model: The model's API key was refused"],
])("a refused %s writes nothing, unless checks are skipped", async (name, message) => {
  const world = await emptyWorld();
  const env = { [name]: "999:wrong-secret" };
  const { status, stderr } = await init(world, TELEGRAM, env);
  expect([status, filesIn(world)]).toEqual([1, []]);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain("wrong-secret");

  const calls = world.apps.telegram.calls.length;
  expect((await init(world, [...TELEGRAM, "--skip-checks"], env)).status).toBe(0);
  expect(world.apps.telegram.calls).toHaveLength(calls);
});

test("the config and old tokens are replaced only by --force, and other lines stay", async () => {
  const world = await emptyWorld();
  const before = "# mine\nOTHER='two\nlines'\nexport TELEGRAM_BOT_TOKEN=1:old\nLAST=1";
  writeFileSync(join(world.dir, ".env"), before, { mode: 0o644 });
  writeFileSync(world.configFile, "timezone: UTC\n");
  const refused = await init(world, TELEGRAM);
  expect(refused.stderr).toMatch(/--force, to replace .*forkline.yaml and TELEGRAM_BOT_TOKEN/);
  expect([read(world, ".env"), read(world, "forkline.yaml")]).toEqual([before, "timezone: UTC\n"]);

  expect((await init(world, [...TELEGRAM, "--force"])).status).toBe(0);
  const { TELEGRAM_BOT_TOKEN: token, ANTHROPIC_API_KEY: key } = tokens(world);
  expect(read(world, ".env")).toBe(`${before.replace("1:old", token)}\nANTHROPIC_API_KEY=${key}\n`);
  expect(statSync(join(world.dir, ".env")).mode & 0o777).toBe(0o600);
  expect(filesIn(world)).toEqual([".env", "forkline.yaml"]);
});

test("secrets with quotes, hashes and dollars reach the gateway unchanged", async () => {
  const world = await emptyWorld();
  const [botToken, apiKey] = ["1:a #b $& \\n $" + "{HOME}\\", "'k\"e`y' #\"` end"];
  const env = { TELEGRAM_BOT_TOKEN: botToken, ANTHROPIC_API_KEY: apiKey };
  expect((await init(world, [...TELEGRAM, "--skip-checks"], env)).status).toBe(0);
  expect(await load(world)).toMatchObject({
    model: { apiKey },
    accounts: [{ settings: { botToken } }],
  });
});

test("a password in an address goes into .env, not the config", async () => {
  const world = await emptyWorld();
  const baseUrl = world.model.url.replace("://", "://me:hunter22@");
  await init(world, [...TELEGRAM, "--skip-checks", "--base-url", baseUrl]);
  expect(read(world, "forkline.yaml")).not.toContain("hunter22");
  expect((await load(world)).model.baseUrl).toBe(baseUrl);
});

test("--echo holds even where a key is set, and --config may name a new folder", async () => {
  const world = await emptyWorld();
  const options = { dir: world.dir, env: tokens(world) };
  const config = ["--config", "my bot/a.yaml"];
  const { stdout } = await runCommand(["init", "--webchat", "--echo", ...config], options);
  expect(stdout).toContain(`forkline start --config '${world.dir}/my bot/a.yaml'`);
  const checked = await runCommand(["check", "--json", ...config], options);
  expect(JSON.parse(checked.stdout)).toMatchObject({
    model: "echo",
    accounts: ["webchat/default"],
  });
});

test.each([
  [["--app", "telegran"], "--app takes telegram, discord, slack"],
  [["--owner", "telegram:@sam"], "--owner takes app:id"],
  [["--set", "telegram.botToken=1:shown"], "Set TELEGRAM_BOT_TOKEN instead"],
  [["--set", "telegram.apiroot=x"], "--set takes: apiRoot"],
  [["--set", "telegram.apiRoot=nowhere"], "apiRoot must be an address"],
  [["--set", "discord.autoThread=true"], "not a chosen app"],
  [["--echo"], "cannot go with"],
])("%j is refused with the reason", async (args, reason) => {
  const world = await emptyWorld();
  const { status, stderr } = await init(world, [...TELEGRAM, ...args]);
  expect([status, filesIn(world)]).toEqual([1, []]);
  expect(stderr).toContain(reason);
  expect(stderr).not.toContain("1:shown");
});

test("a folder named .env stops it before anything is written", async () => {
  const world = await emptyWorld();
  mkdirSync(join(world.dir, ".env"));
  expect((await init(world, TELEGRAM)).stderr).toContain(".env is a folder");
  expect(filesIn(world)).toEqual([".env"]);
});
