import type { Finding } from "@forkline/sdk";
import { reasonOf } from "@forkline/sdk";
import {
  type APIApplication,
  type APIUser,
  ApplicationFlags,
  PermissionFlagsBits,
  Routes,
  type RESTAPIPartialCurrentUserGuild as Server,
} from "discord.js";
import type { Account } from "./account.ts";
import { INTENT_FIX, refusalOf, TOKEN_FIX } from "./errors.ts";

const CONTENT_INTENT =
  ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited;

/** The permissions that the invite link asks for: each one's name in Discord's settings, and its use. */
const PERMISSIONS = [
  [PermissionFlagsBits.ViewChannel, "View Channels", "read"],
  [PermissionFlagsBits.SendMessages, "Send Messages", "answer"],
  [PermissionFlagsBits.SendMessagesInThreads, "Send Messages in Threads", "answer in threads"],
  [PermissionFlagsBits.CreatePublicThreads, "Create Public Threads", "open threads"],
  [PermissionFlagsBits.ReadMessageHistory, "Read Message History", "quote or catch up"],
  [PermissionFlagsBits.AttachFiles, "Attach Files", "send files"],
  [PermissionFlagsBits.AddReactions, "Add Reactions", "react"],
  [PermissionFlagsBits.SendVoiceMessages, "Send Voice Messages", "send voice messages"],
] as const;

export async function diagnose({ api }: Account): Promise<Finding[]> {
  try {
    const user = await api.get<APIUser>(Routes.user());
    const application = await api.get<APIApplication>(Routes.currentApplication());
    const servers = await api.get<Server[]>(Routes.userGuilds());
    return [
      { status: "ok", message: `The token belongs to the bot ${user.username}.` },
      application.flags & CONTENT_INTENT
        ? { status: "ok", message: "The Message Content intent is on." }
        : { status: "problem", message: "The Message Content intent is off.", fix: INTENT_FIX },
      servers.length > 0
        ? { status: "ok", message: "The bot is in a server." }
        : {
            status: "warning",
            message: "The bot is in no server, so nobody can write to it.",
            fix: `Add it at ${inviteAddress(application.id)}`,
          },
      ...servers.flatMap((server) => checkPermissions(server, application.id)),
    ];
  } catch (error) {
    if (refusalOf(error)?.status === 401) {
      return [{ status: "problem", message: "Discord refused the bot token.", fix: TOKEN_FIX }];
    }
    const message = `Could not ask Discord: ${reasonOf(error)}`;
    return [{ status: "problem", message, fix: "Check the network and channels.discord.apiRoot." }];
  }
}

/** Only warns, because a channel's own settings may grant what the bot's roles lack. */
function checkPermissions({ name, permissions }: Server, applicationId: string): Finding[] {
  const granted = BigInt(permissions);
  const missing = PERMISSIONS.filter(
    ([bit]) => !(granted & (bit | PermissionFlagsBits.Administrator)),
  );
  if (missing.length === 0) return [];
  const list = missing.map(([, label, use]) => `${label} (to ${use})`).join(", ");
  return [
    {
      status: "warning",
      message: `In the server ${name}, the bot's roles lack ${list}.`,
      fix: `Change its role under Server Settings > Roles, or add it again at ${inviteAddress(applicationId)}`,
    },
  ];
}

function inviteAddress(applicationId: string): string {
  const permissions = PERMISSIONS.reduce((all, [bit]) => all | bit, 0n);
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${permissions}`;
}
