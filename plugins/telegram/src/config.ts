import type { Limits, SettingsOf, SettingsSchema } from "@forkline/sdk";

export const settings = {
  botToken: {
    type: "string",
    description: "The bot's token, from @BotFather.",
    required: true,
    secret: true,
    env: "TELEGRAM_BOT_TOKEN",
  },
  apiRoot: {
    type: "url",
    description: "The address of the Bot API server.",
    default: "https://api.telegram.org",
  },
} as const satisfies SettingsSchema;

export type Settings = SettingsOf<typeof settings>;

export const setup = [
  "Open https://t.me/BotFather in Telegram and send /newbot.",
  'Choose a name, then a username that ends in "bot".',
  "For groups, send /setprivacy, pick the bot and choose Disable, so that it sees mentions.",
  "Copy the token that BotFather gave you: digits, a colon, then letters and digits.",
];

export const limits: Limits = {
  textLength: 4096,
  captionLength: 1024,
  fileBytes: 50_000_000,
  editIntervalMs: 1000,
  pace: {
    direct: { burst: 5, everyMs: 1000 },
    group: { burst: 5, everyMs: 3000 },
    account: { burst: 30, everyMs: 34 },
  },
  silenceMs: 60_000,
};

/** How long things may take. A poll is a call too, so `poll` is well under `call`. */
export interface Timing {
  callSeconds: number;
  pollSeconds: number;
  /** After a conflict, how long polling must go undisturbed before it counts as connected. */
  probationSeconds: number;
}

export const TIMING: Timing = { callSeconds: 20, pollSeconds: 10, probationSeconds: 5 };
