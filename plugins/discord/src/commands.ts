import type { CommandInfo } from "@forkline/sdk";
import {
  type APIApplication,
  ApplicationCommandOptionType,
  InteractionContextType,
  Routes,
} from "discord.js";
import type { Account } from "./account.ts";
import { truncate } from "./text.ts";

/** Replaces the application's global slash commands with the chat commands. */
export async function registerCommands({ api }: Account, commands: CommandInfo[]): Promise<void> {
  const application = await api.get<APIApplication>(Routes.currentApplication());
  const body = commands.map(({ name, description, argument }) => ({
    name,
    description: truncate(description || name, 100),
    contexts: [InteractionContextType.Guild, InteractionContextType.BotDM],
    options: argument ? [optionFor(argument)] : [],
  }));
  await api.put(Routes.applicationCommands(application.id), body);
}

function optionFor(argument: string): object {
  return {
    type: ApplicationCommandOptionType.String,
    name: "text",
    description: truncate(argument, 100),
    required: argument.startsWith("<"),
  };
}
