import { setTimeout as delay } from "node:timers/promises";
import type { Logger, Toolbox, UserTool, Worker } from "@forkline/core";
import { prefixOf } from "./mcp/names.ts";
import { McpServer, type ServerOptions } from "./mcp/server.ts";
import type { McpServerConfig } from "./mcp/types.ts";
import { loadModules } from "./modules/load.ts";
import { checkNames, matchesPattern } from "./names.ts";
import { REPAIRED, repairSchema } from "./schema.ts";
import { listSkillFiles, readSkillFile } from "./skills/files.ts";

/** How long after the first attempt to connect a turn waits for a server whose tools have never been listed. */
const FIRST_LIST_MS = 3_000;

export interface ToolboxOptions extends ServerOptions {
  /** Absolute paths. */
  modules: string[];
  /** What a program has passed as `tools`. It is checked as a module's export is. */
  givenTools?: unknown;
  /** The workers that the config defines. */
  workers: Worker[];
  mcpServers: Record<string, McpServerConfig>;
  /** Core's built-in tools. */
  reservedNames: string[];
  /** Built-in tools whose names a user's own tool or worker may have. */
  replaceableNames?: string[];
  /** The keys of `tools.approval`. A misspelt `deny` must not pass in silence. */
  approvalRules?: string[];
  /** The variables that a module's tool gets as `env`. Asked at each call. */
  env?(): Record<string, string | undefined>;
  /** The proxy that a web page is fetched through, if one applies. */
  proxyFor?(url: URL): string | undefined;
}

export interface OpenToolbox extends Toolbox {
  /** Resolves once each MCP server has connected, or failed to, for the first time. */
  settled: Promise<void>;
  /** Closes every connection, and ends every child process. */
  close(): Promise<void>;
}

/** Mistakes that only the person who runs the gateway can fix. Each names its fix. */
export class ToolboxError extends Error {
  override readonly name = "ToolboxError";
  readonly problems: string[];

  constructor(problems: string[]) {
    super(["The tools and workers cannot be used:", ...problems].join("\n- "));
    this.problems = problems;
  }
}

/** Loads and checks the modules. MCP servers connect afterwards, in the background. */
export async function openToolbox(options: ToolboxOptions): Promise<OpenToolbox> {
  const { log, proxyFor } = options;
  const { tools: defined, workers } = await loadToolbox(options);
  const tools = defined.map((tool) => withEnv(withValidSchema(tool, log), options));
  const servers = Object.entries(options.mcpServers).map(
    ([name, config]) => new McpServer(name, config, options),
  );
  await Promise.all(servers.map((server) => server.loadCache()));
  const isUnknown = servers.map((server) => server.tools.length === 0);
  const attempts = servers.map(async (server) => {
    if (await server.start()) warnOfMissingTools(server, workers, log);
  });
  return {
    tools: () => [...tools, ...servers.flatMap((server) => server.tools)],
    workers,
    instructions: (names) =>
      servers
        .filter(
          (server) => server.instructions && server.tools.some(({ name }) => names.includes(name)),
        )
        .map((server) => server.instructions),
    outside: {
      async fetchPage(url, allowHosts, signal) {
        const { fetchPage } = await import("./web/fetch.ts");
        return fetchPage(url, { allowHosts, signal, proxyFor });
      },
      readSkillFile,
      listSkillFiles,
    },
    ready: waitForFirstLists(attempts.filter((_, index) => isUnknown[index])),
    settled: Promise.all(attempts).then(() => undefined),
    async close(): Promise<void> {
      await Promise.all(servers.map((server) => server.close()));
    },
  };
}

async function waitForFirstLists(attempts: Promise<void>[]): Promise<void> {
  if (attempts.length === 0) return;
  // On a busy machine, loading the MCP SDK would use up the time that is meant for the servers.
  await import("./mcp/connection.ts").catch(() => undefined);
  await Promise.race([Promise.all(attempts), delay(FIRST_LIST_MS, undefined, { ref: false })]);
}

function withEnv(tool: UserTool, { env = () => process.env }: ToolboxOptions): UserTool {
  return {
    ...tool,
    run: (input, options) => tool.run(input, Object.assign({ env: env() }, options)),
  };
}

function withValidSchema(tool: UserTool, log: Logger): UserTool {
  const { schema, repairs } = repairSchema(tool.inputSchema);
  if (repairs.length > 0) log.warn({ tool: tool.name, at: repairs }, REPAIRED);
  return { ...tool, inputSchema: schema };
}

/** A name under a server's prefix can be checked only once that server has answered. */
function warnOfMissingTools(server: McpServer, workers: Worker[], log: Logger): void {
  const offered = server.tools.map(({ name }) => name);
  for (const worker of workers) {
    for (const tool of worker.tools.filter((name) => name.startsWith(prefixOf(server.name)))) {
      if (offered.some((name) => matchesPattern(tool, name))) continue;
      const fields = { worker: worker.name, tool, offered };
      log.warn(fields, "A worker names a tool that its MCP server does not offer");
    }
  }
}

/** Loads the modules and checks every name, without starting or reaching any MCP server. */
export async function loadToolbox(
  options: Omit<ToolboxOptions, "cacheDir" | "log">,
): Promise<{ tools: UserTool[]; workers: Worker[] }> {
  const loaded = await loadModules(options.modules, options.givenTools);
  const configured = options.workers.map((item) => ({ item, source: "the config" }));
  const workers = [...configured, ...loaded.workers];
  const problems = [
    ...loaded.problems,
    ...checkNames({
      tools: loaded.tools,
      workers,
      builtIn: [...options.reservedNames, "web_search"],
      replaceable: options.replaceableNames ?? [],
      servers: Object.keys(options.mcpServers),
      rules: options.approvalRules ?? [],
    }),
  ];
  if (problems.length > 0) throw new ToolboxError(problems);
  return { tools: loaded.tools.map(({ item }) => item), workers: workers.map(({ item }) => item) };
}
