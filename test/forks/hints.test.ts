import { createGateway, createLog, loadConfig } from "@forkline/gateway";
import { expect, test } from "vitest";
import { openWorld } from "../support/setup.ts";

test.each([
  ["quote", "Started in the background. Reply to its message to carry on from there."],
  ["none", "Started in the background."],
])("where replies are of the style %s, /bg says: %s", async (style, said) => {
  const world = await openWorld();
  const config = await loadConfig({ file: world.configFile, env: {}, home: world.dir });
  config.plugins.set("telegram", { ...config.plugins.get("telegram"), threading: { style } });
  const log = createLog({ ...config.log, secrets: [], destination: { write() {} } });
  world.onClose = (await createGateway(config, { log })).stop;
  const { text } = await world.direct("telegram").ask("/bg compare routes", "Started");
  expect(text).toBe(said);
});
