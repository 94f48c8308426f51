/** A server's last known tools, so that the model's tool list does not change while it is down. */
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { ToolSpec } from "@forkline/core";
import { isRecord } from "../values.ts";

/** A missing or damaged file means that no tools are known. */
export async function readCache(file: string): Promise<ToolSpec[]> {
  try {
    const tools: unknown = JSON.parse(await readFile(file, "utf8"));
    return Array.isArray(tools) ? tools.filter(isToolSpec) : [];
  } catch {
    return [];
  }
}

export async function writeCache(file: string, tools: ToolSpec[]): Promise<void> {
  const draft = `${file}.${process.pid}`;
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(draft, JSON.stringify(tools), { mode: 0o600 });
  await rename(draft, file);
}

function isToolSpec(value: unknown): value is ToolSpec {
  return (
    isRecord(value) &&
    typeof value.name === "string" &&
    typeof value.description === "string" &&
    isRecord(value.inputSchema)
  );
}
