import type { Json } from "./messages.ts";

interface SettingTypes {
  string: string;
  /** An address with one of the setting's `schemes`. */
  url: string;
  number: number;
  boolean: boolean;
  list: readonly string[];
  /** Any keys, nested to any depth. Each single value is the text that was typed. */
  section: Record<string, Json | undefined>;
}

/** One config key of a plugin. The host checks it, and reports mistakes as it does its own. */
export interface Setting {
  type: keyof SettingTypes;
  description: string;
  required?: boolean;
  default?: SettingTypes[keyof SettingTypes];
  /** A credential: kept out of logs, and not inherited by further accounts. */
  secret?: boolean;
  /** The environment variable that the default account reads where the key is left out. */
  env?: string;
  /** For a `url`: the schemes that it may have, such as `["xmpp"]`. Default: http, https, ws and wss. */
  schemes?: readonly string[];
}

/** A plugin's config keys, by name. */
export type SettingsSchema = Record<string, Setting>;

/** The values that a schema describes. */
export type SettingsOf<Schema extends SettingsSchema> = {
  [Key in keyof Schema]: Schema[Key] extends { required: true } | { default: unknown }
    ? SettingTypes[Schema[Key]["type"]]
    : SettingTypes[Schema[Key]["type"]] | undefined;
};
