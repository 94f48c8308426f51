import type { CommandInfo } from "@forkline/sdk";
import {
  type APIApplication,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  InteractionContextType,
  Routes,
} from "discord.js";
import type { Account } from "./account.ts";
import { truncate } from "./text.ts";

const CONTEXTS = [InteractionContextType.Guild, InteractionContextType.BotDM];
const MAX_MENU_ENTRIES = 15;

/** Replaces the application's global slash commands and message menu entries with the chat commands. */
export async function registerCommands(account: Account, commands: CommandInfo[]): Promise<void> {
  const { api } = account;
  const labelled = commands.flatMap(({ name, messageMenuLabel: label }) =>
    label ? [[truncate(label, 32), name] as const] : [],
  );
  account.menuCommands = new Map(labelled.slice(0, MAX_MENU_ENTRIES));
  const application = await api.get<APIApplication>(Routes.currentApplication());
  const slashCommands = commands.map(({ name, description, argument }) => ({
    name,
    description: truncate(description || name, 100),
    contexts: CONTEXTS,
    options: argument ? [optionFor(argument)] : [],
  }));
  const menuEntries = [...account.menuCommands.keys()].map((name) => ({
    type: ApplicationCommandType.Message,
    name,
    contexts: CONTEXTS,
  }));
  await api.put(Routes.applicationCommands(application.id), [...slashCommands, ...menuEntries]);
}

function optionFor(argument: string): object {
  return {
    type: ApplicationCommandOptionType.String,
    name: "text",
    description: truncate(argument, 100),
    required: argument.startsWith("<"),
  };
}
