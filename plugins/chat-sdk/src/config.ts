import type { SettingsOf, SettingsSchema } from "@forkline/sdk";

export const settings = {
  adapter: {
    type: "string",
    required: true,
    description:
      "The adapter: a package beside the config, such as @chat-adapter/whatsapp, or a path.",
  },
  options: { type: "section", secret: true, description: "Passed to the adapter." },
  textLength: { type: "number", description: "The longest message, in characters." },
  edits: { type: "boolean", description: "Whether the bot can edit and delete its messages." },
  buttonCount: { type: "number", description: "The most buttons under a message; 0 for none." },
  buttonLabelLength: { type: "number", description: "The longest label of a button." },
  fileBytes: { type: "number", description: "The largest file that the bot can send; 0 for none." },
} as const satisfies SettingsSchema;

export type Settings = SettingsOf<typeof settings>;
