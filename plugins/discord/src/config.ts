import type { Limits, SettingsOf, SettingsSchema } from "@forkline/sdk";

export const settings = {
  token: {
    type: "string",
    description: "The bot's token, from the Bot page of the Discord Developer Portal.",
    required: true,
    secret: true,
    env: "DISCORD_BOT_TOKEN",
  },
  apiRoot: {
    type: "url",
    description: "Where Discord's HTTP API is, without the version.",
    default: "https://discord.com/api",
  },
  autoThread: {
    type: "boolean",
    description: "Answer each top-level mention in a server channel in a new thread.",
    default: false,
  },
} as const satisfies SettingsSchema;

export type Settings = SettingsOf<typeof settings>;

export const limits: Limits = {
  textLength: 2000,
  // A boosted server allows more, but a DM never does.
  fileBytes: 10 * 1024 * 1024,
  // A little slower than the pace, so that a long stream leaves room for its final edit.
  editIntervalMs: 1200,
  pace: {
    direct: { burst: 5, everyMs: 1000 },
    group: { burst: 5, everyMs: 1000 },
    account: { burst: 40, everyMs: 25 },
  },
  // Discord asks for a heartbeat about every 41 seconds.
  silenceMs: 130_000,
};

/** How long one HTTP call may take, its body included. */
export const CALL_TIMEOUT_MS = 20_000;

export const setup = [
  "Open https://discord.com/developers/applications and choose New Application.",
  "On its Bot page, turn on Message Content Intent and save.",
  "On the same page, choose Reset Token and copy the token.",
  "Under OAuth2 > URL Generator, tick the scopes bot and applications.commands.",
  "Tick View Channels, Send Messages, Send Messages in Threads, Create Public Threads, Attach Files, Read Message History, Add Reactions and Send Voice Messages.",
  "Open the generated address, and add the bot to a server that you are in.",
];
