/** People's roles in a server. Live events carry them, and history does not. */
import type { Place } from "@forkline/sdk";
import { Routes } from "discord.js";
import type { Account } from "./account.ts";
import { ignoreUnreachable } from "./errors.ts";

export interface Member {
  roles?: string[];
}

/** Discord leaves the everyone role out of a member's list. That role has the server's id. */
export const rolesIn = (guildId?: string, member?: Member): string[] | undefined =>
  guildId && member?.roles ? [...member.roles, guildId] : undefined;

/** Someone who has left the server has no roles. */
export async function rolesOf(
  { api, directory, recentRoles }: Account,
  { chatId }: Place,
  userId: string,
): Promise<string[]> {
  const guildId = (await directory.room(chatId).catch(ignoreUnreachable))?.guild_id;
  if (!guildId) return [];
  const route = Routes.guildMember(guildId, userId);
  const roles =
    recentRoles.get(route) ??
    rolesIn(guildId, await api.get<Member>(route).catch(ignoreUnreachable)) ??
    [];
  recentRoles.set(route, roles, { noUpdateTTL: true });
  return roles;
}
