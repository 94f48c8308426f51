/** Keys whose meaning depends on other keys, the environment or the disk. */
import { existsSync, statSync } from "node:fs";
import type { Source } from "./source.ts";
import { isSection, sectionOf } from "./tree.ts";
import type { LoadedConfig } from "./types.ts";
import { address } from "./values.ts";

export const textOf = (value: unknown): string | undefined =>
  (typeof value === "string" && value.trim()) || undefined;

/** With `usesNamedProvider`, a model without a prefix is an error, and no stand-in answers for it. */
export function readProvider(
  { tree, problems, variables }: Source,
  usesNamedProvider: boolean,
): LoadedConfig["model"] {
  const model = sectionOf(tree.model);
  const apiKey = textOf(model.apiKey ?? variables.get("ANTHROPIC_API_KEY"));
  const workspaceId = textOf(model.workspaceId ?? variables.get("ANTHROPIC_WORKSPACE_ID"));
  const baseUrl = textOf(model.baseUrl ?? variables.get("ANTHROPIC_BASE_URL"));
  const chosen = textOf(model.provider)?.toLowerCase();
  if (chosen === "anthropic" && !apiKey && !baseUrl) {
    const fix = "Set ANTHROPIC_API_KEY, model.apiKey or model.baseUrl.";
    problems.add(["model", "provider"], `anthropic needs a key. ${fix}`);
  }
  const withoutKey = usesNamedProvider ? "none" : "echo";
  const provider = chosen !== "echo" && (apiKey || baseUrl) ? "anthropic" : withoutKey;
  if (provider === "anthropic" && baseUrl && model.baseUrl === undefined) {
    const [issue] = address("").safeParse(baseUrl).error?.issues ?? [];
    if (issue) {
      problems.add(["model", "baseUrl"], `comes from ANTHROPIC_BASE_URL, which ${issue.message}`);
    }
  }
  return {
    provider,
    ...(apiKey && { apiKey }),
    ...(workspaceId && { workspaceId }),
    ...(baseUrl && { baseUrl }),
  };
}

export function checkPaths({ tree, problems, resolve }: Source): void {
  for (const [index, module] of [tree.modules].flat().entries()) {
    const written = textOf(module);
    const file = written && resolve(written);
    if (file && !(existsSync(file) && statSync(file).isFile())) {
      const path = Array.isArray(tree.modules) ? ["modules", index] : ["modules"];
      problems.add(path, `${file} is not a file. A path is relative to the config file.`);
    }
  }
  const written = textOf(tree.dataDir);
  const dataDir = written && resolve(written);
  if (dataDir && existsSync(dataDir) && !statSync(dataDir).isDirectory()) {
    problems.add(["dataDir"], `${dataDir} is a file. Name a folder.`);
  }
}

export function checkMcpServers({ tree, problems }: Source): void {
  for (const [name, server = {}] of Object.entries(sectionOf(tree.mcpServers))) {
    if (!isSection(server)) continue;
    const path = ["mcpServers", name];
    if ((server.command === undefined) === (server.url === undefined)) {
      problems.add(path, "needs either a command or a url.");
      continue;
    }
    const [kind, foreign] = server.url
      ? ["url", ["args", "env", "cwd"]]
      : ["command", ["headers", "oauth"]];
    for (const key of foreign.filter((one) => server[one] !== undefined)) {
      problems.add([...path, key], `does nothing beside a ${kind}. Remove it.`);
    }
    const { clientId, clientSecret } = sectionOf(server.oauth);
    if (clientSecret && !clientId) {
      problems.add([...path, "oauth", "clientSecret"], "needs its clientId beside it.");
    }
  }
}

/** Standard Webhooks signs with the bytes that the secret encodes. */
export function checkWebhooks({ tree, problems }: Source): void {
  for (const [name, hook] of Object.entries(sectionOf(tree.webhooks))) {
    const secret = textOf(sectionOf(hook).secret)?.replace(/^whsec_/, "");
    if (!secret || textOf(sectionOf(hook).verify)?.toLowerCase() !== "standard") continue;
    if (/^[A-Za-z\d+/]{2,}={0,2}$/.test(secret)) continue;
    const message =
      "must be base64 for verify: standard. Copy it from the sender, with its whsec_.";
    problems.add(["webhooks", name, "secret"], message);
  }
}
