import { join } from "node:path";
import {
  accountFor,
  createGateway,
  createLog,
  DataDirInUse,
  type Gateway,
  isGatewayRunning,
  type LoadedConfig,
  useProxy,
} from "@forkline/gateway";
import { terminalPlugin } from "@forkline/plugin-terminal";
import type { Command } from "commander";
import { configWithSkillsOf, withStore } from "../context.ts";
import { fatalError, stopRequested } from "../lifetime.ts";

const WELCOME =
  'Type a message, or /help. ">3 text" replies to message 3, and ">> text" to the last one. "/edit text" changes your last message. Ctrl-D ends.';

/** Starts on the config's data, or on a history of its own if a gateway already runs on that. */
async function startGateway(
  config: LoadedConfig,
  options: Parameters<typeof createGateway>[1],
): Promise<Gateway> {
  // PostgreSQL admits any number of gateways, so the chat would join them and take on their work.
  const wouldJoin =
    config.database && (await withStore(config, (store) => isGatewayRunning(config, store)));
  try {
    if (!wouldJoin) return await createGateway(config, options);
  } catch (error) {
    if (!(error instanceof DataDirInUse)) throw error;
  }
  console.error("The gateway is running, so this chat keeps a history of its own.");
  const core = { ...config.core, routines: {} };
  const dataDir = join(config.dataDir, "chat");
  return createGateway({ ...config, core, file: undefined, database: undefined, dataDir }, options);
}

async function chat(_options: unknown, command: Command): Promise<void> {
  const config = await configWithSkillsOf(command);
  const level = config.log.level === "debug" ? "debug" : "error";
  const log = createLog({ ...config.log, level, secrets: config.secrets });
  const stopping = Promise.race([stopRequested(), fatalError(log)]);
  await useProxy(config.proxy, log);

  let ended = (): void => {};
  const inputEnded = new Promise<void>((resolve) => {
    ended = resolve;
  });
  const plugin = terminalPlugin({
    ended,
    async turnToRead() {
      const { toolbox, engine } = await started;
      await toolbox.settled;
      await engine.idle();
    },
  });
  const only = [accountFor(plugin, { channel: "terminal", id: "default", settings: {} }, log)];
  if (process.stdin.isTTY) console.error(WELCOME);

  const started = startGateway(config, { log, only });
  const gateway = await started;
  gateway.engine.events.on("turnFailed", () => {
    if (!process.stdin.isTTY) process.exitCode = 1;
  });
  await Promise.race([stopping, inputEnded.then(() => gateway.engine.idle())]);
  await gateway.stop();
}

export function addChat(program: Command): void {
  program
    .command("chat")
    .description("talk to the assistant here; reads piped input too")
    .action(chat);
}
