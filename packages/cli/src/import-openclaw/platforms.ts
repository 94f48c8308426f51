import { type Note, SourceKey } from "./source-key.ts";

/** An entry of the per-chat map. */
export interface Group {
  /** The entry's key: an id, a name, or `*` for every chat. Undefined for a whole server. */
  chat?: string;
  /** The sections that apply to the whole group, outermost first. */
  layers: SourceKey[];
  /** The sections that apply to a part of the group, such as a topic. */
  parts: SourceKey[];
}

export interface Platform {
  name: string;
  /** Each token's key, and the end of the name of its usual variable. */
  tokens: Record<string, string>;
  /** What may stand in front of a sender's id. */
  prefix: RegExp;
  senderId: RegExp;
  chatId: RegExp;
  /** True if a direct chat's id is that of its person. */
  directChatHasSenderId?: true;
  /** The key of the per-chat map. */
  chatsKey: string;
  groups(map: SourceKey): Group[];
}

/** The entry for `*` holds the defaults of the others. */
function groupsIn(map: SourceKey, ...outer: SourceKey[]): Group[] {
  return map.entries().map(([chat, rules]) => {
    const defaults = chat !== "*" && map.keys.includes("*") ? [map.at("*")] : [];
    const layers = [...outer, ...defaults, rules];
    const parts = layers.flatMap((layer) =>
      layer
        .at("topics")
        .entries()
        .map(([, topic]) => topic),
    );
    return { chat, layers, parts };
  });
}

/** A server with no list of channels stands for all of its channels. */
function channelsOf(servers: SourceKey, server: string): Group[] {
  const rules = servers.at(server);
  const listed = groupsIn(rules.at("channels"), rules);
  const groups = listed.length > 0 ? listed : [{ chat: "*", layers: [rules], parts: [] }];
  // A server's own list beats the entry for all servers, and closes the channels that it leaves out.
  if (server !== "*" && servers.keys.includes("*") && groups.every(({ chat }) => chat !== "*")) {
    groups.push({ layers: [new SourceKey(false, rules.at("channels").path)], parts: [] });
  }
  return groups.map((group) =>
    group.chat === "*" && server !== "*" ? { ...group, chat: undefined } : group,
  );
}

export const PLATFORMS: Platform[] = [
  {
    name: "telegram",
    tokens: { botToken: "BOT_TOKEN" },
    prefix: /^(telegram|tg):/i,
    senderId: /^\d+$/,
    chatId: /^-?\d+$/,
    directChatHasSenderId: true,
    chatsKey: "groups",
    groups: groupsIn,
  },
  {
    name: "discord",
    tokens: { token: "BOT_TOKEN" },
    prefix: /^(discord:)?(user:)?/i,
    senderId: /^\d+$/,
    chatId: /^\d+$/,
    chatsKey: "guilds",
    groups: (guilds) => guilds.keys.flatMap((server) => channelsOf(guilds, server)),
  },
  {
    name: "slack",
    tokens: { botToken: "BOT_TOKEN", appToken: "APP_TOKEN" },
    prefix: /^(slack:)?(user:)?/i,
    senderId: /^[UW][A-Z0-9]+$/,
    chatId: /^[CGD][A-Z0-9]+$/,
    chatsKey: "channels",
    groups: groupsIn,
  },
  {
    name: "irc",
    tokens: {},
    // Anyone can take a nick, so only the user and the host of nick!user@host are kept.
    prefix: /^(irc:)?([^!*]+!)?/i,
    senderId: /^[^\s!@*,A-Z]+@[^\s!@*,A-Z]+$/,
    chatId: /^[#&][^\s,A-Z]+$/,
    chatsKey: "groups",
    groups: groupsIn,
  },
];

export const VARIABLE = /^\$\{[A-Za-z_]\w*\}$/;

/** Returns a sender's id, `*` or a variable. A user name is refused, because its owner can change. */
export function senderIdOf(value: unknown, platform: Platform): string | undefined {
  // A longer number has lost digits in parsing, and would be somebody else's id.
  if (typeof value !== "string" && !Number.isSafeInteger(value)) return undefined;
  const id = String(value)
    .trim()
    .replace(platform.prefix, "")
    .replace(/^<@!?(\w+)>$/, "$1");
  return id === "*" || platform.senderId.test(id) || VARIABLE.test(id) ? id : undefined;
}

export function senderIdsIn(list: SourceKey, platform: Platform, note: Note): string[] {
  return list.items().flatMap((item) => {
    const id = senderIdOf(item.value, platform);
    if (!id) note(item, "is left out. Forkline needs the sender's id, in quotes, not a name.");
    return id ?? [];
  });
}
