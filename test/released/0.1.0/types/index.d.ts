import type { ChannelPlugin, ChatType, ReplyToMode } from "./sdk.js";
export interface Config {
    readonly file: string | undefined;
    readonly dataDir: string;
    readonly channels: Record<string, ChannelConfig>;
    readonly plugins: PluginRegistry;
}
export interface Gateway {
    url?: string;
    link?: string;
    stop(): Promise<void>;
}
export declare function loadConfig(options?: LoadOptions | string): Promise<Config>;
export declare function createGateway(config: Config): Promise<Gateway>;
type Environment = Record<string, string | undefined>;
export interface LoadOptions {
    file?: string;
    env?: Environment;
    cwd?: string;
    home?: string;
}
export interface Problem {
    file: string;
    line: number;
    key: string;
    message: string;
}
export declare class ConfigError extends Error {
    readonly name = "ConfigError";
    readonly problems: Problem[];
    readonly stamps: Map<string, string>;
    constructor(problems: Problem[], stamps?: Map<string, string>);
}
export interface ReplyPayload {
    replyToId?: string;
    isCompactionNotice?: boolean;
    replyToTag?: boolean;
    replyToCurrent?: boolean;
}
type ReplyFilter = <Payload extends ReplyPayload>(payload: Payload) => Payload;
export declare function createReplyToModeFilter(mode: ReplyToMode, { allowExplicitReplyTagsWhenOff }?: {
    allowExplicitReplyTagsWhenOff?: boolean;
}): ReplyFilter;
export declare function createReplyToModeFilterForChannel(mode: ReplyToMode, channel?: string, context?: TagContext): ReplyFilter;
export type PluginRegistry = ReadonlyMap<string, Pick<ChannelPlugin, "threading">>;
type ThreadingConfig = Partial<Pick<Config, "channels">>;
export declare function resolveReplyToMode(config: ThreadingConfig & {
    plugins?: PluginRegistry;
}, channel?: string, accountId?: string, chatType?: ChatType, plugins?: PluginRegistry): ReplyToMode;
interface TagContext {
    plugins?: PluginRegistry;
    config?: ThreadingConfig;
    accountId?: string;
}
interface ChatRules {
    replyToMode?: ReplyToMode;
    requireMention?: boolean;
    groupPolicy?: "allowlist" | "open" | "disabled";
}
interface ChannelRules extends ChatRules {
    replyToModeByChatType?: Partial<Record<ChatType, ReplyToMode>>;
    allowExplicitReplyTagsWhenOff?: boolean;
    streaming?: boolean;
    pacing?: boolean;
    dmPolicy?: "pairing" | "allowlist" | "open" | "disabled";
    allowFrom?: string[];
    chats?: Record<string, ChatRules>;
}
interface ChannelConfig extends ChannelRules {
    accounts?: Record<string, ChannelRules>;
}
export {};
