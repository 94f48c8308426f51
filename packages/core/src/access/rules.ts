import type { ChannelRules, Config } from "../ports/config.ts";
import type { Address } from "../records/route.ts";
import { sectionsFor } from "../reply-mode/mode.ts";
import { ownValue } from "../support/objects.ts";

type Rules = Required<
  Pick<
    ChannelRules,
    | "streaming"
    | "pacing"
    | "dmPolicy"
    | "groupPolicy"
    | "requireMention"
    | "followThreads"
    | "wakeWords"
    | "whileBusy"
    | "onEdit"
    | "voiceReplies"
  >
>;

const DEFAULTS: Rules = {
  streaming: true,
  pacing: true,
  dmPolicy: "pairing",
  groupPolicy: "allowlist",
  requireMention: true,
  followThreads: true,
  wakeWords: [],
  whileBusy: "steer",
  onEdit: "answer",
  voiceReplies: "off",
};

/** A key as it was written, and its path in the config. */
export interface FoundRule<Key extends keyof ChannelRules> {
  value: NonNullable<ChannelRules[Key]>;
  path: string;
}

/** The sections that apply at a place, the most specific first: the chat's, then the account's. */
export function layersAt(
  config: Config,
  at: Address,
): { path: string; rules: ChannelRules; isChat: boolean }[] {
  const { chatId } = at.place;
  const sections = sectionsFor(config, at.channel, at.accountId);
  const chats = sections.flatMap(({ path, rules: { chats } }) => {
    const rules = ownValue(chats, chatId);
    return rules ? { path: `${path}.chats.${chatId}`, rules, isChat: true } : [];
  });
  return [...chats, ...sections.map((section) => ({ ...section, isChat: false }))];
}

/** The most specific section's value for a key. A key that the plugin declares counts only on a chat. */
export function findRule<Key extends keyof ChannelRules>(
  config: Config,
  at: Address,
  key: Key,
): FoundRule<Key> | undefined {
  const isPluginKey = ownValue(config.channels, at.channel)?.pluginKeys?.includes(key);
  for (const { path, rules, isChat } of layersAt(config, at)) {
    const value = rules[key];
    if (value !== undefined && (isChat || !isPluginKey)) return { value, path: `${path}.${key}` };
  }
  return undefined;
}

/** One key's value at a place: the chat's, else the account's, else the channel's, else the default. */
export const ruleAt = <Key extends keyof Rules>(
  config: Config,
  at: Address,
  key: Key,
): Rules[Key] => (findRule(config, at, key)?.value ?? DEFAULTS[key]) as Rules[Key];

export const policyAt = (config: Config, at: Address): Rules["dmPolicy"] =>
  ruleAt(config, at, at.place.chatType === "direct" ? "dmPolicy" : "groupPolicy");
