import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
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

test("a program can run a gateway, ask for its modes, and stop it", async () => {
  const world = await openWorld();
  const config = await forkline.loadConfig({ file: world.configFile, env: {}, home: world.dir });
  const gateway = await forkline.createGateway({
    ...config,
    log: { ...config.log, level: "error" },
  });
  world.onClose = gateway.stop;
  await world.direct("telegram").ask("hello");
  expect(
    forkline.resolveReplyToMode(config.core, "telegram", "default", "group", config.plugins),
  ).toBe("first");
  await gateway.stop();
  await world.start();
});
