import type { Root } from "mdast";
import type { Channel } from "./channel.ts";
import type { Host } from "./host.ts";
import type { ChatType, Mentioned, Rendered } from "./messages.ts";
import type { SettingsOf, SettingsSchema } from "./settings.ts";
import type { PluginStorage } from "./storage.ts";

/** The version of this contract. */
export const API_VERSION = 1;

/** Which parts of an answer are replies: none, the first, or every one. */
export type ReplyToMode = "off" | "first" | "all";

/** How replies work on a platform. */
export interface Threading {
  /**
   * `quote`: each message can point at another. `thread`: a reply goes into a thread under a
   * message, and the thread's id is that message's id. `none`: there are no replies.
   */
  style: "quote" | "thread" | "none";
  /**
   * With `quote`: a message can also have a thread under it, whose id is that message's id. An answer
   * stays in the thread where it was asked, and the mode says whether it also quotes.
   */
  replyThreads?: boolean;
  /** The mode where the config sets none. Default: `all`. */
  defaultMode?: ReplyToMode | Partial<Record<ChatType, ReplyToMode>>;
  /** Whether the model's reply tags count under `off`. Default: true. */
  allowExplicitReplyTagsWhenOff?: boolean;
  /**
   * True if `openThread`, called again after an `unknown` failure, finds the thread that the first
   * call made. Without this the host asks only once, so that it never opens two.
   */
  canRepeatOpenThread?: boolean;
  /** An older spelling of `allowExplicitReplyTagsWhenOff`. */
  allowTagsWhenOff?: boolean;
  /** Asked after the config and before `defaultMode`. `config` is the channel's own section. */
  resolveReplyToMode?(query: {
    config: Record<string, unknown>;
    accountId?: string;
    chatType?: ChatType;
  }): ReplyToMode | undefined;
}

/** A token bucket: `burst` writes at once, then one every `everyMs`. */
export interface Pace {
  burst: number;
  everyMs: number;
}

/** What the platform can take. The host keeps within it. */
export interface Limits {
  /** The largest `Rendered.size` of one part. */
  textLength: number;
  /** The largest file that `sendFile` takes, in bytes. Default: 10 MB. */
  fileBytes?: number;
  /** The largest image, where that is less than `fileBytes`. */
  imageBytes?: number;
  /** The media types that `sendFile` takes, such as `application/pdf` or `image/*`. Default: all. */
  fileTypes?: readonly string[];
  /** The largest `Rendered.size` of a file's caption. Default: `textLength`. */
  captionLength?: number;
  /** The most buttons under a part. A question beyond any button limit gets numbered choices. */
  buttonCount?: number;
  /** The longest label of a button. */
  buttonLabelLength?: number;
  /** The largest `Rendered.size` of a part that has buttons. Default: `textLength`. */
  buttonTextLength?: number;
  /** The largest body that `handleRequest` is given, in bytes. Default: 1 MB. */
  requestBytes?: number;
  /** The least time between two edits of a preview. Default: 1000. */
  editIntervalMs?: number;
  /**
   * Writes to one direct chat, to one group or channel, and from one account. Default: no limit.
   * Declare `edits` where an account's edits have an allowance of their own: they then count against
   * that alone, and a pause that the platform puts on edits holds back no new message.
   */
  pace?: { direct?: Pace; group?: Pace; account?: Pace; edits?: Pace };
  /** A connection with no `Listener.alive` call for this long is opened again. */
  silenceMs?: number;
}

/** Writes to the gateway's log, which removes secrets. */
export type Logger = Record<
  "debug" | "info" | "warn" | "error",
  (fields: Record<string, unknown>, message: string) => void
>;

/** What a plugin is given for one account. */
export interface ChannelContext<Settings> {
  /** `default`, or a key under `accounts`. */
  accountId: string;
  /** Checked against the plugin's `settings`, with defaults filled in. */
  settings: Settings;
  log: Logger;
  /** The account's own keys and values. Older hosts lack it. */
  storage?: PluginStorage;
  /** Says what the gateway supports. Older hosts lack it, and support none of those features. */
  host?: Host;
}

/** The members of a plugin that `forAccount` may replace. */
export type AccountTraits = Partial<
  Pick<ChannelPlugin, "limits" | "threading" | "buttons" | "commandPrefix" | "render" | "idFormat">
>;

/** A plugin module's default export. */
export interface ChannelPlugin<Schema extends SettingsSchema = SettingsSchema> {
  /** Lower-case letters, digits and dashes. */
  id: string;
  apiVersion: typeof API_VERSION;
  /** The plugin's own config keys. */
  settings?: Schema;
  limits: Limits;
  threading: Threading;
  /** Parts may carry buttons. Without this the host writes numbered choices. */
  buttons?: boolean;
  /** What the host writes before a command's name in hints, where the app keeps `/` for itself. */
  commandPrefix?: "/" | "!";
  /** Whoever can reach this channel runs the gateway, and is an owner. For a local terminal. */
  trusted?: boolean;
  /**
   * What the platform's sender ids and, if it has roles, its role ids look like. `forkline check`
   * warns of a configured id that does not fit, and shows `hint`, a sentence on where to find one.
   */
  idFormat?: { sender: RegExp; role?: RegExp; hint: string };
  /** The platform calls by HTTP. The gateway then has a server, and calls `Channel.handleRequest`. */
  takesRequests?: boolean;
  /** How to make a bot and find its credentials, a step to a line. `forkline init` shows it. */
  setup?: string[];
  /** Turns Markdown into the platform's format. Pure; must ping nobody. Default: `toPlainText`. */
  render?(tree: Root): Rendered;
  /**
   * For a plugin whose limits depend on its settings. Called for each account whenever the config is
   * read, so do not touch the network. What it throws is reported as a mistake in the config.
   */
  forAccount?(context: {
    accountId: string;
    settings: SettingsOf<Schema>;
    host: Host;
  }): AccountTraits | Promise<AccountTraits>;
  /**
   * Puts mentions that notify these people ahead of rendered content, which may be empty. Pure. Called
   * only for people whom the config names under `notify`. Default: `@name` as plain text.
   */
  mention?(people: Mentioned[], content: Rendered): Rendered;
  /** Makes the channel for one account, without touching the network. Load heavy libraries here. */
  open(context: ChannelContext<SettingsOf<Schema>>): Channel | Promise<Channel>;
}

/**
 * Gives a plugin its types, with `settings` inferred from its schema.
 *
 * @example
 * export default definePlugin({
 *   id: "mychat",
 *   apiVersion: 1,
 *   limits: { textLength: 4000 },
 *   threading: { style: "quote" },
 *   open: () => ({ listen, send }),
 * });
 */
export function definePlugin<const Schema extends SettingsSchema>(
  plugin: ChannelPlugin<Schema>,
): ChannelPlugin<Schema> {
  return plugin;
}
