import { APIConnectionTimeoutError, APIError } from "@anthropic-ai/sdk";
import { ModelError, type ModelRequest } from "@forkline/core";
import { reasonWithCode } from "@forkline/sdk";
import {
  classify,
  connectionFailed,
  creditProblem,
  fitToShow,
  type Problem,
  rejectionOfAll,
  stoppedAnswering,
} from "../failures.ts";
import type { ServerOptions } from "../options.ts";
import { workspaceFix } from "./client.ts";

/** An error inside a stream has a type but no status. Any other type is the server's fault. */
const STATUS_OF_TYPE: Record<string, number> = {
  invalid_request_error: 400,
  authentication_error: 401,
  billing_error: 402,
  permission_error: 403,
  not_found_error: 404,
  request_too_large: 413,
  rate_limit_error: 429,
  overloaded_error: 529,
};
const BAD_THINKING = /bound to a different conversation|invalid .?signature.? in .?thinking/i;
/** A limit that the organization set for itself is a 400 with no error code. */
const OWN_SPEND_LIMIT = /reached your specified .*usage limits/i;
const ABOUT_THE_WORKSPACE = /workspace[-_ ]id|workspace\b.*\bnot found/i;
/** An error about the request's body starts with a path, and may name a tool's `workspace_id`. */
const ABOUT_THE_BODY = /^(tools|messages|system)\./;

export function isThinkingRejected(error: unknown): boolean {
  return error instanceof APIError && error.status === 400 && BAD_THINKING.test(error.message);
}

export const explain = (error: unknown, apiKey: string | undefined): string =>
  fitToShow((error instanceof APIError && error.apiMessage) || reasonWithCode(error), apiKey);

/** Recognises an error about the API account, which fails every request until a person acts. */
export function accountProblem(
  error: unknown,
  reason: string,
  options: ServerOptions,
): Problem | undefined {
  if (!(error instanceof APIError)) return undefined;
  if (error.errorCode === "enforced_spend_limit_reached" || OWN_SPEND_LIMIT.test(reason)) {
    const reset = /\d{4}-\d\d-\d\d/.test(reason) ? "that date" : "the first of next month (UTC)";
    return {
      message: `The model's spend limit was reached: ${reason}.`,
      fix: `Raise the limit in the Claude Console, or wait until ${reset}.`,
    };
  }
  if (
    [400, 403, 404].includes(error.status ?? 0) &&
    ABOUT_THE_WORKSPACE.test(reason) &&
    !ABOUT_THE_BODY.test(reason)
  ) {
    return {
      message: `The model's server wants a valid workspace: ${reason}.`,
      fix: workspaceFix(options),
    };
  }
  return creditProblem({ status: error.status ?? 0, reason });
}

/** The returned error has no `cause`, since a server's error can repeat the key. */
export function toModelError(
  error: unknown,
  request: ModelRequest,
  options: ServerOptions,
): ModelError {
  if (error instanceof ModelError) return error;
  if (error instanceof APIConnectionTimeoutError) return stoppedAnswering();
  const reason = explain(error, options.apiKey);
  if (!(error instanceof APIError) || !(error.status || error.type))
    return connectionFailed(reason);
  const problem = accountProblem(error, reason, options);
  if (problem) return rejectionOfAll(problem);
  const status = error.status ?? STATUS_OF_TYPE[error.type ?? ""] ?? 500;
  return classify(
    { status, reason, code: error.errorCode, headers: error.headers },
    request,
    options,
  );
}
