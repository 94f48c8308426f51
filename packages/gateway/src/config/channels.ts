import { type ChannelConfig, nearest, ROLE_PREFIX, suggest } from "@forkline/core";
import { type ChannelPlugin, type SettingsSchema, SetupError } from "@forkline/sdk";
import { BUNDLED_CHANNELS, loadBundledPlugin } from "../plugins/bundled.ts";
import { loadPlugin } from "../plugins/load.ts";
import { withAccountPlugin } from "./account-plugin.ts";
import { readAccounts } from "./accounts.ts";
import {
  type ChannelSection,
  COMMON_KEYS,
  channelSchema,
  YIELDING_KEYS,
} from "./channel-schema.ts";
import type { Path } from "./problems.ts";
import type { Source } from "./source.ts";
import { isReserved, isSection, type Section, sectionOf, type Tree } from "./tree.ts";
import type { AccountConfig } from "./types.ts";
import { flag } from "./values.ts";

export interface Channels {
  /** Every name in the file, in lower case, and whether it is enabled. */
  listed: Map<string, boolean>;
  plugins: Map<string, ChannelPlugin>;
  rules: Record<string, ChannelConfig>;
  accounts: AccountConfig[];
}

/** Loads the plugin of each enabled channel, and checks its section against what that declares. */
export async function readChannels(source: Source): Promise<Channels> {
  const { problems } = source;
  const channels: Channels = { listed: new Map(), plugins: new Map(), rules: {}, accounts: [] };
  for (const [key, written = {}] of Object.entries(sectionOf(source.tree.channels))) {
    const name = key.toLowerCase();
    const path = ["channels", key];
    if (channels.listed.has(name)) {
      problems.add(path, `is the channel ${name} again, since names ignore case. Keep one.`);
    } else if (!/^[a-z0-9][\w-]*$/.test(name) || isReserved(name)) {
      problems.add(path, "is not a valid channel name. Use letters, digits, - and _.");
    } else if (COMMON_KEYS.includes(key)) {
      problems.add(path, "is a key of a channel. Indent it under one.");
    } else if (isDisabled(written, path, source)) {
      channels.listed.set(name, false);
    } else {
      channels.listed.set(name, true);
      if (isSection(written)) await addChannel(channels, name, written, path, source);
      else problems.add(path, "must be a section. Write {} for the defaults, or enabled: false.");
    }
  }
  return channels;
}

async function addChannel(
  channels: Channels,
  name: string,
  written: Section,
  path: Path,
  source: Source,
): Promise<void> {
  const { section, disabledAccounts } = withoutDisabledAccounts(written, path, source);
  const plugin = await findPlugin(name, section.plugin, path, source);
  if (!plugin) {
    // With no plugin to declare the other keys, only the common ones can be judged.
    const common = Object.entries(section).filter(
      ([key]) => key !== "accounts" && COMMON_KEYS.includes(key),
    );
    source.problems.check(channelSchema(), Object.fromEntries(common), path);
    return;
  }
  const schema = plugin.settings ?? {};
  const checked = source.problems.check(channelSchema(schema), section, path);
  const accounts = readAccounts({ name, path, section, disabledAccounts, schema }, source);
  if (accounts.length === 0) {
    channels.listed.set(name, false);
    return;
  }
  channels.plugins.set(name, plugin);
  // A plugin may rely on its settings being valid.
  const isSound = !source.problems.hasAnyUnder(path);
  for (const account of accounts) {
    channels.accounts.push(
      isSound ? await withAccountPlugin(account, plugin, path, source) : account,
    );
  }
  if (!checked) return;
  const pluginKeys = YIELDING_KEYS.filter((key) => key in schema);
  const rules = rulesOf(name, checked, schema);
  channels.rules[name] = pluginKeys.length > 0 ? { ...rules, pluginKeys } : rules;
}

function isDisabled(tree: Tree, path: Path, { problems }: Source): boolean {
  const disabled = flag().safeParse(sectionOf(tree).enabled).data === false;
  if (disabled) problems.forgetInside(path);
  return disabled;
}

function withoutDisabledAccounts(
  section: Section,
  path: Path,
  source: Source,
): { section: Section; disabledAccounts: Section } {
  if (!isSection(section.accounts)) return { section, disabledAccounts: {} };
  const accounts: Section = {};
  const disabledAccounts: Section = {};
  for (const [id, account] of Object.entries(section.accounts)) {
    const disabled = isDisabled(account, [...path, "accounts", id], source);
    (disabled ? disabledAccounts : accounts)[id] = account;
  }
  return { section: { ...section, accounts }, disabledAccounts };
}

async function findPlugin(
  name: string,
  specifier: Tree,
  path: Path,
  { problems, folder, resolve, plugins, awaitsPlugins }: Source,
): Promise<ChannelPlugin | undefined> {
  const given = plugins.get(typeof specifier === "string" ? specifier.trim() : name);
  if (given) return given;
  if (specifier === undefined && !BUNDLED_CHANNELS.includes(name)) {
    if (awaitsPlugins && !nearest(name, BUNDLED_CHANNELS)) return undefined;
    const advice = `${suggest(name, BUNDLED_CHANNELS)} Any other channel needs a "plugin" key, such as chat-sdk for WhatsApp, Teams, Google Chat, SMS or GitHub.`;
    problems.add(path, `is not a bundled channel. ${advice}`);
    return undefined;
  }
  if (specifier === undefined) return loadBundledPlugin(name);
  if (typeof specifier !== "string" || !specifier.trim()) return undefined;
  try {
    return await loadPlugin(
      specifier.startsWith("~") ? resolve(specifier) : specifier.trim(),
      folder,
    );
  } catch (error) {
    if (!SetupError.is(error)) throw error;
    problems.add([...path, "plugin"], error.message);
    return undefined;
  }
}

/** Everywhere else a sender is written as channel:id, so people write that in `allowFrom` too. */
export const allowListEntry = (channel: string, typed: string): string =>
  typed.replace(new RegExp(`^${channel}:`, "i"), "").replace(/^role:\s*/i, ROLE_PREFIX);

/** Returns the section as core sees it: without credentials, `enabled` and `plugin`. */
function rulesOf(name: string, section: ChannelSection, schema: SettingsSchema): ChannelConfig {
  const { enabled: _enabled, plugin: _plugin, accounts, ...rest } = section;
  const rules: ChannelConfig = Object.fromEntries(
    Object.entries(rest).filter(([key]) => !schema[key]?.secret),
  );
  for (const each of [rules, ...Object.values(rules.chats ?? {})]) {
    each.allowFrom &&= each.allowFrom.map((entry) => allowListEntry(name, entry));
  }
  if (!accounts) return rules;
  const entries = Object.entries(accounts).map(([id, account]) => [
    id,
    rulesOf(name, account, schema),
  ]);
  return { ...rules, accounts: Object.fromEntries(entries) };
}
