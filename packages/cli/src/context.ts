/** What every command needs: its config, the store beside a running gateway, and a way to print. */

import { existsSync } from "node:fs";
import { databaseFile, type LoadedConfig, loadConfig, SqliteStore } from "@forkline/gateway";
import { inert } from "@forkline/plugin-terminal";
import type { Command } from "commander";

export const JSON_OPTION = ["--json", "print JSON"] as const;

export const configFileOf = (command: Command): string | undefined =>
  command.optsWithGlobals<{ config?: string }>().config;

export const configOf = (command: Command): Promise<LoadedConfig> =>
  loadConfig({ file: configFileOf(command) });

/** Gives nothing where no gateway has run yet, since looking must not make a database. */
export async function withStore<T>(
  { dataDir }: LoadedConfig,
  use: (store: SqliteStore) => Promise<T> | T,
): Promise<T | undefined> {
  if (!existsSync(databaseFile(dataDir))) return undefined;
  const store = new SqliteStore(dataDir);
  try {
    return await use(store);
  } finally {
    store.close();
  }
}

/** Prints the data under `--json`, else the lines. Names and titles cannot steer the terminal. */
export function print(command: Command, data: unknown, lines: string[]): void {
  const text = command.opts().json ? JSON.stringify(data, null, 2) : lines.join("\n");
  console.log(inert(text));
}
