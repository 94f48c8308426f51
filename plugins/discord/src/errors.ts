import { DeliveryError, networkFailure, SetupError } from "@forkline/sdk";
import {
  RESTJSONErrorCodes as Code,
  DiscordAPIError,
  GatewayCloseCodes,
  HTTPError,
  RateLimitError,
} from "discord.js";

export const TOKEN_FIX =
  "Choose Reset Token on the Bot page at https://discord.com/developers/applications, and put the new one in channels.discord.token or DISCORD_BOT_TOKEN.";
export const INTENT_FIX =
  "Turn on Message Content Intent on the Bot page at https://discord.com/developers/applications, and restart.";

const TOKEN_REFUSED = `Discord refused the bot token. ${TOKEN_FIX}`;
const UPDATE_FIX = "Update Forkline.";

const FATAL_CLOSES: Record<number, string> = {
  [GatewayCloseCodes.AuthenticationFailed]: TOKEN_REFUSED,
  [GatewayCloseCodes.DisallowedIntents]: `Discord does not let this bot read messages. ${INTENT_FIX}`,
  [GatewayCloseCodes.ShardingRequired]:
    "This bot is in too many servers for one connection. Use a bot that is in fewer than 2,500.",
  [GatewayCloseCodes.InvalidShard]: `Discord refused the connection's shard. ${UPDATE_FIX}`,
  [GatewayCloseCodes.InvalidAPIVersion]: `Discord refused the API version. ${UPDATE_FIX}`,
  [GatewayCloseCodes.InvalidIntents]: `Discord refused the list of intents. ${UPDATE_FIX}`,
};

/** The error for a close code after which connecting again cannot help. */
export function fatalClose(code: number): SetupError | undefined {
  const message = FATAL_CLOSES[code];
  return message ? new SetupError(message) : undefined;
}

/** What `listen` ends with: a refused token stops the account, and all else is tried again. */
export function listenFailure(error: unknown): unknown {
  return refusalOf(error)?.status === 401 ? new SetupError(TOKEN_REFUSED) : error;
}

/** Puts a failed HTTP call in the host's terms. */
export function deliveryFailure(error: unknown): DeliveryError {
  const options = { cause: error };
  if (error instanceof RateLimitError) {
    const retryAfterMs = Math.ceil(waitOf(error));
    return new DeliveryError("rate-limited", "Discord asks to slow down", { retryAfterMs });
  }
  if (error instanceof HTTPError) {
    return new DeliveryError("unknown", `Discord answered with status ${error.status}`, options);
  }
  if (!(error instanceof DiscordAPIError)) return networkFailure(error);
  // The part is kept, and goes out once the token is mended.
  if (error.status === 401) return new DeliveryError("not-sent", TOKEN_REFUSED, options);
  // A proxy in front of Discord gives this status too, with no code.
  if (error.status === 413) {
    return new DeliveryError("forbidden", "The file is too large for Discord.", options);
  }

  const message = `Discord refused: ${error.message} (${error.code ?? error.status})`;
  switch (error.code) {
    case Code.UnknownMessage:
    case Code.InvalidActionOnArchivedThread:
      return new DeliveryError("target-gone", message, options);
    case Code.InvalidFormBodyOrContentType:
    case Code.CannotSendAnEmptyMessage:
      return new DeliveryError("bad-format", message, options);
    case Code.OpeningDirectMessagesTooFast:
      return new DeliveryError("rate-limited", message, { retryAfterMs: 60_000 });
    default:
      // With no code of Discord's, the answer came from something in between, such as a proxy.
      return new DeliveryError(
        error.code === undefined ? "not-sent" : "forbidden",
        message,
        options,
      );
  }
}

/** How long a rate limit lasts. A limit narrower than the route's is reported apart from it. */
export function waitOf(limit: { sublimitTimeout: number; timeToReset: number }): number {
  return Math.max(limit.sublimitTimeout, limit.timeToReset, 0);
}

/** Discord's own refusal behind a failed call. Asking again would get the same answer. */
export function refusalOf(error: unknown): DiscordAPIError | undefined {
  const cause = DeliveryError.is(error) ? error.cause : error;
  return cause instanceof DiscordAPIError && cause.code !== undefined ? cause : undefined;
}

/** For `catch`: returns undefined if the resource is deleted or closed to the bot, and throws otherwise. */
export function ignoreUnreachable(error: unknown): undefined {
  const refusal = refusalOf(error);
  if (!refusal || refusal.status === 401) throw error;
  return undefined;
}

/** Whether a quote was refused because its target is a system message or history is closed to the bot. */
export function isQuoteRefused(error: unknown): boolean {
  const refusal = refusalOf(error);
  return (
    refusal?.code === Code.CannotReplyWithoutPermissionToReadMessageHistory ||
    refusal?.code === Code.CannotExecuteActionOnSystemMessage ||
    refusal?.message.includes("message_reference") === true
  );
}
