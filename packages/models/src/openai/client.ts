import { isRecord, reasonWithCode } from "@forkline/sdk";
import OpenAI, { APIError } from "openai";
import { fitToShow, type ServerFailure } from "../failures.ts";
import { type ProviderOptions, withoutHeadersIn } from "../options.ts";

/** The SDK keeps only a body's `error` field. vLLM and proxies put their reason beside it. */
class Client extends OpenAI {
  protected override makeStatusError(
    status: number,
    body: object,
    message: string | undefined,
    headers: Headers,
  ): APIError {
    const error = isRecord(body) ? (body.error ?? body) : body;
    return super.makeStatusError(status, { error }, message, headers);
  }
}

/** The root of the API's routes. People also give the server's bare address, or a whole route. */
function apiRoot(url: URL): string {
  const path = url.pathname.replace(/\/+$/, "").replace(/\/chat\/completions$/, "");
  return url.origin + (path || "/v1");
}

/** Every credential is passed, since the SDK would send this machine's OpenAI ones to any server. */
export function createClient({ apiKey, baseUrl }: ProviderOptions): OpenAI {
  const key = apiKey?.trim();
  const url = new URL(baseUrl);
  return new Client({
    apiKey: key || "unused",
    adminAPIKey: null,
    organization: null,
    project: null,
    defaultHeaders: {
      ...withoutHeadersIn("OPENAI_CUSTOM_HEADERS"),
      authorization: key ? `Bearer ${key}` : null,
    },
    baseURL: apiRoot(url),
    defaultQuery: Object.fromEntries(url.searchParams),
    maxRetries: 0,
    logLevel: "off",
  });
}

function wordsOf(error: unknown): string {
  if (!(error instanceof APIError) || !error.error) return reasonWithCode(error);
  const body: unknown = error.error;
  if (!isRecord(body)) return String(body);
  const { message = body.detail, metadata } = body;
  // OpenRouter's message is often only "Provider returned error".
  const cause = isRecord(metadata) && typeof metadata.raw === "string" ? `: ${metadata.raw}` : "";
  return (typeof message === "string" ? message : JSON.stringify(message ?? body)) + cause;
}

/** `status` is undefined if the server gave no answer. */
export function readError(
  error: unknown,
  { apiKey }: ProviderOptions,
): Omit<ServerFailure, "status"> & { status?: number } {
  const reason = fitToShow(wordsOf(error), apiKey);
  if (!(error instanceof APIError) || !(error.status || error.error)) return { reason };
  // An error inside a stream has its status, if any, as its code.
  const status = error.status ?? (Number(error.code) >= 400 ? Number(error.code) : 500);
  return { status, reason, code: `${error.code} ${error.type}`, headers: error.headers };
}
