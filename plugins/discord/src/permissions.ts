/** What an interaction says about the bot's permissions in its channel. */
import { type APIChatInputApplicationCommandInteraction, PermissionFlagsBits } from "discord.js";
import { placeOf } from "./directory.ts";

type Interaction = Pick<APIChatInputApplicationCommandInteraction, "app_permissions" | "channel">;

/** As Discord's settings name them. */
const LABELS = {
  ViewChannel: "View Channel",
  SendMessages: "Send Messages",
  SendMessagesInThreads: "Send Messages in Threads",
  ManageThreads: "Manage Threads (this thread is locked)",
};

export function hasPermission(
  { app_permissions: bits }: Interaction,
  name: keyof typeof LABELS,
): boolean {
  if (!bits) return true;
  return (BigInt(bits) & (PermissionFlagsBits[name] | PermissionFlagsBits.Administrator)) !== 0n;
}

/** The permissions that the bot lacks for answering. Discord offers commands without them. */
export function missingPermissions(interaction: Interaction): string[] {
  const { channel } = interaction;
  const { chatType, threadId } = placeOf(channel);
  // A DM needs no permission, and its `app_permissions` lists none of these.
  if (chatType === "direct") return [];
  const needed: (keyof typeof LABELS)[] = [
    "ViewChannel",
    threadId ? "SendMessagesInThreads" : "SendMessages",
  ];
  if ("thread_metadata" in channel && channel.thread_metadata?.locked) needed.push("ManageThreads");
  return needed.filter((name) => !hasPermission(interaction, name)).map((name) => LABELS[name]);
}
