/**
 * Checks the tools that a server lists, and keeps them in a file, so that the model's tool list
 * does not change while the server is down.
 */
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { ToolSpec } from "@forkline/core";
import { isRecord } from "@forkline/sdk";
import * as z from "zod/mini";
import { REPAIRED, repairSchema } from "../schema.ts";
import type { Catalog } from "./types.ts";

type Warn = (fields: Record<string, unknown>, message: string) => void;

const OPTIONAL_TEXT = z.catch(z.optional(z.string()), undefined);
const NO_NAME = "it has no name";
const LISTED_TOOL = z.object(
  {
    name: z.string(NO_NAME).check(z.minLength(1, NO_NAME)),
    title: OPTIONAL_TEXT,
    description: OPTIONAL_TEXT,
    inputSchema: z.nullish(z.looseObject({}, "its input schema is not an object")),
  },
  NO_NAME,
);
const SAVED = z.object({ tools: z.array(z.unknown()), instructions: OPTIONAL_TEXT });

/** Checks each tool on its own, so that a faulty one costs no other. */
export function usableTools(listed: unknown[], warn: Warn): ToolSpec[] {
  return listed.flatMap((entry) => {
    const tool = isRecord(entry) ? entry.name : undefined;
    const setAside = (reason: string | undefined): [] => {
      warn({ tool, reason }, "Set aside an MCP tool that cannot be used");
      return [];
    };
    const { data, error } = LISTED_TOOL.safeParse(entry);
    if (!data) return setAside(error.issues[0]?.message);
    const { schema, repairs } = repairSchema(data.inputSchema ?? {});
    if (![schema.type ?? "object"].flat().includes("object")) {
      return setAside('its input schema is not of the type "object"');
    }
    if (repairs.length > 0) warn({ tool, at: repairs }, REPAIRED);
    const { name, title, description } = data;
    return {
      name,
      description: description || title || name,
      inputSchema: { ...schema, type: "object" },
    };
  });
}

/** A missing or damaged file means that no tools are known. */
export async function readCatalog(file: string): Promise<Catalog> {
  try {
    const json: unknown = JSON.parse(await readFile(file, "utf8"));
    // Version 0.1.0 saved a bare list of tools, with their schemas unrepaired.
    const { tools, instructions } = SAVED.parse(Array.isArray(json) ? { tools: json } : json);
    return { tools: usableTools(tools, () => undefined), instructions };
  } catch {
    return { tools: [] };
  }
}

export async function writeCatalog(file: string, catalog: Catalog): Promise<void> {
  const draft = `${file}.${process.pid}`;
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(draft, JSON.stringify(catalog), { mode: 0o600 });
  await rename(draft, file);
}
