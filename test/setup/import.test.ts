import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand } from "../support/command.ts";
import { emptyWorld } from "./support.ts";

const OPENCLAW = `// JSON5
{
  agents: { defaults: { model: { primary: "anthropic/claude-opus-5" } } },
  session: { identityLinks: { sam: ["telegram:1001", "discord:77"] } },
  channels: {
    whatsapp: {},
    telegram: { botToken: "123:LITERAL", replyToMode: "batched", allowFrom: [1001] },
    discord: { token: { source: "env", id: "MY_DISCORD" } },
  },
}`;

test("an imported config passes check, keeps its reply modes, and copies no token", async () => {
  const world = await emptyWorld({ apps: [] });
  writeFileSync(join(world.dir, "openclaw.json"), OPENCLAW);
  const env = { MY_DISCORD: "RESOLVED", TELEGRAM_BOT_TOKEN: "1:a", ANTHROPIC_API_KEY: "key" };
  const cli = (...args) => runCommand(args, { dir: world.dir, env });
  const json = async (...args) => JSON.parse((await cli(...args, "--json")).stdout);

  const { status, stdout, stderr } = await cli("import", "openclaw", "openclaw.json");
  expect(status).toBe(0);
  expect(stdout + stderr).not.toMatch(/LITERAL|RESOLVED/);
  expect(stdout).not.toContain("discord:77");
  expect(stderr).toContain("channels.whatsapp: has no equivalent");
  expect((await json("import", "openclaw", "openclaw.json")).yaml).toBe(stdout);

  writeFileSync(world.configFile, stdout);
  expect(await json("check")).toMatchObject({
    ok: true,
    model: "claude-opus-5",
    accounts: ["telegram/default", "discord/default"],
  });
  expect((await json("explain", "telegram")).replyToMode).toBe("first");
  expect((await json("explain", "discord")).replyToMode).toBe("off");
  expect((await world.cli("check")).stderr).toContain("MY_DISCORD is not set");
});

test("a missing or broken file gives one line and no config", async () => {
  const world = await emptyWorld({ apps: [] });
  writeFileSync(join(world.dir, "broken.json"), '{\n token: "LITERAL" oops }');
  for (const [file, reason] of [
    ["broken.json", "at line 2"],
    ["gone.json", "no such file"],
  ]) {
    const { status, stdout, stderr } = await world.cli("import", "openclaw", file);
    expect([status, stdout]).toEqual([1, ""]);
    expect(stderr).toMatch(new RegExp(`^Cannot import ${file}: .*${reason}.*\n$`));
  }
});
