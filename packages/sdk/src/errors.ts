/**
 * Why a call to the platform failed, and so what the host does next.
 *
 * - `rate-limited`: waits `retryAfterMs`, then tries again.
 * - `not-sent`: the platform is down and took nothing; tries again, with back-off.
 * - `unknown`: it may have arrived; asks `findSent`, and otherwise sends it again.
 * - `target-gone`: the message to quote or edit is gone; sends the part without it.
 * - `bad-format`: the markup was refused; sends the part as plain text.
 * - `forbidden`: it can never be sent; records the reason and goes on.
 */
export type DeliveryFailure =
  "rate-limited" | "not-sent" | "unknown" | "target-gone" | "bad-format" | "forbidden";

/**
 * A failed call to the platform, with the kind of failure that tells the host what to do.
 *
 * @example throw new DeliveryError("rate-limited", "Too many requests", { retryAfterMs: 3000 });
 */
export class DeliveryError extends Error {
  override readonly name = "DeliveryError";
  readonly kind: DeliveryFailure;
  readonly retryAfterMs: number | undefined;

  constructor(
    kind: DeliveryFailure,
    message: string,
    options: ErrorOptions & { retryAfterMs?: number } = {},
  ) {
    super(message, options);
    this.kind = kind;
    this.retryAfterMs = options.retryAfterMs;
  }

  /** Like `instanceof`, but also true for an error from another copy of this package. */
  static is(error: unknown): error is DeliveryError {
    return error instanceof Error && error.name === "DeliveryError";
  }
}

/**
 * Something that only the person who runs the gateway can fix. The message names the cause and the
 * fix, and is shown with no stack trace. From `open` or `listen`, it stops the account.
 *
 * @example throw new SetupError("The token was refused. Make a new one under Settings > Bots.");
 */
export class SetupError extends Error {
  override readonly name = "SetupError";

  /** Like `instanceof`, but also true for an error from another copy of this package. */
  static is(error: unknown): error is SetupError {
    return error instanceof Error && error.name === "SetupError";
  }
}

/** The message of whatever was thrown, which need not be an `Error`. */
export const reasonOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(NET|HOST)UNREACH|UND_ERR_CONNECT_)/;

/** Turns a network error into `not-sent` if no connection was made, and otherwise into `unknown`. */
export function networkFailure(error: unknown): DeliveryError {
  let reason = String(error);
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    const code = "code" in cause ? String(cause.code) : "";
    if (NEVER_CONNECTED.test(code)) {
      return new DeliveryError("not-sent", `Could not connect (${code})`, { cause: error });
    }
    reason = cause.message;
  }
  return new DeliveryError("unknown", reason, { cause: error });
}
