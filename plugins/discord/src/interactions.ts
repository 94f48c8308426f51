/** Stores slash commands, choices from a message's menu and button presses, and answers Discord for them. */
import { setTimeout as sleep } from "node:timers/promises";
import { type Listener, type OrderedQueue, reasonOf } from "@forkline/sdk";
import {
  type APIInteraction,
  type APIInteractionResponse,
  ApplicationCommandType,
  InteractionResponseType,
  InteractionType,
  type APIMessageApplicationCommandInteraction as MenuChoice,
  MessageFlags,
  type APIMessageComponentInteraction as Press,
  Routes,
  type APIChatInputApplicationCommandInteraction as SlashCommand,
  SnowflakeUtil,
} from "discord.js";
import type { Account } from "./account.ts";
import { hasThreads, placeOf } from "./directory.ts";
import { senderOf } from "./inbound.ts";
import { decodeMarkup } from "./markup.ts";
import { NO_PINGS } from "./outbound.ts";
import { hasPermission, missingPermissions } from "./permissions.ts";
import { namesFor, toReference } from "./references.ts";
import { escapeText } from "./render.ts";
import { rolesIn } from "./roles.ts";
import { truncate } from "./text.ts";

type Interaction = SlashCommand | MenuChoice | Press;

/** Discord tells the person that an interaction failed unless it is answered within 3 seconds. */
const DEFER_AFTER_MS = 1500;
const NOT_STORED = "I could not take that in just now. Please try again.";
/** An interaction's own token is in the route, and stands in for the bot's. */
const NO_AUTH = { auth: false };

export function isHandled(
  account: Account,
  interaction: APIInteraction,
): interaction is Interaction {
  if (interaction.type !== InteractionType.ApplicationCommand) {
    return interaction.type === InteractionType.MessageComponent;
  }
  const { type, name } = interaction.data;
  return type === ApplicationCommandType.Message
    ? account.menuCommands.has(name)
    : type === ApplicationCommandType.ChatInput;
}

/** Queues an interaction for storing, unless the bot could not answer it. Never rejects. */
export async function receiveInteraction(
  account: Account,
  interaction: Interaction,
  listener: Listener,
  queue: OrderedQueue,
): Promise<void> {
  try {
    const missing = isPress(interaction) ? [] : missingPermissions(interaction);
    if (missing.length === 0) {
      await confirm(
        account,
        interaction,
        queue.add(() => store(account, interaction, listener)),
      );
    } else {
      const text = `I cannot answer here. Ask a server admin to give me ${missing.join(" and ")} in this channel, or send me a DM.`;
      await respond(account, interaction, privateResponse(text));
    }
  } catch (error) {
    // Only the message is logged, because the error's cause holds the interaction's token.
    account.log.warn({ reason: reasonOf(error) }, "Could not acknowledge a Discord interaction");
  }
}

async function store(
  account: Account,
  interaction: Interaction,
  listener: Listener,
): Promise<void> {
  const user = interaction.member?.user ?? interaction.user;
  if (!user) return;
  const { id, channel } = interaction;
  const roles = rolesIn(interaction.guild_id, interaction.member);
  const origin = { id, place: placeOf(channel), sender: senderOf(user, roles) };
  if (isPress(interaction)) {
    const { message, data } = interaction;
    return listener.press({ ...origin, messageId: message.id, value: data.custom_id });
  }
  const written = commandText(account, interaction);
  const names = await account.directory.namesIn(written, interaction.guild_id);
  const { data } = interaction;
  const isMenuChoice = data.type === ApplicationCommandType.Message;
  const users = Object.values(isMenuChoice ? {} : (data.resolved?.users ?? {}));
  const target = isMenuChoice ? data.resolved.messages[data.target_id] : undefined;
  const canUseThread = hasThreads(channel) && hasPermission(interaction, "SendMessagesInThreads");
  return listener.message({
    ...origin,
    text: decodeMarkup(written, users, names),
    sentAt: SnowflakeUtil.timestampFrom(id),
    nativeCommand: true,
    invisible: true,
    ...(target && { replyTo: toReference(target, await namesFor(account, target)) }),
    ...(account.settings.autoThread && canUseThread && { wantsThread: true }),
  });
}

/**
 * Confirms an interaction once it is stored. If storing outlasts Discord's deadline, the response is
 * deferred, and the person is told afterwards if it failed: Discord never sends an interaction again.
 */
async function confirm(
  account: Account,
  interaction: Interaction,
  stored: Promise<boolean>,
): Promise<void> {
  const early = await Promise.race([stored, sleep(DEFER_AFTER_MS, "late", { ref: false })]);
  // With no response, Discord itself tells the person that the interaction failed.
  if (!early) return;
  const { api } = account;
  const { application_id: applicationId, token } = interaction;
  if (isPress(interaction)) {
    await respond(account, interaction, { type: InteractionResponseType.DeferredMessageUpdate });
    if (await stored) return;
    await api.post(Routes.webhook(applicationId, token), privateResponse(NOT_STORED).data, NO_AUTH);
    return;
  }
  // Discord requires a message in response to a command, so its sender is shown what they sent.
  const echo = escapeText(truncate(commandText(account, interaction), 500));
  if (early !== "late") return respond(account, interaction, privateResponse(echo));
  await respond(account, interaction, {
    type: InteractionResponseType.DeferredChannelMessageWithSource,
    data: { flags: MessageFlags.Ephemeral },
  });
  const body = { content: (await stored) ? echo : NOT_STORED, allowed_mentions: NO_PINGS };
  await api.patch(Routes.webhookMessage(applicationId, token), body, NO_AUTH);
}

function respond(
  { api }: Account,
  { id, token }: Interaction,
  response: APIInteractionResponse,
): Promise<void> {
  return api.post(Routes.interactionCallback(id, token), response, NO_AUTH);
}

function privateResponse(content: string): APIInteractionResponse & { data: object } {
  return {
    type: InteractionResponseType.ChannelMessageWithSource,
    data: { content, flags: MessageFlags.Ephemeral, allowed_mentions: NO_PINGS },
  };
}

function isPress(interaction: Interaction): interaction is Press {
  return interaction.type === InteractionType.MessageComponent;
}

function commandText({ menuCommands }: Account, { data }: SlashCommand | MenuChoice): string {
  if (data.type === ApplicationCommandType.Message) return `/${menuCommands.get(data.name)}`;
  const values = (data.options ?? []).flatMap((option) =>
    "value" in option ? [option.value] : [],
  );
  return [`/${data.name}`, ...values].join(" ");
}
