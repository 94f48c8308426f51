/** What every command needs: its config, the store beside a running gateway, and a way to print. */

import { type LoadedConfig, loadConfig } from "@forkline/gateway";
import { withoutControls } from "@forkline/plugin-terminal";
import type { Command } from "commander";

export { withStore } from "./database.ts";

export const JSON_OPTION = ["--json", "print JSON"] as const;

export const configFileOf = (command: Command): string | undefined =>
  command.optsWithGlobals<{ config?: string }>().config;

/** A running gateway carries on beside a broken skill, so the commands that reach it must too. */
export const configOf = (command: Command): Promise<LoadedConfig> =>
  loadConfig({ file: configFileOf(command), withoutSkills: true });

export const configWithSkillsOf = (command: Command): Promise<LoadedConfig> =>
  loadConfig({ file: configFileOf(command) });

/** Prints the data under `--json`, else the lines. Names and titles cannot steer the terminal. */
export function print(command: Command, data: unknown, lines: string[]): void {
  const text = command.opts().json ? JSON.stringify(data, null, 2) : lines.join("\n");
  console.log(withoutControls(text));
}
