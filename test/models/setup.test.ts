import { readFileSync } from "node:fs";
import { loadConfig } from "@forkline/gateway";
import { expect, test } from "vitest";
import { emptyWorld, hasScript, inTerminal, KEY } from "../setup/support.ts";
import { runCommand } from "../support/command.ts";
import { startLocal } from "./support.ts";

test("init sets up a provider with no Anthropic key, and names the models of its server", async () => {
  const [world, local] = [
    await emptyWorld(),
    await startLocal({ server: "vllm", apiKey: "lab-key-123" }),
  ];
  const init = (model) =>
    runCommand(["init", "--webchat", "--provider", `lab=${local.url}`, "--model", model], {
      dir: world.dir,
      env: { LAB_API_KEY: "lab-key-123" },
    });
  expect((await init("lab/qwen")).stderr).toMatch(
    /lab\/qwen was not found.*offers qwen3.*Nothing was written/s,
  );
  expect(await init("lab/qwen3")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("32,768"),
  });
  expect(readFileSync(world.configFile, "utf8")).toContain("apiKey: ${LAB_API_KEY}");
});

test.skipIf(!hasScript)("guided set-up adds a local model as Claude's fallback", async () => {
  const [world, local] = [await emptyWorld(), await startLocal({ server: "ollama" })];
  const { enter, up, down } = KEY;
  const terminal = inTerminal(world, ["init", "--base-url", world.model.url, "--webchat"]);
  await terminal.on("Which chat apps?", `${up}${up} ${enter}`);
  await terminal.on("Which model server?", enter);
  await terminal.on("The model server's address", "\x7f".repeat(30) + local.url + enter);
  await terminal.on("The model server's API key", enter);
  await terminal.on("The model's id", `qwen3${enter}`);
  await terminal.on("When does local/qwen3 answer?", down + enter);
  await terminal.on("Anthropic API key", world.model.apiKey + enter);
  expect(await terminal.exited).toBe(0);
  expect(await loadConfig({ file: world.configFile, env: {}, home: world.dir })).toMatchObject({
    core: { model: { id: "claude-sonnet-5-6", fallback: ["local/qwen3"] } },
    providers: [{ name: "local", baseUrl: local.url }],
  });
});
