import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  REPLACEABLE_TOOLS as replaceableNames,
  BUILT_IN_TOOLS as reservedNames,
} from "@forkline/core";
import type { Logger } from "@forkline/sdk";
import {
  adviceForUnknownTool,
  loadToolbox,
  type OpenToolbox,
  openToolbox,
  type ToolboxOptions,
} from "@forkline/tools";
import { ConfigError } from "./config/problems.ts";
import type { LoadedConfig } from "./config/types.ts";
import { withDotEnv } from "./config/variables.ts";
import { proxyFor } from "./proxy/index.ts";

const toolsOf = (config: LoadedConfig): Omit<ToolboxOptions, "cacheDir" | "log"> => ({
  ...config,
  reservedNames,
  replaceableNames,
  proxyFor: (url) => proxyFor(config.proxy, url),
  approvalRules: Object.keys(config.core.tools.approval),
});

type Named = { name: string };

/** Throws a `ConfigError` if an assistant names something that is not among these tools and workers. */
function checkAssistantTools(config: LoadedConfig, defined: Named[]): void {
  const known = {
    names: [
      ...defined.map(({ name }) => name),
      ...reservedNames,
      ...replaceableNames,
      "web_search",
    ],
    servers: Object.keys(config.mcpServers),
  };
  const problems = config.toolReferences.flatMap(({ name, problem }) => {
    const advice = adviceForUnknownTool(name, known);
    return advice ? { ...problem, message: `${problem.message} ${advice}` } : [];
  });
  if (problems.length > 0) throw new ConfigError(problems);
}

/** Throws for what would stop the start. It runs the modules, and no MCP server. */
export async function checkTools(config: LoadedConfig): Promise<void> {
  const { tools, workers } = await loadToolbox(toolsOf(config));
  checkAssistantTools(config, [...tools, ...workers]);
}

/** A config with other tools than the running ones is checked at the restart that it needs. */
export function checkAgainstToolbox(
  next: LoadedConfig,
  running: LoadedConfig,
  toolbox: OpenToolbox,
): void {
  const keys = ["modules", "workers"] as const;
  if (keys.some((key) => !isDeepStrictEqual(next[key], running[key]))) return;
  checkAssistantTools(next, [...toolbox.tools(), ...toolbox.workers]);
}

/** `current` gives the config in force, whose `.env` may have changed since the start. */
export const openTools = (
  config: LoadedConfig,
  log: Logger,
  signIns: Pick<ToolboxOptions, "store" | "onSecrets">,
  current = (): LoadedConfig => config,
  givenTools?: unknown,
): Promise<OpenToolbox> =>
  openToolbox({
    ...toolsOf(config),
    givenTools,
    env: () => withDotEnv(config.sources.env ?? process.env, current().dotEnv),
    cacheDir: join(config.dataDir, "mcp"),
    log,
    ...signIns,
  });
