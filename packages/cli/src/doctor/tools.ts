import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { checkTools, type LoadedConfig, ToolboxError } from "@forkline/gateway";
import type { Finding } from "@forkline/sdk";

/** No MCP server is started: a second copy could get in the way of the running gateway's. */
export async function checkToolbox(config: LoadedConfig): Promise<Finding[]> {
  const programs = Object.entries(config.mcpServers).flatMap(([name, server]): Finding[] => {
    // Windows finds a program by rules of its own.
    if (!("command" in server) || process.platform === "win32") return [];
    const { command, cwd, env } = server;
    const folders = command.includes("/") ? [""] : (env.PATH ?? process.env.PATH)?.split(delimiter);
    if (folders?.some((folder) => isProgram(resolve(cwd, folder, command)))) {
      return [{ status: "ok", message: `The program of the MCP server ${name} is there.` }];
    }
    const message = `The MCP server ${name} runs ${command}, and there is no such program.`;
    return [{ status: "problem", message, fix: `Install it, or mend mcpServers.${name}.command.` }];
  });
  return [...(await checkModules(config)), ...programs];
}

async function checkModules(config: LoadedConfig): Promise<Finding[]> {
  try {
    await checkTools(config);
    const hasAny = config.modules.length + config.workers.length > 0;
    const message = hasAny ? "The modules and workers load." : "There are no modules or workers.";
    return [{ status: "ok", message }];
  } catch (error) {
    if (!(error instanceof ToolboxError)) throw error;
    return error.problems.map((message) => ({ status: "problem", message }));
  }
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
