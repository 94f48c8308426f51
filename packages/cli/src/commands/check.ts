import {
  ConfigError,
  checkTools,
  describeUrl,
  formatProblem,
  ToolboxError,
} from "@forkline/gateway";
import type { Command } from "commander";
import { configWithSkillsOf, JSON_OPTION, print } from "../context.ts";
import { BAD_CONFIG } from "../failure.ts";

async function check({ json }: { json?: boolean }, command: Command): Promise<void> {
  try {
    const config = await configWithSkillsOf(command);
    await checkTools(config);
    const { file, dataDir, warnings } = config;
    const accounts = config.accounts.map(({ channel, id }) => `${channel}/${id}`);
    const model = config.model.provider === "echo" ? "echo" : config.core.model.id;
    const { assistant, assistants } = config.core;
    const skills = Object.entries({ default: assistant, ...assistants }).flatMap(([id, own]) =>
      own.skills ? [{ assistant: id, names: own.skills.map(({ name }) => name) }] : [],
    );
    const { fallback } = config.core.model;
    print(command, { ok: true, file, accounts, model, fallback, skills, dataDir, warnings }, [
      file ? `${file} is valid.` : "There is no config file, so the defaults apply.",
      `Accounts: ${accounts.join(", ") || "none, so nothing would answer. Add one under channels, or run: forkline init"}`,
      `Model: ${model}`,
      ...(fallback?.length ? [`Fallback: ${fallback.join(", ")}`] : []),
      ...skills.map(
        ({ assistant: id, names }) =>
          `Skills${id === "default" ? "" : ` of ${id}`}: ${names.join(", ") || "none. A skill is a folder with a SKILL.md, directly in a listed folder."}`,
      ),
      `Data: ${config.database ? describeUrl(config.database.url) : dataDir}`,
      ...warnings.map((warning) => `Warning: ${formatProblem(warning)}`),
    ]);
  } catch (error) {
    if (!json || !(error instanceof ConfigError || error instanceof ToolboxError)) throw error;
    const problems = error.problems.map((problem) =>
      typeof problem === "string" ? { message: problem } : problem,
    );
    print(command, { ok: false, problems }, []);
    process.exitCode = BAD_CONFIG;
  }
}

export function addCheck(program: Command): void {
  program
    .command("check")
    .description("validate the config, offline")
    .option(...JSON_OPTION)
    .action(check);
}
