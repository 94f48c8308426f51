import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { runCommand } from "../support/command.ts";
import { openWorld } from "../support/setup.ts";
import { addresses, emptyWorld, filesIn, tokens } from "./support.ts";

const model = { workspaces: ["wrkspc_team"] };
const CAUSE_AND_FIX = /anthropic-workspace-id\s+is\s+required.*model\.workspaceId/s;

test("init names the workspace id that a key needs, and keeps one from the environment", async () => {
  const world = await emptyWorld({ model });
  const args = ["init", ...addresses(world), "--app", "telegram", "--owner", "telegram:1001"];
  const init = (env) => runCommand(args, { dir: world.dir, env: { ...tokens(world), ...env } });
  const refused = await init({});
  expect([refused.status, filesIn(world)]).toEqual([1, []]);
  expect(refused.stderr).toMatch(CAUSE_AND_FIX);

  expect((await init({ ANTHROPIC_WORKSPACE_ID: "wrkspc_team" })).status).toBe(0);
  await world.start();
  await world.direct("telegram").ask("hi", "You said: hi");
});

test("doctor names the workspace id that a key needs, and takes it from the environment", async () => {
  const world = await openWorld({ model });
  chmodSync(world.configFile, 0o600);
  const refused = await world.cli("doctor");
  expect(refused.status).toBe(1);
  expect(refused.stdout).toMatch(CAUSE_AND_FIX);
  const env = { ANTHROPIC_WORKSPACE_ID: "wrkspc_team" };
  const { status, stdout, stderr } = await runCommand(["doctor"], { dir: world.dir, env });
  expect(status, stdout + stderr).toBe(0);
});
