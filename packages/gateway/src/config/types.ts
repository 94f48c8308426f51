import type { Config, JobConfig, Worker } from "@forkline/core";
import type { SpeechConfig } from "@forkline/media";
import type { ModelOptions, ProviderOptions } from "@forkline/models";
import type { ChannelPlugin, Host } from "@forkline/sdk";
import type { PostgresOptions } from "@forkline/store";
import type { LogFormat, LogLevel } from "../log/levels.ts";
import type { Problem } from "./problems.ts";

export type Environment = Record<string, string | undefined>;

export interface LoadOptions {
  /** The `--config` option. */
  file?: string;
  env?: Environment;
  cwd?: string;
  home?: string;
  /** The config itself, in place of a file. Relative paths start at `cwd`. */
  values?: Record<string, unknown>;
  /** Channel plugins from code. Each is the plugin of the channel that has its id as its name. */
  plugins?: readonly ChannelPlugin[];
  /** Leaves the skills unread, for a program that runs no assistant. */
  withoutSkills?: boolean;
}

/** One bot on one channel. */
export interface AccountConfig {
  channel: string;
  id: string;
  /** The plugin's own keys: inherited, read from the environment and filled with defaults. */
  settings: Record<string, unknown>;
  /** The plugin as it is for this account, where it has a `forAccount`. */
  plugin?: ChannelPlugin;
}

export type McpServerConfig =
  | { command: string; args: string[]; env: Record<string, string>; cwd: string }
  | {
      url: string;
      headers: Record<string, string>;
      oauth?: { clientId?: string; clientSecret?: string; scopes?: string[]; redirectUrl?: string };
    };

export const VERIFY_KINDS = ["bearer", "github", "gitlab", "standard"] as const;

export interface WebhookConfig extends JobConfig {
  secret: string;
  /** Default: `bearer`. */
  verify?: (typeof VERIFY_KINDS)[number];
}

export interface HttpConfig {
  host: string;
  port: number;
  token?: string;
  allowedHosts: string[];
}

/** From HTTP_PROXY, HTTPS_PROXY and NO_PROXY. An empty string stands for an unset variable. */
export interface ProxyConfig {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
}

/** A tool's name in the config, and the problem to report if no tool has it. */
export interface ToolReference {
  name: string;
  problem: Problem;
}

/** A checked config. Paths are absolute, and everything that is disabled is left out. */
export interface LoadedConfig {
  file: string | undefined;
  core: Config;
  dataDir: string;
  /** Undefined for SQLite in `dataDir`. */
  database?: PostgresOptions;
  /** The provider of the models whose names have no prefix. */
  model: ModelOptions;
  providers: ProviderOptions[];
  speech?: SpeechConfig;
  /** By channel name. */
  plugins: Map<string, ChannelPlugin>;
  accounts: AccountConfig[];
  /** What plugins get as `context.host`. */
  pluginHost: Host;
  modules: string[];
  workers: Worker[];
  mcpServers: Record<string, McpServerConfig>;
  webhooks: Record<string, WebhookConfig>;
  webhookBytes: number;
  /** Undefined if the config asks for no port. */
  http: HttpConfig | undefined;
  /** Where to listen if `http` is undefined and a plugin turns out to need a server. */
  defaultHttp: HttpConfig;
  proxy: ProxyConfig | undefined;
  log: { level: LogLevel; format: LogFormat };
  /** The variables of the `.env` beside the config. */
  dotEnv: Record<string, string>;
  /** What is allowed, but probably not meant. */
  warnings: Problem[];
  toolReferences: ToolReference[];
  /** Every secret value, for the log to remove. */
  secrets: string[];
  /** What it takes to load this again: each file that was read, with its stamp, what `~` meant, and the environment where it was not the process's. */
  sources: {
    stamps: Map<string, string>;
    home: string;
    env?: Environment;
    plugins?: readonly ChannelPlugin[];
  };
}
