import { DeliveryError, type DeliveryFailure, networkFailure, SetupError } from "@forkline/sdk";
import { GrammyError, HttpError } from "grammy";
import type { ResponseParameters } from "grammy/types";

export const TOKEN_FIX =
  "Send /token to @BotFather, and put the token in botToken or TELEGRAM_BOT_TOKEN. " +
  "If apiRoot is set, check that too.";

export const WEBHOOK_FIX =
  "Use another bot, or remove the webhook: " +
  "curl https://api.telegram.org/bot$TELEGRAM_BOT_TOKEN/deleteWebhook";

/** Telegram answered, and said no. */
export class Refusal extends DeliveryError {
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
  // A refused token can be mended, so the part is kept for then.
  if ([401, 404, 502, 503].includes(status)) return "not-sent";
  if (status < 400 || status >= 500) return "unknown";
  if (/message to .* not found|MESSAGE_ID_INVALID|can't be edited/i.test(description)) {
    return "target-gone";
  }
  return /entit(y|ies)|\bURL\b/i.test(description) ? "bad-format" : "forbidden";
}

/** Puts a failure in the host's terms. The cause is dropped, since it may hold the token. */
export function translate(error: unknown, token: string): DeliveryError {
  const clean = (text: string): string =>
    text.replaceAll(token, "<token>").replaceAll(encodeURIComponent(token), "<token>");
  if (error instanceof Refusal) return error;
  if (error instanceof GrammyError) {
    return new Refusal(error.error_code, clean(String(error.description)), error.parameters);
  }
  const { kind, message } = networkFailure(error instanceof HttpError ? error.error : error);
  return new DeliveryError(kind, `No answer from Telegram: ${clean(message)}`);
}

export function hasStatus(error: unknown, ...statuses: number[]): error is Refusal {
  return error instanceof Refusal && statuses.includes(error.status);
}

/** For `catch`: lets a refusal pass if it only says that the work was done already. */
export function unless(done: RegExp): (error: unknown) => void {
  return (error) => {
    if (!hasStatus(error, 400) || !done.test(error.message)) throw error;
  };
}

/** Why `listen` ends. Only a refused token stops the account; the host retries the rest. */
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
