/** What a homeserver's refusals mean to the host. */
import { DeliveryError, type DeliveryFailure, isRecord, SetupError } from "@forkline/sdk";
import { NEW_TOKEN } from "./config.ts";

/** The `cause` of a `DeliveryError` that a homeserver's answer led to. */
export interface Refusal {
  status: number;
  /** Such as `M_FORBIDDEN`. Left out if the answer did not come from a homeserver. */
  code?: string;
}

export const CHECK_ADDRESS = "Check homeserver: it is often not the domain in the user id.";
const DEFAULT_WAIT_MS = 5000;

function kindOf({ status, code }: Refusal): DeliveryFailure {
  if (status === 429) return "rate-limited";
  if (status >= 500 || status === 408) return "unknown";
  // The part waits for a new token, or for the server behind a proxy to come back.
  if (status === 401 || (!code && status !== 413)) return "not-sent";
  return code === "M_NOT_FOUND" ? "target-gone" : "forbidden";
}

function reasonFor({ status, headers }: Response, { code }: Refusal, error: unknown): string {
  if (code) return `The homeserver answered ${code}: ${String(error ?? status).slice(0, 300)}`;
  const location = headers.get("location")?.replace(/\/_matrix\/.*/, "");
  if (location) return `The homeserver redirects to ${location}. Set homeserver to that address.`;
  if (status === 413) return "The request is too large for the proxy in front of the homeserver.";
  if (status >= 500 || status === 429) return `The homeserver answered HTTP ${status}.`;
  return `The answer (HTTP ${status}) is not from a Matrix homeserver. ${CHECK_ADDRESS}`;
}

export function failureOf(response: Response, body: unknown): DeliveryError {
  const { errcode, error, retry_after_ms } = isRecord(body) ? body : {};
  const code = typeof errcode === "string" ? errcode : undefined;
  const cause: Refusal = { status: response.status, code };
  const kind = kindOf(cause);
  const waitMs = Number(response.headers.get("retry-after")) * 1000 || Number(retry_after_ms);
  const retryAfterMs = kind === "rate-limited" ? waitMs || DEFAULT_WAIT_MS : undefined;
  return new DeliveryError(kind, reasonFor(response, cause, error), { cause, retryAfterMs });
}

export function refusalOf(error: unknown): Refusal | undefined {
  const cause = DeliveryError.is(error) ? error.cause : undefined;
  return isRecord(cause) && "status" in cause ? (cause as unknown as Refusal) : undefined;
}

/** True if the same call may succeed later. */
export const isTemporary = (error: unknown): boolean =>
  DeliveryError.is(error) && ["rate-limited", "not-sent", "unknown"].includes(error.kind);

/** For a look-up's `catch`: gives undefined for what is gone or closed to the account. */
export function ignoreRefusal(error: unknown): undefined {
  if (!DeliveryError.is(error) || isTemporary(error)) throw error;
  return undefined;
}

/** Turns a refused token into the error that stops the account, and leaves other errors alone. */
export function asSetupError(error: unknown): unknown {
  const { status, code } = refusalOf(error) ?? {};
  if (code === "M_USER_LOCKED" || code === "M_USER_DEACTIVATED") {
    return new SetupError(`The account is closed (${code}). Ask the homeserver's administrator.`);
  }
  if (status !== 401 || !code) return error;
  return new SetupError(`The homeserver refused the access token (${code}). ${NEW_TOKEN}`);
}
