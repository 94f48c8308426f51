import { DeliveryError, type DeliveryFailure, networkFailure, SetupError } from "@forkline/sdk";
import { WebAPIHTTPError, WebAPIPlatformError, WebAPIRateLimitedError } from "@slack/web-api";

const BAD_TOKEN = new Set([
  "not_authed",
  "invalid_auth",
  "account_inactive",
  "token_expired",
  "token_revoked",
  "not_allowed_token_type",
  "user_removed_from_team",
  "team_disabled",
]);

export const TOKEN_FIXES = {
  botToken:
    "Install the app, and copy the Bot User OAuth Token (xoxb-…) from OAuth & Permissions at https://api.slack.com/apps.",
  appToken:
    "Generate a token (xapp-…) with the scope connections:write under Basic Information > App-Level Tokens at https://api.slack.com/apps.",
};

/** Any code that is not listed is `forbidden`. */
const FAILURES = new Map<string, DeliveryFailure>([
  ["ratelimited", "rate-limited"],
  ["rate_limited", "rate-limited"],
  ["internal_error", "unknown"],
  ["fatal_error", "unknown"],
  ["request_timeout", "unknown"],
  ["service_unavailable", "unknown"],
  ["message_not_found", "target-gone"],
  ["cant_update_message", "target-gone"],
  ["edit_window_closed", "target-gone"],
  ["invalid_blocks", "bad-format"],
  ["invalid_blocks_format", "bad-format"],
  ["msg_blocks_too_long", "bad-format"],
  ["msg_too_long", "bad-format"],
  // The answer waits in the outbox for a token that works.
  ...Array.from(BAD_TOKEN, (code) => [code, "not-sent"] as const),
]);

const FIXES = new Map([
  ["not_in_channel", "Invite the app to the channel with /invite."],
  ["channel_not_found", "Check the chat's id, and invite the app with /invite."],
  ["missing_scope", "Run `forkline doctor` to see which scope to add."],
  ...Array.from(BAD_TOKEN, (code) => [code, TOKEN_FIXES.botToken] as const),
]);

/** Slack's name for a refusal. The client puts a body that is no JSON in the same field. */
export function codeOf(error: unknown): string | undefined {
  const code = error instanceof WebAPIPlatformError ? error.data.error : undefined;
  return typeof code === "string" && /^\w+$/.test(code) ? code : undefined;
}

/** For `catch`: turns these refusals into nothing, and throws the rest. */
export function ignoring(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (!codes.includes(codeOf(error) ?? "")) throw error;
  };
}

/** Says why a call failed, in the host's terms. */
export function toDeliveryError(error: unknown): DeliveryError {
  if (DeliveryError.is(error)) return error;
  if (error instanceof WebAPIRateLimitedError) {
    const retryAfterMs = error.retryAfter * 1000;
    return new DeliveryError("rate-limited", "Slack asks for a pause", { retryAfterMs });
  }
  if (error instanceof WebAPIHTTPError) return httpFailure(error.statusCode);
  if (!(error instanceof WebAPIPlatformError)) return networkFailure(error);
  const code = codeOf(error);
  if (!code) return new DeliveryError("unknown", "The answer from apiRoot is not Slack's JSON");
  const seconds = error.data.response_metadata?.retryAfter;
  return new DeliveryError(
    FAILURES.get(code) ?? "forbidden",
    `Slack answered ${code}. ${FIXES.get(code) ?? ""}`.trim(),
    { retryAfterMs: seconds === undefined ? undefined : seconds * 1000 },
  );
}

export function httpFailure(status: number): DeliveryError {
  const message = `Slack answered with HTTP status ${status}`;
  if (status === 429) return new DeliveryError("rate-limited", message);
  return new DeliveryError(status >= 500 || status === 408 ? "unknown" : "forbidden", message);
}

/** Whether a call that only presents a token failed because of that token. */
export function isBadToken(error: unknown): boolean {
  const code = codeOf(error) ?? "";
  return BAD_TOKEN.has(code) || code === "missing_scope";
}

/** Says why connecting failed: a `SetupError` for a refused token, since no retry mends that. */
export function toConnectError(error: unknown, token: keyof typeof TOKEN_FIXES): Error {
  if (SetupError.is(error)) return error;
  if (!isBadToken(error)) return toDeliveryError(error);
  return new SetupError(`Slack refused ${token} (${codeOf(error)}). ${TOKEN_FIXES[token]}`);
}
