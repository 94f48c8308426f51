/** Adapters report failures in different ways, and each has its own copy of the error classes. */
import { DeliveryError, isRecord, networkFailure, reasonOf } from "@forkline/sdk";

/** Most adapters do not pass on how long the platform asked to wait. */
const DEFAULT_PAUSE_MS = 2000;
const PERMANENT = ["AUTH_FAILED", "PERMISSION_DENIED", "VALIDATION_ERROR", "NOT_IMPLEMENTED"];

interface Failure {
  code?: unknown;
  status?: unknown;
  statusCode?: unknown;
  retryAfter?: number;
  retryAfterMs?: number;
  response?: { status?: number; headers?: Record<string, string | undefined> };
}

/** The error, and those that it wraps. */
function chainOf(error: unknown): Failure[] {
  if (!isRecord(error)) return [];
  return [error, ...chainOf(error.originalError ?? error.cause)];
}

/** The wait that the platform asked for, if it did. */
function pauseIn({ retryAfterMs, retryAfter, response }: Failure): number | undefined {
  const headers = response?.headers ?? {};
  if (headers["x-ratelimit-remaining"] === "0") {
    return Number(headers["x-ratelimit-reset"]) * 1000 - Date.now() || undefined;
  }
  return retryAfterMs ?? (Number(retryAfter ?? headers["retry-after"]) * 1000 || undefined);
}

/** `isReply`: the call quoted a message, so a refusal may be about that alone. */
export function toDeliveryError(error: unknown, isReply = false): DeliveryError {
  if (DeliveryError.is(error)) return error;
  const chain = chainOf(error);
  const codes = chain.map(({ code }) => String(code));
  const status = chain
    .flatMap((it) => [it.status, it.statusCode, it.response?.status])
    .find((value) => typeof value === "number");
  const pause = chain.map(pauseIn).find((ms) => ms !== undefined);
  const [reason, options] = [reasonOf(error), { cause: error }];

  // GitHub answers a rate limit with 403 and a time to wait.
  if (codes.includes("RATE_LIMITED") || status === 429 || (status === 403 && pause)) {
    const retryAfterMs = pause ?? DEFAULT_PAUSE_MS;
    return new DeliveryError("rate-limited", reason, { ...options, retryAfterMs });
  }
  if (
    codes.includes("NOT_FOUND") ||
    status === 404 ||
    status === 410 ||
    (isReply && status === 400)
  ) {
    return new DeliveryError("target-gone", reason, options);
  }
  const isRefusal = status !== undefined && status >= 400 && status < 500 && status !== 408;
  if (isRefusal || codes.some((code) => PERMANENT.includes(code))) {
    return new DeliveryError("forbidden", reason, options);
  }
  return new DeliveryError(networkFailure(chain.at(-1) ?? error).kind, reason, options);
}
