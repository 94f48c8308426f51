import type { Finding } from "@forkline/sdk";
import { reasonOf } from "@forkline/sdk";
import type { Client } from "./client.ts";
import { hasStatus, TOKEN_FIX, WEBHOOK_FIX } from "./errors.ts";

const PRIVACY_ON: Finding = {
  status: "warning",
  message: "Privacy mode is on: in groups the bot sees commands and replies, but not mentions.",
  fix:
    "Send /setprivacy to @BotFather and choose Disable, then add the bot to each group again. " +
    "Or make it an admin of the group.",
};

const TOPIC_FOR_EACH_MESSAGE: Finding = {
  status: "warning",
  message:
    "People may create topics in direct chats, so each message outside one starts a new conversation.",
  fix: "In @BotFather, keep Threaded Mode on, and do not let users create topics.",
};

// A bot cannot list its groups, so its rights there cannot be checked.
const GROUP_REACTIONS: Finding = {
  status: "ok",
  message: "Reactions in a group reach the bot only if it is an admin of that group.",
};

// The webhook's address is left out, since it often holds a secret.
const WEBHOOK_SET: Finding = {
  status: "problem",
  message: "A webhook is set, so this bot's messages go to another server.",
  fix: WEBHOOK_FIX,
};

/** Checks the token, privacy mode and webhook. It never polls, so a running gateway is safe. */
export async function diagnose(client: Client): Promise<Finding[]> {
  try {
    const me = await client.call((api) => api.getMe());
    const webhook = await client.call((api) => api.getWebhookInfo());
    return [
      { status: "ok", message: `The token belongs to @${me.username}.` },
      me.can_read_all_group_messages
        ? { status: "ok", message: "Privacy mode is off." }
        : PRIVACY_ON,
      webhook.url ? WEBHOOK_SET : { status: "ok", message: "No webhook is set." },
      GROUP_REACTIONS,
      ...(me.has_topics_enabled && me.allows_users_to_create_topics
        ? [TOPIC_FOR_EACH_MESSAGE]
        : []),
    ];
  } catch (error) {
    if (hasStatus(error, 401, 404)) {
      return [{ status: "problem", message: "Telegram refused the bot token.", fix: TOKEN_FIX }];
    }
    const message = reasonOf(error);
    return [{ status: "problem", message, fix: "Check the network and apiRoot, and try again." }];
  }
}
