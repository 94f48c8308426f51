/** Which reply mode is in force, and what set it. */
import type { ChannelPlugin, ChatType, ReplyToMode } from "@forkline/sdk";
import type { ChannelRules, Config } from "../ports/config.ts";
import { ownValue } from "../support/objects.ts";

/** Plugins by channel name, in lower case. */
export type PluginRegistry = ReadonlyMap<string, Pick<ChannelPlugin, "threading">>;

type ThreadingConfig = Partial<Pick<Config, "channels">>;

export interface ModeQuery {
  channel?: string;
  accountId?: string;
  chatType?: ChatType;
  chatId?: string;
  /** What `/threading` chose for the chat. */
  chosen?: ReplyToMode;
}

export const channelName = (channel: string | undefined): string =>
  channel?.trim().toLowerCase() ?? "";

/** The config sections that apply to an account, with their key paths; the account's own first. */
export function sectionsFor(
  config: ThreadingConfig,
  channel: string | undefined,
  accountId = "default",
): { path: string; rules: ChannelRules }[] {
  const name = channelName(channel);
  const section = ownValue(config.channels, name);
  if (!section) return [];
  const account = ownValue(section.accounts, accountId);
  return [
    ...(account ? [{ path: `channels.${name}.accounts.${accountId}`, rules: account }] : []),
    { path: `channels.${name}`, rules: section },
  ];
}

/** Everything that could set the mode, the strongest first. */
function* candidates(
  config: ThreadingConfig,
  { channel, accountId, chatType, chatId, chosen }: ModeQuery,
  plugins: PluginRegistry,
): Generator<[source: string, mode: ReplyToMode | undefined]> {
  const sections = sectionsFor(config, channel, accountId);
  yield ["/threading", chosen];
  for (const { path, rules } of sections) {
    yield [`${path}.chats.${chatId}.replyToMode`, ownValue(rules.chats, chatId)?.replyToMode];
  }
  for (const { path, rules } of sections) {
    yield [
      `${path}.replyToModeByChatType.${chatType}`,
      ownValue(rules.replyToModeByChatType, chatType),
    ];
    yield [`${path}.replyToMode`, rules.replyToMode];
  }
  const threading = plugins.get(channelName(channel))?.threading;
  const query = { config: { ...sections.at(-1)?.rules }, accountId, chatType };
  try {
    yield ["plugin resolver", threading?.resolveReplyToMode?.(query)];
  } catch {
    // A fault in a plugin's resolver must not cost anyone an answer.
  }
  const fallback = threading?.defaultMode;
  yield ["plugin default", typeof fallback === "string" ? fallback : ownValue(fallback, chatType)];
}

export const isMode = (value: unknown): value is ReplyToMode =>
  value === "off" || value === "first" || value === "all";

export function explainReplyToMode(
  config: ThreadingConfig,
  query: ModeQuery,
  plugins: PluginRegistry,
): { replyToMode: ReplyToMode; source: string } {
  for (const [source, mode] of candidates(config, query, plugins)) {
    if (isMode(mode)) return { replyToMode: mode, source };
  }
  return { replyToMode: "all", source: "default" };
}

/** The mode for an account and chat type. `all` for an unknown or missing channel. */
export function resolveReplyToMode(
  config: ThreadingConfig & { plugins?: PluginRegistry },
  channel?: string,
  accountId?: string,
  chatType?: ChatType,
  plugins: PluginRegistry = config.plugins instanceof Map ? config.plugins : new Map(),
): ReplyToMode {
  return explainReplyToMode(config, { channel, accountId, chatType }, plugins).replyToMode;
}

export interface TagContext {
  plugins?: PluginRegistry;
  config?: ThreadingConfig;
  accountId?: string;
}

/** Whether the model's reply tags count under `off`. */
export function allowsTagsWhenOff(channel: string | undefined, context: TagContext): boolean {
  const name = channelName(channel);
  const configured = sectionsFor(context.config ?? {}, name, context.accountId)
    .map(({ rules }) => rules.allowExplicitReplyTagsWhenOff)
    .find((value) => value !== undefined);
  const threading = context.plugins?.get(name)?.threading;
  const declared = threading?.allowExplicitReplyTagsWhenOff ?? threading?.allowTagsWhenOff;
  // Callers may pass no plugins. The built-in web chat then still allows tags, and other names do not.
  return configured ?? declared ?? (threading !== undefined || name === "webchat");
}
