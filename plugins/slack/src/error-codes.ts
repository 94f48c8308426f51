/** Slack's documented error codes, by what the host should do about each. */
import type { DeliveryFailure } from "@forkline/sdk";

export const BAD_TOKEN_CODES = [
  "not_authed",
  "invalid_auth",
  "account_inactive",
  "token_expired",
  "token_revoked",
  "not_allowed_token_type",
  "user_removed_from_team",
  "team_disabled",
];

/** A post in a thread that fails with one of these can still go to the top level. */
export const THREAD_UNAVAILABLE_CODES = [
  "thread_not_found",
  "invalid_thread_ts",
  "cannot_reply_to_message",
  "restricted_action_non_threadable_channel",
  "restricted_action_thread_locked",
];

/** A code that is not listed is `forbidden`: the same call would be refused again. */
export const CODES_BY_FAILURE: [DeliveryFailure, string[]][] = [
  ["rate-limited", ["ratelimited", "rate_limited"]],
  // Slack may have carried out a call that fails with one of these.
  ["unknown", ["internal_error", "fatal_error", "request_timeout", "service_unavailable"]],
  // These pass: a workspace or channel is being migrated, or Slack failed before it changed anything.
  [
    "not-sent",
    [
      "team_added_to_org",
      "org_login_required",
      "migration_in_progress",
      "external_channel_migrating",
      "update_failed",
    ],
  ],
  // The answer waits in the outbox until the operator mends the token or its allowed addresses.
  ["not-sent", [...BAD_TOKEN_CODES, "accesslimited"]],
  [
    "target-gone",
    ["message_not_found", "cant_update_message", "edit_window_closed", "streaming_state_conflict"],
  ],
  [
    "bad-format",
    [
      "invalid_blocks",
      "invalid_blocks_format",
      "invalid_arguments",
      "invalid_name",
      "msg_blocks_too_long",
      "msg_blocks_too_many",
      "msg_too_long",
    ],
  ],
];

export const TOKEN_FIXES = {
  botToken:
    "Install the app, and copy the Bot User OAuth Token (xoxb-…) from OAuth & Permissions at https://api.slack.com/apps.",
  appToken:
    "Generate a token (xapp-…) with the scope connections:write under Basic Information > App-Level Tokens at https://api.slack.com/apps.",
};

const ALLOW_FILES = "Ask a workspace admin to allow such files.";
const ALLOW_POSTING = "Ask a workspace admin to let the app post in this channel.";

/** What the operator can do about a code. */
export const FIXES = new Map([
  ["not_in_channel", "Invite the app to the channel with /invite."],
  ["channel_not_found", "Check the chat's id, and invite the app with /invite."],
  ["missing_scope", "Run `forkline doctor` to see which scope to add."],
  ["file_uploads_disabled", ALLOW_FILES],
  ["file_uploads_except_images_disabled", ALLOW_FILES],
  ["file_type_not_allowed", ALLOW_FILES],
  ["file_upload_size_restricted", ALLOW_FILES],
  ["storage_limit_reached", "The workspace has no room for more files."],
  ["is_archived", "Unarchive the channel."],
  ["is_inactive", "Unarchive the channel."],
  ["restricted_action", ALLOW_POSTING],
  ["restricted_action_read_only_channel", ALLOW_POSTING],
  ["restricted_action_thread_only_channel", "Set replyToMode to all for this channel."],
  ["messages_tab_disabled", "Turn on the Messages tab under App Home."],
  ["message_limit_exceeded", "The workspace has reached Slack's usage limit for messages."],
  ["ekm_access_denied", "A workspace admin has suspended posting."],
  ["team_access_not_granted", "Install the app in this workspace."],
  ["accesslimited", "Allow the gateway's IP address under OAuth & Permissions."],
  ...BAD_TOKEN_CODES.map((code) => [code, TOKEN_FIXES.botToken] as const),
]);
