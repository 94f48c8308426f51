import type { Setting, SettingsSchema } from "@forkline/sdk";
import { settingValue } from "./channel-schema.ts";
import type { Path } from "./problems.ts";
import type { Source } from "./source.ts";
import { type Section, sectionOf, type Tree } from "./tree.ts";
import type { AccountConfig } from "./types.ts";

export const DEFAULT_ACCOUNT = "default";

export interface WrittenChannel {
  name: string;
  path: Path;
  /** The channel's section, without its disabled accounts. */
  section: Section;
  disabledAccounts: Section;
  schema: SettingsSchema;
}

/** Lists a channel's accounts, each with its plugin settings. */
export function readAccounts(channel: WrittenChannel, source: Source): AccountConfig[] {
  const ids = new Set(Object.keys(sectionOf(channel.section.accounts)));
  const all = hasDefaultAccount(channel, source) ? new Set([DEFAULT_ACCOUNT, ...ids]) : ids;
  return [...all].map((id) => {
    const settings = Object.entries(channel.schema)
      .map(([key, setting]) => [key, readSetting(channel, id, key, setting, source)])
      .filter(([, value]) => value !== undefined);
    return { channel: channel.name, id, settings: Object.fromEntries(settings) };
  });
}

function readSetting(
  { path, section }: WrittenChannel,
  id: string,
  key: string,
  setting: Setting,
  { problems, variables }: Source,
): unknown {
  const accounts = sectionOf(section.accounts);
  const ownPath = id in accounts ? [...path, "accounts", id, key] : [...path, key];
  const isDefault = id === DEFAULT_ACCOUNT;
  const schema = settingValue(setting);

  const own = sectionOf(accounts[id])[key];
  if (own !== undefined) return problems.check(schema, own, ownPath);
  if (section[key] !== undefined && (isDefault || !setting.secret)) {
    return problems.check(schema, section[key], [...path, key]);
  }
  const variable = isDefault ? setting.env : undefined;
  const fromEnvironment = variable && variables.get(variable);
  if (fromEnvironment) {
    const { data, error } = schema.safeParse(fromEnvironment);
    if (error) problems.add(ownPath, `comes from ${variable}, which ${error.issues[0]?.message}`);
    return data;
  }
  if (setting.required && setting.default === undefined) {
    const inherits = setting.secret && !isDefault ? "; accounts inherit no credentials" : "";
    const fix = `Add the key${variable ? `, or set ${variable}` : inherits}.`;
    problems.add(ownPath, `is missing. ${fix} ${setting.description}`);
  }
  return setting.default;
}

/** Beside named accounts, the channel's own keys are a bot only if they include credentials. */
function hasDefaultAccount(channel: WrittenChannel, { variables }: Source): boolean {
  const { section, schema, disabledAccounts } = channel;
  if (DEFAULT_ACCOUNT in disabledAccounts) return false;
  const accounts = Object.values({ ...sectionOf(section.accounts), ...disabledAccounts });
  if (accounts.length === 0) return true;

  const isGiven = ([key, { env }]: [string, Setting]): boolean => {
    if (section[key] !== undefined) return true;
    // A variable that a named account uses is that account's, or one bot would run twice.
    const value = env && variables.get(env);
    return Boolean(value) && !accounts.some((account: Tree) => sectionOf(account)[key] === value);
  };
  const settings = Object.entries(schema);
  if (settings.filter(([, { secret }]) => secret).some(isGiven)) return true;
  // A section of credentials may be optional, yet no bot can run without it.
  if (settings.some(([, { secret, type }]) => secret && type === "section")) return false;
  // A platform that needs no credentials has a bot wherever the required keys are.
  const required = settings.filter(([, setting]) => setting.required);
  return required.length > 0 && required.every(isGiven);
}
