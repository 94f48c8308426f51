import type { ChannelRules, Config } from "../ports/config.ts";
import type { Address } from "../records/route.ts";
import { ownValue } from "../support/objects.ts";
import { sectionsFor } from "../threading/mode.ts";

type Rules = Required<
  Pick<
    ChannelRules,
    | "streaming"
    | "pacing"
    | "dmPolicy"
    | "groupPolicy"
    | "allowFrom"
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
  allowFrom: [],
  requireMention: true,
  followThreads: true,
  wakeWords: [],
  whileBusy: "steer",
  onEdit: "answer",
  voiceReplies: "off",
};

/** One key's value at a place: the chat's, else the account's, else the channel's, else the default. */
export function ruleAt<Key extends keyof Rules>(config: Config, at: Address, key: Key): Rules[Key] {
  const sections = sectionsFor(config, at.channel, at.accountId).map(({ rules }) => rules);
  const chats = sections.map((rules) => ownValue(rules.chats, at.place.chatId));
  const isPluginKey = ownValue(config.channels, at.channel)?.pluginKeys?.includes(key);
  const layers: (Partial<Rules> | undefined)[] = isPluginKey ? chats : [...chats, ...sections];
  return layers.find((layer) => layer?.[key] !== undefined)?.[key] ?? DEFAULTS[key];
}

export const policyAt = (config: Config, at: Address): Rules["dmPolicy"] =>
  ruleAt(config, at, at.place.chatType === "direct" ? "dmPolicy" : "groupPolicy");
