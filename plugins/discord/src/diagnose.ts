import type { Finding } from "@forkline/sdk";
import { reasonOf } from "@forkline/sdk";
import {
  type APIApplication,
  type APIUser,
  ApplicationFlags,
  PermissionFlagsBits,
  Routes,
} from "discord.js";
import type { Account } from "./account.ts";
import { INTENT_FIX, refusalOf, TOKEN_FIX } from "./errors.ts";

const CONTENT_INTENT =
  ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited;

const PERMISSIONS =
  PermissionFlagsBits.ViewChannel |
  PermissionFlagsBits.SendMessages |
  PermissionFlagsBits.SendMessagesInThreads |
  PermissionFlagsBits.CreatePublicThreads |
  PermissionFlagsBits.ReadMessageHistory;

export async function diagnose({ api }: Account): Promise<Finding[]> {
  try {
    const user = await api.get<APIUser>(Routes.user());
    const application = await api.get<APIApplication>(Routes.currentApplication());
    const servers = await api.get<unknown[]>(Routes.userGuilds(), { limit: "1" });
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
    ];
  } catch (error) {
    if (refusalOf(error)?.status === 401) {
      return [{ status: "problem", message: "Discord refused the bot token.", fix: TOKEN_FIX }];
    }
    const message = `Could not ask Discord: ${reasonOf(error)}`;
    return [{ status: "problem", message, fix: "Check the network and channels.discord.apiRoot." }];
  }
}

function inviteAddress(applicationId: string): string {
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${PERMISSIONS}`;
}
