import { join } from "node:path";
import {
  REPLACEABLE_TOOLS as replaceableNames,
  BUILT_IN_TOOLS as reservedNames,
} from "@forkline/core";
import type { Logger } from "@forkline/sdk";
import { loadToolbox, type OpenToolbox, openToolbox, type ToolboxOptions } from "@forkline/tools";
import type { LoadedConfig } from "./config/types.ts";
import { proxyFor } from "./proxy/index.ts";

const toolsOf = (config: LoadedConfig): Omit<ToolboxOptions, "cacheDir" | "log"> => ({
  ...config,
  reservedNames,
  replaceableNames,
  proxyFor: (url) => proxyFor(config.proxy, url),
  approvalRules: Object.keys(config.core.tools.approval),
});

/** Throws a `ToolboxError` for what would stop the start. It runs the modules, and no MCP server. */
export async function checkTools(config: LoadedConfig): Promise<void> {
  await loadToolbox(toolsOf(config));
}

export const openTools = (config: LoadedConfig, log: Logger): Promise<OpenToolbox> =>
  openToolbox({ ...toolsOf(config), cacheDir: join(config.dataDir, "mcp"), log });
