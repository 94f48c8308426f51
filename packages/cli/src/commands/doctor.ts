import type { Command } from "commander";
import { configFileOf, JSON_OPTION, print } from "../context.ts";
import { BAD_CONFIG } from "../failure.ts";
import { isProblem } from "../findings.ts";
import { timeoutOption } from "../seconds.ts";

async function doctor({ timeout }: { timeout: number }, command: Command): Promise<void> {
  const { runDoctor, linesOf } = await import("../doctor/index.ts");
  const { loaded, findings } = await runDoctor(configFileOf(command), timeout);
  const ok = !findings.some(isProblem);
  print(command, { ok, findings }, linesOf(findings));
  if (!ok) process.exitCode = loaded ? 1 : BAD_CONFIG;
}

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .description("check tokens, permissions, the model and the database, each with its fix")
    .addOption(timeoutOption())
    .option(...JSON_OPTION)
    .action(doctor);
}
