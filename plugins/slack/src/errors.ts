import { DeliveryError, networkFailure, SetupError } from "@forkline/sdk";
import { WebAPIHTTPError, WebAPIPlatformError, WebAPIRateLimitedError } from "@slack/web-api";
import { BAD_TOKEN_CODES, CODES_BY_FAILURE, FIXES, TOKEN_FIXES } from "./error-codes.ts";

/** Slack's error code. The client puts a body that is not JSON in the same field, so it is checked. */
export function codeOf(error: unknown): string | undefined {
  const code = error instanceof WebAPIPlatformError ? error.data.error : undefined;
  return typeof code === "string" && /^\w+$/.test(code) ? code : undefined;
}

/** For `catch`: returns undefined for these error codes, and throws any other error. */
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
  const { needed } = error.data as { needed?: string };
  const fix = needed ? `Add the scope ${needed} and reinstall the app.` : FIXES.get(code);
  return new DeliveryError(
    CODES_BY_FAILURE.find(([, codes]) => codes.includes(code))?.[0] ?? "forbidden",
    `Slack answered ${code}. ${fix ?? ""}`.trim(),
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
  return BAD_TOKEN_CODES.includes(code) || code === "missing_scope";
}

/** Says why connecting failed: a `SetupError` for a refused token, since no retry mends that. */
export function toConnectError(error: unknown, token: keyof typeof TOKEN_FIXES): Error {
  if (SetupError.is(error)) return error;
  if (!isBadToken(error)) return toDeliveryError(error);
  return new SetupError(`Slack refused ${token} (${codeOf(error)}). ${TOKEN_FIXES[token]}`);
}
