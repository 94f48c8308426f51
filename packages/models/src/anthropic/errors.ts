import { APIConnectionTimeoutError, APIError } from "@anthropic-ai/sdk";
import { ModelError, type ModelRequest, Redactor } from "@forkline/core";
import { reasonWithCode } from "@forkline/sdk";
import { KEY_FIX, type Problem, WORKSPACE_FIX } from "./client.ts";

export const MODEL_FIX = "Check the model's id, and model.baseUrl if it is set.";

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
const TOO_LONG = /prompt is too long|context (length|limit|size|window)|too many (input )?tokens/i;
const ABOUT_A_FILE = /(\b|_)(images?|pdfs?|documents?|media)(\b|_)/i;
const ABOUT_AN_UPLOAD = /\bfile(\b|_)/i;
const BAD_THINKING = /bound to a different conversation|invalid .?signature.? in .?thinking/i;
/** A limit that the organization set for itself is a 400 with no error code. */
const OWN_SPEND_LIMIT = /reached your specified .*usage limits/i;
const ABOUT_THE_WORKSPACE = /workspace[-_ ]id|workspace\b.*\bnot found/i;
/** An error about the request's body starts with a path, and may name a tool's `workspace_id`. */
const ABOUT_THE_BODY = /^(tools|messages|system)\./;
const MAX_REASON_LENGTH = 300;

export function isThinkingRejected(error: unknown): boolean {
  return error instanceof APIError && error.status === 400 && BAD_THINKING.test(error.message);
}

/** The server's or the network's own words, made fit to show: one line, short, and with no key. */
export function explain(error: unknown, apiKey: string | undefined): string {
  const words = (error instanceof APIError && error.apiMessage) || reasonWithCode(error);
  const safe = new Redactor([apiKey?.trim() ?? ""]).redact(words);
  return safe.replace(/\s+/g, " ").trim().slice(0, MAX_REASON_LENGTH).replace(/\.$/, "");
}

/** Recognises an error about the API account, which fails every request until a person acts. */
export function accountProblem(error: unknown, reason: string): Problem | undefined {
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
      fix: WORKSPACE_FIX,
    };
  }
  if (error.status === 402) {
    const fix = "Check the account's billing and credit.";
    return { message: `The model's server refused the request: ${reason}.`, fix };
  }
  return undefined;
}

export const rejectionOfAll = (message: string): ModelError =>
  new ModelError("rejected", message, { rejectsAll: true });

/** The returned error has no `cause`, since a server's error can repeat the key. */
export function toModelError(error: unknown, request: ModelRequest, apiKey?: string): ModelError {
  if (error instanceof ModelError) return error;
  if (error instanceof APIConnectionTimeoutError) {
    return new ModelError("busy", "The model's server stopped answering.");
  }
  const reason = explain(error, apiKey);
  if (!(error instanceof APIError) || !(error.status || error.type)) {
    return new ModelError("busy", `The connection to the model failed: ${reason}.`);
  }
  const problem = accountProblem(error, reason);
  if (problem) return rejectionOfAll(`${problem.message} ${problem.fix}`);

  const status = error.status ?? STATUS_OF_TYPE[error.type ?? ""] ?? 500;
  if (status === 413 || (status !== 429 && TOO_LONG.test(reason))) {
    return new ModelError("too-long", "The conversation is too long for the model.");
  }
  // Some servers answer with a 500 where their model takes no images.
  const isAboutAFile = hasFiles(request) && ABOUT_A_FILE.test(`${error.errorCode} ${reason}`);
  if (status === 404 && hasFiles(request) && ABOUT_AN_UPLOAD.test(`${error.errorCode} ${reason}`)) {
    return new ModelError("attachment", `The model's server no longer has a file: ${reason}.`);
  }
  if (isAboutAFile && [400, 415, 422, 500].includes(status)) {
    return new ModelError("attachment", `The model could not read a file: ${reason}.`);
  }
  if (status >= 500 || [408, 409, 429].includes(status)) {
    const state = status === 429 ? "rate limit was reached" : "server is busy or down";
    const retryAfterMs = retryAfter(error.headers);
    return new ModelError("busy", `The model's ${state} (${status}).`, { retryAfterMs });
  }
  if (status === 401) {
    return rejectionOfAll(`The model's API key was refused. ${KEY_FIX}`);
  }
  if (status === 404) {
    return rejectionOfAll(`The model "${request.model}" was not found. ${MODEL_FIX}`);
  }
  return new ModelError("rejected", `The model's server refused the request: ${reason}.`);
}

function hasFiles({ messages }: ModelRequest): boolean {
  return messages.some(
    (message) =>
      message.role !== "assistant" && message.content?.some(({ type }) => type !== "text"),
  );
}

/** `retry-after` is a number of seconds or a date. */
function retryAfter(headers: Headers | undefined): number | undefined {
  const value = headers?.get("retry-after");
  if (!value) return undefined;
  const wait = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isFinite(wait) ? Math.max(0, wait) : undefined;
}
