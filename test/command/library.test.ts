import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { BIN } from "../support/command.ts";
import { openWorld } from "../support/setup.ts";

const forkline = await import(pathToFileURL(join(dirname(BIN), "index.js")).href);

test("the package exports these names, which every later release keeps", () => {
  expect(Object.keys(forkline).sort()).toEqual([
    "ConfigError",
    "createGateway",
    "createReplyToModeFilter",
    "createReplyToModeFilterForChannel",
    "loadConfig",
    "resolveReplyToMode",
  ]);
});

test.each([
  [
    "sdk.js",
    "API_VERSION DeliveryError OrderedQueue Redactor SetupError alignTable definePlugin isRecord listMarker networkFailure parseMarkdown readUpTo reasonOf reasonWithCode toPlainText",
  ],
  [
    "testkit.js",
    "Downloads RateLimiter StalledUploads WaitTimeout Watch checkPlugin conformanceChecks serveOnLoopback silentLog testConformance",
  ],
])("%s exports these names, which every later release keeps", async (file, names) => {
  const module = await import(pathToFileURL(join(dirname(BIN), file)).href);
  expect(Object.keys(module).sort().join(" ")).toBe(names);
});

test("a program can run a gateway, ask for its modes, and stop it", async () => {
  const world = await openWorld({ config: { log: { level: "error" } } });
  const config = await forkline.loadConfig(world.configFile);
  expect(inspect(config, { depth: null })).not.toContain(world.model.apiKey);
  expect(forkline.resolveReplyToMode(config, "telegram", "default", "group")).toBe("first");
  await expect(forkline.createGateway({ ...config })).rejects.toThrow("the result of loadConfig");

  const gateway = await forkline.createGateway(config);
  world.onClose = gateway.stop;
  await world.direct("telegram").ask("hello");
  await expect(forkline.createGateway(config)).rejects.toMatchObject({ code: "DATA_DIR_IN_USE" });
  await gateway.stop();
  world.configure({ log: { level: "info" } });
  await world.start();
});

test("a saved config is read with the environment that the program gave", async () => {
  const world = await openWorld({
    config: { log: { level: "error" }, assistant: { name: "${BOT_NAME}" } },
  });
  const config = await forkline.loadConfig({ file: world.configFile, env: { BOT_NAME: "Ada" } });
  world.onClose = (await forkline.createGateway(config)).stop;
  world.configure({ channels: { telegram: { replyToMode: "all" } } });
  const chat = world.direct("telegram");
  const status = async () => (await chat.ask("!status", "Now:")).text;
  await expect.poll(status, { timeout: 15_000 }).toContain("Reply mode: all");
});

test("loadConfig warns of an option that it does not know, and of no other", async () => {
  const world = await openWorld();
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  await forkline.loadConfig({ file: world.configFile, cwd: world.dir, home: world.dir, env: {} });
  await forkline.loadConfig({ file: world.configFile, channels: {} });
  expect(warn.mock.calls.map(([message]) => message)).toEqual([
    expect.stringMatching(/unknown option channels\. Its options are file, /),
  ]);
});
