import { SetupError } from "@forkline/sdk";
import { onePerSecond, type Platform } from "./platform.ts";

interface ChatEvent {
  chat?: {
    messagePayload?: {
      message: { text?: string; argumentText?: string; sender?: { email?: string } };
    };
  };
}

function parseCredentials(text: string): Record<string, string> {
  try {
    return JSON.parse(text);
  } catch {
    throw new SetupError("options.credentials must be the JSON text of a service account's key.");
  }
}

/** There are no buttons, because the adapter reports a press in a direct chat as one in a space. */
export const gchat: Platform<ChatEvent> = {
  limits: {
    textLength: 4000,
    editIntervalMs: 1500,
    pace: { direct: onePerSecond(1), group: onePerSecond(1) },
  },
  edits: true,
  hasSendTimes: true,
  typedOptions: ({ credentials, ...options }) => ({
    ...options,
    credentials: typeof credentials === "string" ? parseCredentials(credentials) : credentials,
  }),
  // <users/all> notifies a whole space.
  write: (tree, adapter) => adapter.renderFormatted(tree).replaceAll("<users/", "<\u200Busers/"),
  read({ raw }) {
    // Google Chat calls an app only for messages that address it. Others come through Pub/Sub.
    const message = raw.chat?.messagePayload?.message;
    if (!message) return {};
    return { text: (message.argumentText ?? message.text ?? "").trim(), mentioned: true };
  },
  aliasesIn: ({ chat }) => [chat?.messagePayload?.message.sender?.email],
};
