/** Connects to an MCP server as the gateway would, lists its tools, and calls none. */
import { accessSync, constants, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "@forkline/core";
import {
  type LoadedConfig,
  type McpServerConfig,
  maySignIn,
  openTools,
  StoreError,
} from "@forkline/gateway";
import type { Finding, Logger } from "@forkline/sdk";
import { withStore } from "../database.ts";

export async function checkMcpServer(
  config: LoadedConfig,
  entry: [string, McpServerConfig],
  seconds: number,
): Promise<Finding[]> {
  const check = (store?: Store): Promise<Finding[]> => tryServer(config, entry, seconds, store);
  if (!maySignIn(entry[1])) return check();
  // The database holds the sign-in, and has a check of its own.
  const findings = await withStore(config, check).catch((error: unknown) => {
    if (!(error instanceof StoreError)) throw error;
  });
  return findings ?? check();
}

async function tryServer(
  config: LoadedConfig,
  [name, server]: [string, McpServerConfig],
  seconds: number,
  store: Store | undefined,
): Promise<Finding[]> {
  const subject = `The MCP server ${name}`;
  if ("command" in server && !hasProgram(server)) {
    const message = `${subject} runs ${server.command}, and there is no such program.`;
    return [
      { status: "problem", message, fix: `Install it, or correct mcpServers.${name}.command.` },
    ];
  }
  const fix =
    "command" in server
      ? `Run the command of mcpServers.${name} by hand to see what it reports.`
      : `Check the url and headers of mcpServers.${name}, and that the server runs.`;

  // The toolbox reports a server that is down, or a tool that it cannot use, only to its log.
  const findings: Finding[] = [];
  const warn: Logger["warn"] = ({ server: _server, retryInMs, ...fields }, message) => {
    if (fields.fix) {
      const needs = `${subject} needs a sign-in (${fields.reason}).`;
      const ifKey = `If it takes a key instead, check mcpServers.${name}.headers.`;
      findings.push({ status: "problem", message: needs, fix: `Run "${fields.fix}". ${ifKey}` });
      return;
    }
    findings.push(
      retryInMs === undefined
        ? {
            status: "warning",
            message: `${message} (${[name, ...Object.values(fields)].join(", ")}).`,
          }
        : { status: "problem", message: `${subject} cannot be used (${fields.reason}).`, fix },
    );
  };
  // The list of tools is cached in the data folder, which doctor must leave as it is.
  const dataDir = mkdtempSync(join(tmpdir(), "forkline-doctor-"));
  const core = { ...config.core, tools: { ...config.core.tools, approval: {} } };
  const toolbox = await openTools(
    { ...config, core, dataDir, modules: [], workers: [], mcpServers: { [name]: server } },
    { debug() {}, info() {}, warn, error: warn },
    { store },
  );
  try {
    const isLate = await Promise.race([toolbox.settled, sleep(seconds * 1000, true)]);
    if (isLate) {
      const message = `${subject} gave no answer within ${seconds} s.`;
      return [{ status: "problem", message, fix: `${fix} If it is slow, raise --timeout.` }];
    }
    if (findings.some(({ status }) => status === "problem")) return [...findings];
    const { length } = toolbox.tools();
    const message = `${subject} answers, and has ${length} ${length === 1 ? "tool" : "tools"}.`;
    return [{ status: "ok", message }, ...findings];
  } finally {
    await toolbox.close();
    rmSync(dataDir, { recursive: true, force: true });
  }
}

function hasProgram({ command, cwd, env }: Extract<McpServerConfig, { command: string }>): boolean {
  // Windows finds a program by rules of its own.
  if (process.platform === "win32") return true;
  const folders = command.includes("/") ? [""] : (env.PATH ?? process.env.PATH)?.split(delimiter);
  return (folders ?? []).some((folder) => isProgram(resolve(cwd, folder, command)));
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
