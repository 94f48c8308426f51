import { join } from "node:path";
import { loadToolbox, type OpenToolbox, openToolbox } from "@forkline/agent";
import { BUILT_IN_TOOLS as reservedNames } from "@forkline/core";
import type { Logger } from "@forkline/sdk";
import type { LoadedConfig } from "./config/types.ts";

/** Throws a `ToolboxError` for what would stop the start. It runs the modules, and no MCP server. */
export async function checkTools(config: LoadedConfig): Promise<void> {
  await loadToolbox({ ...config, reservedNames });
}

export const openTools = (config: LoadedConfig, log: Logger): Promise<OpenToolbox> =>
  openToolbox({ ...config, reservedNames, cacheDir: join(config.dataDir, "mcp"), log });
