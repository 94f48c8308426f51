/** The client-server API of one homeserver. Each call is one attempt, and fails with a `DeliveryError`. */
import { networkFailure } from "@forkline/sdk";
import type { Settings } from "./config.ts";
import { failureOf } from "./errors.ts";

const CALL_TIMEOUT_MS = 20_000;

const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, "\uFFFD");

/** A template tag that escapes each value as one segment of a path. */
export const path = (parts: TemplateStringsArray, ...values: string[]): string =>
  String.raw(parts, ...values.map((value) => encodeURIComponent(wellFormed(value))));

/** Replaces each half of a surrogate pair, which neither a homeserver nor the encryption library takes. */
export const toJson = (value: object): string =>
  JSON.stringify(value, (_, it) => (typeof it === "string" ? wellFormed(it) : it));

export interface CallOptions {
  query?: Record<string, string | number | undefined>;
  signal?: AbortSignal;
  timeoutMs?: number;
}

export class Api {
  readonly #root: string;
  readonly #authorization: string;

  constructor({ homeserver, accessToken }: Pick<Settings, "homeserver" | "accessToken">) {
    this.#root = homeserver.replace(/\/_matrix(\/.*)?$|\/+$/, "");
    this.#authorization = `Bearer ${accessToken}`;
  }

  get<Answer>(route: string, options?: CallOptions): Promise<Answer> {
    return this.#call("GET", route, undefined, options);
  }

  put<Answer>(route: string, body: object, options?: CallOptions): Promise<Answer> {
    return this.#call("PUT", route, body, options);
  }

  post<Answer>(route: string, body: object, options?: CallOptions): Promise<Answer> {
    return this.#call("POST", route, body, options);
  }

  /** Requests a route under `/_matrix`, and gives a successful response to `read`. */
  async request<Result>(
    route: string,
    init: RequestInit & { headers?: Record<string, string> },
    read: (response: Response) => Promise<Result>,
  ): Promise<Result> {
    const headers = { ...init.headers, authorization: this.#authorization };
    const url = `${this.#root}/_matrix${route}`;
    let response: Response;
    try {
      // A followed redirect would lose the token, and look like a wrong one.
      response = await fetch(url, { redirect: "manual", ...init, headers });
      if (response.ok) return await read(response);
    } catch (error) {
      throw networkFailure(error);
    }
    throw failureOf(response, await response.json().catch(() => undefined));
  }

  async #call<Answer>(
    method: string,
    route: string,
    body: object | undefined,
    { query = {}, signal, timeoutMs = CALL_TIMEOUT_MS }: CallOptions = {},
  ): Promise<Answer> {
    const search = new URLSearchParams();
    for (const [key, value] of Object.entries(query)) {
      if (value !== undefined) search.set(key, String(value));
    }
    // On Node 20, `AbortSignal.any` keeps memory for as long as the connection's signal lives.
    const call = new AbortController();
    const abort = (): void => call.abort(signal?.reason ?? new Error("The homeserver is silent"));
    const timer = setTimeout(abort, signal?.aborted ? 0 : timeoutMs);
    signal?.addEventListener("abort", abort);
    const init = {
      method,
      signal: call.signal,
      body: body && toJson(body),
      headers: body && { "content-type": "application/json" },
    };
    try {
      const [response, text] = await this.request(
        `/client/v3${route}${search.size > 0 ? `?${search}` : ""}`,
        init,
        async (it) => [it, await it.text()] as const,
      );
      return parseAnswer(response, text) as Answer;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}

/** A web server that is no homeserver may answer every path with its front page. */
function parseAnswer(response: Response, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw failureOf(response, undefined);
  }
}
