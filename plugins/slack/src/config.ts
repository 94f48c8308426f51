import type { Limits, SettingsOf, SettingsSchema } from "@forkline/sdk";

export const settings = {
  botToken: {
    type: "string",
    description: "The Bot User OAuth Token (xoxb-…), from OAuth & Permissions.",
    required: true,
    secret: true,
    env: "SLACK_BOT_TOKEN",
  },
  appToken: {
    type: "string",
    description: "An App-Level Token (xapp-…) with connections:write, from Basic Information.",
    required: true,
    secret: true,
    env: "SLACK_APP_TOKEN",
  },
  apiRoot: {
    type: "url",
    description: "The address of Slack's Web API.",
    default: "https://slack.com/api/",
  },
} as const satisfies SettingsSchema;

export type Settings = SettingsOf<typeof settings>;

export const setup = [
  "Open https://api.slack.com/apps and choose Create New App > From a manifest.",
  "Pick your workspace, and paste config/slack-manifest.yaml from the Forkline package.",
  "Under Basic Information > App-Level Tokens, generate a token with the scope connections:write. That is appToken (xapp-…).",
  "Under Install App, install it to the workspace. The Bot User OAuth Token is botToken (xoxb-…).",
  "Write to the app in its Messages tab, or /invite it to a channel and mention it.",
];

/** `chat.update` refuses more text than this, though `chat.postMessage` takes ten times as much. */
export const MAX_UPDATE_BYTES = 4000;

export const limits: Limits = {
  textLength: MAX_UPDATE_BYTES,
  fileBytes: 1_000_000_000,
  editIntervalMs: 1200,
  pace: {
    direct: { burst: 5, everyMs: 1000 },
    group: { burst: 5, everyMs: 1000 },
    // A workspace allows 50 edits a minute. The burst and a minute's refill come to 49.
    edits: { burst: 9, everyMs: 1500 },
  },
  // Slack's own client expects a ping at least every 30 seconds.
  silenceMs: 90_000,
};

/** The bot token's scopes, each with what it is for. The manifest asks for exactly these. */
export const BOT_SCOPES: Record<string, string> = {
  "app_mentions:read": "hear mentions",
  "channels:history": "read public channels",
  "channels:read": "recognise public channels",
  "chat:write": "answer",
  commands: "take /forkline and Branch from here",
  "files:read": "read attachments",
  "files:write": "send files",
  "groups:history": "read private channels",
  "groups:read": "recognise private channels",
  "im:history": "read direct messages",
  "im:read": "recognise its own direct messages",
  "im:write": "write first to someone, as a routine does",
  "mpim:history": "read group DMs",
  "mpim:read": "recognise group DMs",
  "reactions:read": "see reactions to its answers",
  "reactions:write": "react to messages",
  "users:read": "know people's names",
};

/** The scopes without which the app still reads and answers, so `doctor` only warns of them. */
export const OPTIONAL_SCOPES = ["files:write", "reactions:read", "reactions:write"];
