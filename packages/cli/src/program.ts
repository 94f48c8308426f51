import { Command } from "commander";
import { addChat } from "./commands/chat.ts";
import { addCheck } from "./commands/check.ts";
import { addData } from "./commands/data.ts";
import { addDoctor } from "./commands/doctor.ts";
import { addErase } from "./commands/erase.ts";
import { addExplain } from "./commands/explain.ts";
import { addImport } from "./commands/import.ts";
import { addInit } from "./commands/init.ts";
import { addMcp } from "./commands/mcp.ts";
import { addMigrate } from "./commands/migrate.ts";
import { addPair } from "./commands/pair.ts";
import { addPlugin } from "./commands/plugin.ts";
import { addSend } from "./commands/send.ts";
import { addStart } from "./commands/start.ts";
import { addStatus } from "./commands/status.ts";
import { exitWith } from "./failure.ts";

const program = new Command("forkline")
  .description("One Claude assistant on Discord, Telegram, Slack and any chat app with a plugin")
  .version(process.env.FORKLINE_VERSION ?? "0.0.0")
  .option(
    "--config <file>",
    "the config; default: FORKLINE_CONFIG, ./forkline.yaml, ~/.forkline/forkline.yaml",
  )
  .configureHelp({ showGlobalOptions: true });

for (const add of [
  addInit,
  addStart,
  addStatus,
  addSend,
  addChat,
  addCheck,
  addDoctor,
  addExplain,
  addPair,
  addMcp,
  addData,
  addErase,
  addMigrate,
  addPlugin,
  addImport,
])
  add(program);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", () => process.exit());
await program.parseAsync().catch(exitWith);
// A plugin or a module may have left a timer behind, which must not keep the command running.
process.stdout.write("", () => process.exit());
