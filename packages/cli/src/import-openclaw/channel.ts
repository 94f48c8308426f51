import { isDeepStrictEqual } from "node:util";
import type { ChannelConfig, ChannelRules } from "@forkline/core";
import { type Access, readAccess } from "./access.ts";
import type { Platform } from "./platforms.ts";
import { readReplyRules } from "./replies.ts";
import { readSettings } from "./settings.ts";
import type { Lookup, Note, SourceKey } from "./source-key.ts";
import { variableName } from "./text.ts";
import type { ReadToken } from "./tokens.ts";

export interface ImportedChannel {
  section: ChannelConfig;
  /** True if the channel's own keys are the bot `default`. */
  isBot: boolean;
  /** `people` are allowed on every account, so every account must have allowed them. */
  admits(id: string): boolean;
}

export interface Context {
  /** `channels.defaults` */
  defaults: SourceKey;
  note: Note;
  readToken: ReadToken;
}

export function importChannel(
  channel: SourceKey,
  platform: Platform,
  context: Context,
): ImportedChannel {
  const { defaults, note, readToken } = context;
  const read = (...layers: SourceKey[]): { access: Access; rules: ChannelRules } => {
    const get = lookupIn(layers, defaults);
    const access = readAccess(get, channel, platform, note);
    return { access, rules: withAccess(readReplyRules(get, platform, note), access) };
  };
  const prefixOf = (id: string): string =>
    id === "default" ? variableName(platform.name) : variableName(platform.name, id);
  const tokensOf = (id: string, ...layers: SourceKey[]): object => {
    const tokens = Object.entries(platform.tokens).map(([key, end]) => [
      key,
      readToken(lookupIn(layers, defaults)(key), `${prefixOf(id)}_${end}`),
    ]);
    return Object.fromEntries(tokens);
  };
  const settingsOf = (id: string, ...layers: SourceKey[]): object =>
    readSettings(lookupIn(layers, defaults), platform, prefixOf(id), context);

  const own = read(channel);
  const written = channel.at("accounts");
  const hasToken = [...Object.keys(platform.tokens), "tokenFile", "host"].some((key) =>
    channel.keys.includes(key),
  );
  const isBot = !written.keys.includes("default") && (hasToken || written.keys.length === 0);
  const running = isBot ? [own.access] : [];
  const botKeys = isBot
    ? { ...tokensOf("default", channel), ...settingsOf("default", channel) }
    : {};

  const accounts = written.entries().flatMap(([id, account]) => {
    if (!/^[\w-]{1,64}$/.test(id) || id in Object.prototype) {
      note(account, "is left out. An account's name is made of letters, digits, - and _.");
      return [];
    }
    const { access, rules } = read(account, channel);
    if (!isOff(account)) running.push(access);
    const section = {
      ...(isOff(account) && { enabled: false }),
      ...tokensOf(id, account, ...(id === "default" ? [channel] : [])),
      ...settingsOf(id, account, channel),
      ...overrides(withoutInheritedGroups(rules, own.rules), own.rules),
    };
    return [[id, section] as const];
  });

  const enabled = !isOff(channel) && running.length > 0;
  return {
    section: {
      ...(!enabled && { enabled }),
      ...botKeys,
      ...own.rules,
      ...(accounts.length > 0 && { accounts: Object.fromEntries(accounts) }),
    },
    isBot,
    admits: (id) => enabled && running.every((access) => access.admits(id)),
  };
}

function withAccess({ chats = {}, ...replies }: ChannelRules, access: Access): ChannelRules {
  const { dmPolicy, allowFrom, groups } = access;
  const merged = { ...chats };
  for (const [id, groupPolicy] of groups.chats) {
    if (groupPolicy !== groups.groupPolicy) merged[id] = { ...chats[id], groupPolicy };
  }
  for (const [id, list] of groups.allowLists) merged[id] = { ...merged[id], allowFrom: list };
  const hasChats = Object.keys(merged).length > 0;
  const { groupPolicy } = groups;
  return {
    ...replies,
    dmPolicy,
    groupPolicy,
    allowFrom: [...allowFrom, ...groups.roles],
    ...(hasChats && { chats: merged }),
  };
}

/** An account's chats replace its channel's in OpenClaw and add to them here, so each is overridden. */
function withoutInheritedGroups(account: ChannelRules, channel: ChannelRules): ChannelRules {
  const answers = Object.entries(channel.chats ?? {})
    .filter(([, rules]) => rules.groupPolicy)
    .map(([id]) => [id, { groupPolicy: account.groupPolicy, ...account.chats?.[id] }]);
  if (answers.length === 0) return account;
  return { ...account, chats: { ...account.chats, ...Object.fromEntries(answers) } };
}

function isOff(section: SourceKey): boolean {
  return section.value === false || (section.at("enabled").value ?? true) !== true;
}

function lookupIn(layers: SourceKey[], defaults: SourceKey): Lookup {
  return (...paths) => {
    const found = [...layers, ...(paths.includes("groupPolicy") ? [defaults] : [])].flatMap(
      (layer) => paths.map((path) => path.split(".").reduce((place, key) => place.at(key), layer)),
    );
    return found.find((place) => place.isSet) ?? found[0] ?? defaults;
  };
}

/** Returns the account's rules that differ from those it inherits from its channel. */
function overrides(account: ChannelRules, channel: ChannelRules): ChannelRules {
  const differs = (key: string): boolean =>
    !isDeepStrictEqual(account[key as keyof ChannelRules], channel[key as keyof ChannelRules]);
  // Here an account's plain mode beats its channel's mode by chat type, so the two go together.
  const modes = ["replyToMode", "replyToModeByChatType"];
  return Object.fromEntries(
    Object.entries(account).filter(([key]) => (modes.includes(key) ? modes : [key]).some(differs)),
  );
}
