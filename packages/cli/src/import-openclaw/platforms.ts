import type { Foreign } from "./foreign.ts";

/** A section that holds rules for groups, with the chat id that it is for, if it has one. */
export type GroupEntry = [chatId: string | undefined, rules: Foreign];

export interface Platform {
  name: string;
  /** Each token's key, and the end of the name of its usual variable. */
  tokens: Record<string, string>;
  /** What may stand in front of a sender's id. */
  prefix: RegExp;
  senderId: RegExp;
  chatId: RegExp;
  /** The key of the per-chat map. */
  chatsKey: string;
  /** Every section in that map, at any depth. */
  groups(map: Foreign): GroupEntry[];
}

const withoutIds = (map: Foreign): GroupEntry[] =>
  map.entries().map(([, rules]) => [undefined, rules]);

export const PLATFORMS: Platform[] = [
  {
    name: "telegram",
    tokens: { botToken: "BOT_TOKEN" },
    prefix: /^(telegram|tg):/i,
    senderId: /^\d+$/,
    chatId: /^-?\d+$/,
    chatsKey: "groups",
    groups: (groups) =>
      groups.entries().flatMap((entry) => [entry, ...withoutIds(entry[1].at("topics"))]),
  },
  {
    name: "discord",
    tokens: { token: "BOT_TOKEN" },
    prefix: /^(discord:)?(user:)?/i,
    senderId: /^\d+$/,
    chatId: /^\d+$/,
    chatsKey: "guilds",
    groups: (guilds) => [
      ...guilds.entries().map(([id, rules]): GroupEntry => [id === "*" ? id : undefined, rules]),
      ...guilds
        .entries()
        .flatMap(([, guild]) => guild.at("channels").entries())
        .map(([id, rules]): GroupEntry => [id === "*" ? undefined : id, rules]),
    ],
  },
  {
    name: "slack",
    tokens: { botToken: "BOT_TOKEN", appToken: "APP_TOKEN" },
    prefix: /^(slack:)?(user:)?/i,
    senderId: /^[UW][A-Z0-9]+$/,
    chatId: /^[CGD][A-Z0-9]+$/,
    chatsKey: "channels",
    groups: (channels) => channels.entries(),
  },
];

export const VARIABLE = /^\$\{[A-Za-z_]\w*\}$/;

/** A sender's id, `*` or a variable. A user name is none: its owner can change. */
export function senderIdOf(value: unknown, platform: Platform): string | undefined {
  // A longer number has lost digits in parsing, and would be somebody else's id.
  if (typeof value !== "string" && !Number.isSafeInteger(value)) return undefined;
  const id = String(value)
    .trim()
    .replace(platform.prefix, "")
    .replace(/^<@!?(\w+)>$/, "$1");
  return id === "*" || platform.senderId.test(id) || VARIABLE.test(id) ? id : undefined;
}
