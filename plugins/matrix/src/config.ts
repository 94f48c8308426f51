import type { Limits, SettingsOf, SettingsSchema } from "@forkline/sdk";

export const settings = {
  homeserver: {
    type: "url",
    schemes: ["http", "https"],
    description: "The homeserver's address, such as https://matrix.example.org.",
    required: true,
  },
  accessToken: {
    type: "string",
    description: "The token of a log-in that only Forkline uses.",
    required: true,
    secret: true,
    env: "MATRIX_ACCESS_TOKEN",
  },
  recoveryKey: {
    type: "string",
    description: "The account's recovery key, if an app has set up encryption for it.",
    secret: true,
    env: "MATRIX_RECOVERY_KEY",
  },
  autoThread: {
    type: "boolean",
    description: "Answer each top-level mention in a room in a new thread.",
    default: false,
  },
} as const satisfies SettingsSchema;

export type Settings = SettingsOf<typeof settings>;

export const limits: Limits = {
  // An event has 65,536 bytes. An edit carries the plain text twice, and encryption adds a third.
  textLength: 16_000,
  // Synapse's default.
  fileBytes: 50 * 1024 * 1024,
  // Each edit is an event that the room keeps, and that counts against the server's rate limit.
  editIntervalMs: 2000,
  silenceMs: 120_000,
};

export const setup = [
  "Register an account for the assistant on your homeserver.",
  `Log in: curl https://matrix.example.org/_matrix/client/v3/login -d '{"type":"m.login.password","identifier":{"type":"m.id.user","user":"NAME"},"password":"PASSWORD"}'`,
  "Copy access_token from the answer. A token copied from an app cannot read encrypted rooms.",
];

export const USER_ID = /^@[^\s:]+:\S+$/;

export const NEW_TOKEN =
  "Log in again as docs/matrix.md shows, and put the new token in MATRIX_ACCESS_TOKEN or accessToken.";
