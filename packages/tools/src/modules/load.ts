import { realpath } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import type { UserTool, Worker } from "@forkline/core";
import { isRecord, reasonWithCode } from "@forkline/sdk";
import { problemsOf, toTool, toWorker } from "./definitions.ts";

/** A tool or a worker, and where it is defined. */
export interface Defined<Item> {
  item: Item;
  source: string;
}

export interface Loaded {
  /** Includes faulty tools that have a name, so that one mistake is not reported as two. */
  tools: Defined<UserTool>[];
  workers: Defined<Worker>[];
  problems: string[];
}

/** Runs each file once, whatever path names it, and in the order given. */
export async function loadModules(paths: string[], givenTools?: unknown): Promise<Loaded> {
  const loaded: Loaded = { tools: [], workers: [], problems: [] };
  const files = new Set<string>();
  // One module may export again what it imports from another.
  const seen = new Set<unknown>();

  function* entriesOf(
    list: unknown,
    kind: "tool" | "worker",
    path: string,
  ): Generator<Record<string, unknown>> {
    if (list === undefined) return;
    if (!Array.isArray(list)) {
      loaded.problems.push(
        `${path}: "${kind}s" is not a list. Write: export const ${kind}s = [ … ].`,
      );
      return;
    }
    for (const [index, entry] of list.entries()) {
      if (isRecord(entry) && seen.has(entry)) continue;
      seen.add(entry);
      const isNamed = isRecord(entry) && typeof entry.name === "string";
      const label = isNamed ? `the ${kind} "${entry.name}"` : `${kind}s[${index}]`;
      const problems = problemsOf(entry, kind);
      loaded.problems.push(...problems.map((problem) => `${path}: ${label} ${problem}`));
      if (isNamed) yield entry;
    }
  }

  for (const source of paths) {
    const file = await realpath(source).catch(() => undefined);
    if (files.has(file ?? source)) continue;
    files.add(file ?? source);
    const exports = file
      ? await importModule(file)
      : 'there is no such file. Correct it under "modules".';
    if (typeof exports === "string") {
      loaded.problems.push(`${source}: ${exports}`);
      continue;
    }
    for (const entry of entriesOf(exports.tools, "tool", source)) {
      loaded.tools.push({ item: toTool(entry), source });
    }
    for (const entry of entriesOf(exports.workers, "worker", source)) {
      loaded.workers.push({ item: toWorker(entry), source });
    }
  }
  for (const entry of entriesOf(givenTools, "tool", "createGateway")) {
    loaded.tools.push({ item: toTool(entry), source: "createGateway" });
  }
  return loaded;
}

/** Returns a module's exports, or what is wrong with it. */
async function importModule(file: string): Promise<{ tools: unknown; workers: unknown } | string> {
  try {
    const { tools, workers } = await import(pathToFileURL(file).href);
    if (tools !== undefined || workers !== undefined) return { tools, workers };
    return 'it exports neither "tools" nor "workers". Write: export const tools = [ … ].';
  } catch (error) {
    return `it failed to load: ${reasonWithCode(error)}. Run it with node to see where.`;
  }
}
