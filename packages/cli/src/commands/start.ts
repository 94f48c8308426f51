import { createGateway, createLog, useProxy } from "@forkline/gateway";
import { SetupError } from "@forkline/sdk";
import type { Command } from "commander";
import { configWithSkillsOf } from "../context.ts";
import { fatalError, stopRequested } from "../lifetime.ts";

async function start(_options: unknown, command: Command): Promise<void> {
  const config = await configWithSkillsOf(command);
  const log = createLog({ ...config.log, secrets: config.secrets });
  const stopping = Promise.race([stopRequested(), fatalError(log)]);
  await useProxy(config.proxy, log);
  const gateway = await createGateway(config, { log });
  const { provider } = config.model;
  const model =
    provider === "echo"
      ? "echo (no model: set ANTHROPIC_API_KEY for Claude)"
      : config.core.model.id;
  log.info(
    { config: config.file, channels: [...config.plugins.keys()], model, url: gateway.url },
    "Forkline is running",
  );
  // On standard output: the log, which must not hold the token, goes to standard error.
  if (gateway.link) {
    const hint = config.http?.token ? " and sign in with your token" : "";
    console.log(`Open ${gateway.link}${hint}`);
  }

  const hasAccounts = config.accounts.length > 0;
  if (!hasAccounts)
    log.warn({}, "No channel is enabled. Add one under `channels`, or run: forkline init");
  const allFailed = hasAccounts ? [gateway.engine.accountsEnded().then(() => true)] : [];
  const failed = await Promise.race([stopping, ...allFailed]);
  await gateway.stop();
  if (failed)
    throw new SetupError("No channel could run. Fix what is reported above, and start again.");
  log.info({}, "Stopped");
}

export function addStart(program: Command): void {
  program.command("start").description("run the gateway").action(start);
}
