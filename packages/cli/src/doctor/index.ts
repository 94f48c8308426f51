import { accountKey } from "@forkline/core";
import {
  accountsOf,
  createLog,
  diagnoseSpeech,
  type LoadedConfig,
  loadConfig,
  useProxy,
} from "@forkline/gateway";
import type { Finding, Logger } from "@forkline/sdk";
import { runCheck } from "../findings.ts";
import { fatalError } from "../lifetime.ts";
import { probeAccount, probeModel } from "../probes.ts";
import { wrap } from "../wrap.ts";
import { checkAccess } from "./access.ts";
import { checkDatabase } from "./database.ts";
import { checkMcpServer } from "./mcp.ts";
import { checkModules } from "./modules.ts";
import { checkPermissions } from "./permissions.ts";

/** A finding, and what it is about: `config`, `model`, an account such as `slack/default`, … */
export type Result = { check: string } & Finding;
type Check = [name: string, run: () => Promise<Finding[]> | Finding[], extraSeconds?: number];

/** Reading the config imports its plugins, which a short --timeout must not cut off. */
const LEAST_LOAD_SECONDS = 15;

/** An MCP check keeps its own time, and then needs this long at most to end its child process. */
const MCP_CLOSE_SECONDS = 10;

const CRASH: Result = {
  check: "errors",
  status: "problem",
  message: "An error was not handled, which would stop the gateway.",
  fix: "The stack on standard error names the plugin or module. Catch the error there.",
};

/** Runs every check. None takes a message, a lock or a port, so a running gateway is safe. */
export async function runDoctor(
  file: string | undefined,
  seconds: number,
): Promise<{ loaded: boolean; findings: Result[] }> {
  let config: LoadedConfig | undefined;
  const load = async (): Promise<Finding[]> => {
    config = await loadConfig({ file });
    const message = config.file
      ? `${config.file} is valid.`
      : "There is no config file, so the defaults apply.";
    return [{ status: "ok", message }];
  };
  const first = await run(["config", load], Math.max(seconds, LEAST_LOAD_SECONDS), []);
  if (!config) return { loaded: false, findings: first };
  const { secrets } = config;
  const log = createLog({ ...config.log, level: "error", secrets });
  await useProxy(config.proxy, log);
  const crashes: Result[] = [];
  void fatalError(log, { exit: false }).then(() => crashes.push(CRASH));
  const checks = checksOf(config, log, seconds);
  const rest = await Promise.all(checks.map((check) => run(check, seconds, secrets)));
  return { loaded: true, findings: [first, ...rest, crashes].flat() };
}

async function run(
  [check, look, extra = 0]: Check,
  seconds: number,
  secrets: string[],
): Promise<Result[]> {
  return (await runCheck(look, { seconds: seconds + extra, secrets })).map((finding) => ({
    check,
    ...finding,
  }));
}

function checksOf(config: LoadedConfig, log: Logger, seconds: number): Check[] {
  const accounts = accountsOf(config, log).map(
    (account): Check => [accountKey(account), () => probeAccount(account)],
  );
  return [
    ...accounts,
    ["model", () => probeModel(config)],
    ["speech", () => diagnoseSpeech(config.speech ?? {})],
    ["tools", () => checkModules(config)],
    ...Object.entries(config.mcpServers).map(
      (server): Check => [
        "tools",
        () => checkMcpServer(config, server, seconds),
        MCP_CLOSE_SECONDS,
      ],
    ),
    ["database", () => checkDatabase(config)],
    ["access", () => checkAccess(config)],
    ["secrets", () => checkPermissions(config)],
  ];
}

const INDENT = " ".repeat(11);

export function linesOf(findings: Result[]): string[] {
  const lines = findings.flatMap(({ check, status, message, fix }, index) => [
    ...(check === findings[index - 1]?.check ? [] : [check]),
    `  ${(status === "problem" ? "PROBLEM" : status).padEnd(8)} ${wrap(message, INDENT)}`,
    ...(fix ? [INDENT + wrap(`Fix: ${fix}`, INDENT)] : []),
  ]);
  const count = (wanted: Finding["status"]): string => {
    const { length } = findings.filter(({ status }) => status === wanted);
    return `${length || "no"} ${wanted}${length === 1 ? "" : "s"}`;
  };
  return [...lines, "", `Found ${count("problem")} and ${count("warning")}.`];
}
