import type { Command } from "commander";
import { JSON_OPTION, print } from "../context.ts";
import { BAD_CONFIG } from "../failure.ts";
import { secondsOption } from "../seconds.ts";

async function doctor({ timeout }: { timeout: number }, command: Command): Promise<void> {
  const { examine, linesOf } = await import("../doctor/index.ts");
  const { config: file } = command.optsWithGlobals<{ config?: string }>();
  const { loaded, findings } = await examine(file, timeout);
  const ok = findings.every(({ status }) => status !== "problem");
  print(command, { ok, findings }, linesOf(findings));
  if (!ok) process.exitCode = loaded ? 1 : BAD_CONFIG;
}

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .description("check tokens, permissions, the model and the database, each with its fix")
    .addOption(secondsOption("--timeout <seconds>", "how long one check may take", 15))
    .option(...JSON_OPTION)
    .action(doctor);
}
