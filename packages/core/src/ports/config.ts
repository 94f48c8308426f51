/** The checked config as core reads it. Durations are in milliseconds, and sizes in bytes. */
import type { ChatType, ReplyToMode } from "@forkline/sdk";
import type { Approval, Skill } from "./toolbox.ts";

export interface ChatRules {
  /** A key of `assistants`, or `default`. */
  assistant?: string;
  /** Names under `people`. Default: the owners. */
  approvers?: string[];
  /** On a channel or an account this lets senders in. On a chat it narrows who is answered. */
  allowFrom?: string[];
  replyToMode?: ReplyToMode;
  requireMention?: boolean;
  followThreads?: boolean;
  wakeWords?: string[];
  voiceReplies?: "off" | "mirror" | "always";
  whileBusy?: "steer" | "queue";
  onEdit?: "answer" | "ignore";
  groupPolicy?: "allowlist" | "open" | "disabled";
}

/** The keys that every channel and account has, as they were written: no defaults, no merging. */
export interface ChannelRules extends ChatRules {
  replyToModeByChatType?: Partial<Record<ChatType, ReplyToMode>>;
  allowExplicitReplyTagsWhenOff?: boolean;
  streaming?: boolean;
  /** False lifts the plugin's write pacing, for a server with no rate limits. */
  pacing?: boolean;
  dmPolicy?: "pairing" | "allowlist" | "open" | "disabled";
  chats?: Record<string, ChatRules>;
}

export interface ChannelConfig extends ChannelRules {
  accounts?: Record<string, ChannelRules>;
  /** Keys of `ChannelRules` that the plugin declares as its own settings, and core must not read. */
  pluginKeys?: string[];
}

/** What a routine or a webhook runs. */
export interface JobConfig {
  prompt: string;
  /** `channel:chat`, `channel/account:chat`, or a name under `people` or `destinations`. */
  to: string;
  /** A key of `assistants`, or `default`. Without it, the assistant of the chat that `to` names. */
  assistant?: string;
  isolated: boolean;
  quiet: boolean;
  /** The names of the people whom its messages ping. */
  notify?: string[];
}

/** An entry of `assistants`, as it was written. `settingsOf` fills in what it inherits. */
export interface AssistantConfig {
  name?: string;
  instructions?: string;
  model?: string;
  effort?: string;
  maxTokens?: number;
  /** Module, MCP and worker tools; `files__*` stands for every name that starts so. */
  tools?: string[];
  approval?: Record<string, Approval>;
  skills?: Skill[];
}

export interface Config {
  timezone: string;
  assistant: { name: string } & Pick<AssistantConfig, "instructions" | "tools" | "skills">;
  /** A conversation that is unused for this long is erased. Default: kept for good. */
  retention?: number;
  assistants: Record<string, AssistantConfig>;
  model: {
    id: string;
    small: string;
    /** Tried in order when the wanted model is down. */
    fallback?: string[];
    effort?: string;
    maxTokens: number;
    uploadFiles?: boolean;
  };
  compaction: { thresholdTokens: number; notify: boolean; model?: string };
  /** An identity is `channel:id`, with the channel in lower case. */
  people: Record<
    string,
    { owner: boolean; identities: string[]; home?: string; timezone?: string }
  >;
  /** Chats by name, each as `channel:chat` or `channel/account:chat`. */
  destinations: Record<string, string>;
  /** By channel name, in lower case. */
  channels: Record<string, ChannelConfig>;
  forks: { replyWindow: number; idleTimeout: number; backgroundTimeout: number };
  split: { enabled: boolean };
  pings: { capacity: number; refillEvery: number; criticalPerDay: number };
  routines: Record<string, JobConfig & { cron: string; timezone?: string }>;
  tools: {
    webSearch: boolean;
    /** Undefined while `fetch_page` is off. */
    webFetch?: { allowHosts: string[] };
    codeExecution?: boolean;
    approval: Record<string, Approval>;
    timeout: number;
    /** For one turn, with all its workers. */
    maxModelCalls: number;
  };
  limits: {
    /** Where it is not set, `DEFAULT_DAILY_TOKENS` applies to everyone but owners. */
    dailyTokensPerPerson?: number;
    messagesPerMinute: number;
    attachmentBytes: number;
    messageCharacters: number;
    /** Messages that may wait in one conversation. */
    queueLength: number;
    modelCallsInFlight: number;
  };
}

const MINUTE = 60_000;

export const DEFAULT_DAILY_TOKENS = 2_000_000;

export const DEFAULT_CONFIG: Omit<Config, "timezone"> = {
  assistant: { name: "Forkline" },
  assistants: {},
  model: { id: "claude-sonnet-5-6", small: "claude-haiku-5-5", maxTokens: 16_000 },
  compaction: { thresholdTokens: 150_000, notify: true },
  people: {},
  destinations: {},
  channels: {},
  forks: {
    replyWindow: 7 * 24 * 60 * MINUTE,
    idleTimeout: 10 * MINUTE,
    backgroundTimeout: 30 * MINUTE,
  },
  split: { enabled: true },
  pings: { capacity: 5, refillEvery: 90 * MINUTE, criticalPerDay: 10 },
  routines: {},
  tools: { webSearch: false, approval: {}, timeout: 2 * MINUTE, maxModelCalls: 50 },
  limits: {
    messagesPerMinute: 60,
    attachmentBytes: 20 * 1024 * 1024,
    messageCharacters: 100_000,
    queueLength: 100,
    modelCallsInFlight: 32,
  },
};
