import {
  DeliveryError,
  type DeliveryFailure,
  networkFailure,
  type Redactor,
  SetupError,
} from "@forkline/sdk";
import type { ResponseParameters } from "grammy/types";
import { GrammyError, HttpError } from "grammy/web";

export const TOKEN_FIX =
  "Send /token to @BotFather, and put the token in botToken or TELEGRAM_BOT_TOKEN. " +
  "If apiRoot is set, check that too.";

export const WEBHOOK_FIX =
  "Use another bot, or remove the webhook: " +
  "curl https://api.telegram.org/bot$TELEGRAM_BOT_TOKEN/deleteWebhook";

/** An error response from the Bot API. */
export class ApiError extends DeliveryError {
  readonly status: number;
  /** The group has become a supergroup with this id. */
  readonly movedTo: number | undefined;

  constructor(status: number, description: string, parameters: ResponseParameters = {}) {
    super(kindOf(status, description), `Telegram answered ${status}: ${description}`, {
      retryAfterMs: status === 429 ? (parameters.retry_after ?? 1) * 1000 : undefined,
    });
    this.status = status;
    this.movedTo = parameters.migrate_to_chat_id;
  }
}

function kindOf(status: number, description: string): DeliveryFailure {
  if (status === 429) return "rate-limited";
  // The operator can replace a refused token, so the host keeps the part and retries.
  if ([401, 404, 502, 503].includes(status)) return "not-sent";
  if (status < 400 || status >= 500) return "unknown";
  // "Request Entity Too Large" is about a file, not about formatting entities.
  if (status === 413) return "forbidden";
  if (
    /message to .* not found|MESSAGE_ID_INVALID|can't be edited|no text in the/i.test(description)
  ) {
    return "target-gone";
  }
  return /entit(y|ies)|\bURL\b/i.test(description) ? "bad-format" : "forbidden";
}

/** Converts any failure to a `DeliveryError`. The cause is dropped, since it may hold the token. */
export function toDeliveryError(error: unknown, redactor: Redactor): DeliveryError {
  if (error instanceof ApiError) return error;
  if (error instanceof GrammyError) {
    return new ApiError(
      error.error_code,
      redactor.redact(String(error.description)),
      error.parameters,
    );
  }
  const { kind, message } = networkFailure(error instanceof HttpError ? error.error : error);
  return new DeliveryError(kind, `No answer from Telegram: ${redactor.redact(message)}`);
}

export function hasStatus(error: unknown, ...statuses: number[]): error is ApiError {
  return error instanceof ApiError && statuses.includes(error.status);
}

/** Makes a `catch` handler that ignores a 400 which only says that the work was done already. */
export function ignoreIf(done: RegExp): (error: unknown) => void {
  return (error) => {
    if (!hasStatus(error, 400) || !done.test(error.message)) throw error;
  };
}

/** The error that `listen` ends with. Only a refused token stops the account; the host retries the rest. */
export function pollingFailure(error: unknown): unknown {
  if (hasStatus(error, 401, 404)) {
    return new SetupError(`Telegram refused the bot token (${error.status}). ${TOKEN_FIX}`);
  }
  if (!hasStatus(error, 409)) return error;
  return new Error(
    /webhook/i.test(error.message)
      ? `Telegram sends this bot's messages to a webhook (409). ${WEBHOOK_FIX}`
      : "Another program is polling with this bot token (409). Stop it, or use another bot.",
  );
}
