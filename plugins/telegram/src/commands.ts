import type { CommandInfo } from "@forkline/sdk";
import type { Client } from "./client.ts";

/** Fills the bot's menu. One name that Telegram refuses would void the list, so it is left out. */
export async function registerCommands(client: Client, commands: CommandInfo[]): Promise<void> {
  const menu = commands
    .filter(({ name }) => /^[a-z0-9_]{1,32}$/.test(name))
    .slice(0, 100)
    .map(({ name, description, argument }) => ({
      command: name,
      description: ([argument, description].filter(Boolean).join(" ") || name).slice(0, 256),
    }));
  await client.call((api) => api.setMyCommands(menu));
}
