/** What a server's error means. Both APIs use the same statuses, and servers borrow each other's words. */
import { type Finding, ModelError, type ModelRequest, Redactor } from "@forkline/core";
import { keyFix, nameOf, type ServerOptions, settingOf } from "./options.ts";

const TOO_LONG =
  /prompt is too long|context[ _](length|limit|size|window)|too many (input )?tokens|maximum model length/i;
const ABOUT_A_FILE = /(\b|_)(images?|pdfs?|documents?|media|multi-?modal|vision)(\b|_)/i;
const ABOUT_AN_UPLOAD = /\bfile(\b|_)/i;
const NO_CREDIT = /credit balance is too low|insufficient[ _](quota|credits?|balance)/i;
/** Some servers answer a bad key with 400 or 403. */
const BAD_KEY = /api[ _-]?key|key limit/i;
const MAX_REASON_LENGTH = 300;

/** A cause, as a sentence, and what to do about it. */
export interface Problem {
  message: string;
  fix: string;
}

/** An error that a server has sent. */
export interface ServerFailure {
  status: number;
  /** The result of `fitToShow`. */
  reason: string;
  code?: unknown;
  headers?: Headers;
}

/** The server's or the network's own words, made fit to show: one line, short, and with no key. */
export function fitToShow(words: string, apiKey: string | undefined): string {
  const safe = new Redactor([apiKey?.trim() ?? ""]).redact(words);
  return safe.replace(/\s+/g, " ").trim().slice(0, MAX_REASON_LENGTH).replace(/\.$/, "");
}

export const rejectionOfAll = ({ message, fix }: Problem): ModelError =>
  new ModelError("rejected", `${message} ${fix}`, { rejectsAll: true });

export const tooLong = (): ModelError =>
  new ModelError("too-long", "The conversation is too long for the model.");

export const stoppedAnswering = (): ModelError =>
  new ModelError("busy", "The model's server stopped answering.");

export const cutOff = (): ModelError => new ModelError("busy", "The model's answer was cut off.");

export const connectionFailed = (reason: string): ModelError =>
  new ModelError("busy", `The connection to the model failed: ${reason}.`);

export const notAStream = (options: ServerOptions, api: string): ModelError =>
  rejectionOfAll({
    message: `The model's server did not answer with a stream of the ${api} API.`,
    fix: `Check ${settingOf(options, "baseUrl")}.`,
  });

export const modelFix = (options: ServerOptions): string =>
  `Check the model's id, and ${settingOf(options, "baseUrl")}${options.name ? "" : " if it is set"}.`;

/** Returns why the key cannot go into a header, or undefined if it can. */
export function keyProblem(options: ServerOptions): Problem | undefined {
  if (/^[!-~]*$/.test(options.apiKey?.trim() ?? "")) return undefined;
  const message = "The model's API key holds a space or another character that no key has.";
  return { message, fix: keyFix(options) };
}

export function creditProblem({ status, reason, code }: ServerFailure): Problem | undefined {
  if (status !== 402 && !NO_CREDIT.test(`${code} ${reason}`)) return undefined;
  const fix = "Check the account's billing and credit.";
  return { message: `The model's server refused the request: ${reason}.`, fix };
}

/** Recognises a server that cannot be reached, or a key that it refuses. */
export function accessProblem(
  status: number | undefined,
  reason: string,
  options: ServerOptions,
): Problem | undefined {
  if (status === undefined) {
    const message = `The model's server could not be reached: ${reason}.`;
    const fix = options.baseUrl
      ? `Check ${settingOf(options, "baseUrl")}, and that the server is running.`
      : "Check this machine's network connection.";
    return { message, fix };
  }
  if (status === 401 || status === 403) {
    return { message: `The model's API key was refused: ${reason}.`, fix: keyFix(options) };
  }
  return undefined;
}

export function modelNotFound(options: ServerOptions, id: string, offered: string[]): Finding {
  const fix = `${modelFix(options)} The server offers ${offered.join(", ")}.`;
  return { status: "problem", message: `The model ${nameOf(options, id)} was not found.`, fix };
}

/** The returned error has no `cause`, since a server's error can repeat the key. */
export function classify(
  failure: ServerFailure,
  request: ModelRequest,
  options: ServerOptions,
): ModelError {
  const { status, reason, code, headers } = failure;
  const words = `${code} ${reason}`;
  const problem = creditProblem(failure);
  if (problem) return rejectionOfAll(problem);
  if (status === 413 || (status !== 429 && TOO_LONG.test(words))) return tooLong();
  if (status === 404 && hasFiles(request) && ABOUT_AN_UPLOAD.test(words)) {
    return new ModelError("attachment", `The model's server no longer has a file: ${reason}.`);
  }
  // Where a model takes no images, llama.cpp answers with 500 and OpenRouter with 404.
  const statuses = [400, 415, 422, 500, ...(/\bsupports?\b/i.test(reason) ? [404] : [])];
  if (hasFiles(request) && ABOUT_A_FILE.test(words) && statuses.includes(status)) {
    return new ModelError("attachment", `The model could not read a file: ${reason}.`);
  }
  if (status >= 500 || [408, 409, 429].includes(status)) {
    const state = status === 429 ? "rate limit was reached" : "server is busy or down";
    // The servers that people run themselves give the cause of a 500, such as a lack of memory.
    const cause = options.name && status === 500 ? `: ${reason}` : "";
    const retryAfterMs = retryAfter(headers);
    return new ModelError("busy", `The model's ${state} (${status})${cause}.`, { retryAfterMs });
  }
  if (
    status === 401 ||
    ([400, 403].includes(status) && BAD_KEY.test(reason) && !/^(tools|messages)\b/.test(reason))
  ) {
    return rejectionOfAll({ message: "The model's API key was refused.", fix: keyFix(options) });
  }
  if (status === 404 || /not a valid model/i.test(reason)) {
    const message = `The model "${nameOf(options, request.model)}" was not found. ${modelFix(options)}`;
    return new ModelError("rejected", message, { isUnknownModel: true });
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
