/** Slash commands and button presses. */
import type { CommandInfo, Listener } from "@forkline/sdk";
import {
  type APIApplication,
  type APIInteraction,
  type APIInteractionResponse,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  InteractionContextType,
  InteractionResponseType,
  InteractionType,
  MessageFlags,
  type APIMessageComponentInteraction as Press,
  Routes,
  type APIChatInputApplicationCommandInteraction as SlashCommand,
  SnowflakeUtil,
} from "discord.js";
import type { Account } from "./account.ts";
import { hasThreads, placeOf } from "./directory.ts";
import { senderOf } from "./inbound.ts";
import { NO_PINGS } from "./outbound.ts";
import { escapeText } from "./render.ts";
import { clip } from "./text.ts";

/** Discord tells the person that an interaction failed unless it is answered within 3 seconds. */
const LATEST_ANSWER_MS = 1500;

export async function registerCommands({ api }: Account, commands: CommandInfo[]): Promise<void> {
  const application = await api.get<APIApplication>(Routes.currentApplication());
  const body = commands.map(({ name, description, argument }) => ({
    name,
    description: clip(description || name, 100),
    contexts: [InteractionContextType.Guild, InteractionContextType.BotDM],
    options: argument ? [optionFor(argument)] : [],
  }));
  await api.put(Routes.applicationCommands(application.id), body);
}

function optionFor(argument: string): object {
  return {
    type: ApplicationCommandOptionType.String,
    name: "text",
    description: clip(argument, 100),
    required: argument.startsWith("<"),
  };
}

export function isHandled(interaction: APIInteraction): interaction is SlashCommand | Press {
  return (
    interaction.type === InteractionType.MessageComponent ||
    (interaction.type === InteractionType.ApplicationCommand &&
      interaction.data.type === ApplicationCommandType.ChatInput)
  );
}

export async function passOn(
  { settings }: Account,
  interaction: SlashCommand | Press,
  listener: Listener,
): Promise<void> {
  const user = interaction.member?.user ?? interaction.user;
  if (!user) return;
  const origin = {
    id: interaction.id,
    place: placeOf(interaction.channel),
    sender: senderOf(user),
  };
  if (interaction.type === InteractionType.MessageComponent) {
    const { message, data } = interaction;
    return listener.press({ ...origin, messageId: message.id, value: data.custom_id });
  }
  return listener.message({
    ...origin,
    text: commandText(interaction),
    sentAt: SnowflakeUtil.timestampFrom(interaction.id),
    nativeCommand: true,
    invisible: true,
    ...(settings.autoThread && hasThreads(interaction.channel) && { wantsThread: true }),
  });
}

/** Answers Discord once the interaction is stored, or when that can wait no longer. */
export async function acknowledge(
  { api, log }: Account,
  interaction: SlashCommand | Press,
  stored: Promise<boolean>,
): Promise<void> {
  const late = new Promise((resolve) => setTimeout(resolve, LATEST_ANSWER_MS, true).unref());
  if (!(await Promise.race([stored, late]))) return;
  const route = Routes.interactionCallback(interaction.id, interaction.token);
  await api.post(route, answerTo(interaction), { auth: false }).catch((error: Error) => {
    // The error's cause holds the interaction's token.
    log.warn({ reason: error.message }, "Could not acknowledge a Discord interaction");
  });
}

/** A command must be answered with a message. Its sender alone sees what they sent. */
function answerTo(interaction: SlashCommand | Press): APIInteractionResponse {
  if (interaction.type === InteractionType.MessageComponent) {
    return { type: InteractionResponseType.DeferredMessageUpdate };
  }
  const content = escapeText(clip(commandText(interaction), 500));
  return {
    type: InteractionResponseType.ChannelMessageWithSource,
    data: { content, flags: MessageFlags.Ephemeral, allowed_mentions: NO_PINGS },
  };
}

function commandText({ data }: SlashCommand): string {
  const values = (data.options ?? []).flatMap((option) =>
    "value" in option ? [option.value] : [],
  );
  return [`/${data.name}`, ...values].join(" ");
}
