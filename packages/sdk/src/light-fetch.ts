/**
 * `fetch` spends more time on web streams than on the request. This calls the HTTP client beneath
 * it directly, and so keeps its connections and its proxy.
 */
import type { Readable } from "node:stream";

/** As much of a `Response` as an API client reads. The body is a Node stream. */
export interface LightResponse
  extends Pick<Response, "ok" | "status" | "headers" | "text" | "json"> {
  body: Readable;
}

/** What is used here of undici's `Dispatcher`. */
interface Dispatcher {
  request(options: object): Promise<{
    statusCode: number;
    headers: Record<string, string>;
    body: Readable & Pick<Response, "text" | "json"> & { dump(): Promise<void> };
  }>;
}

/** Every version of undici, Node's own included, shares its global dispatcher under this key. */
const DISPATCHER = Symbol.for("undici.globalDispatcher.1");
/** Any other redirect would turn a POST into a GET. */
const REDIRECTS = [307, 308];
const MOST_REDIRECTS = 20;

/** A `fetch` for frequent API calls, at about half the CPU. A body must be a string. */
export function lightFetch(url: string | URL, init: RequestInit = {}): Promise<LightResponse> {
  // The first use of `Headers` loads Node's undici, which sets the dispatcher.
  const headers = new Headers(init.headers);
  if (!headers.has("user-agent")) headers.set("user-agent", "node");
  return request(new URL(url), headers, init, MOST_REDIRECTS);
}

async function request(
  url: URL,
  headers: Headers,
  init: RequestInit,
  redirectsLeft: number,
): Promise<LightResponse> {
  const dispatcher: Dispatcher = Reflect.get(globalThis, DISPATCHER);
  const answer = await dispatcher.request({
    origin: url.origin,
    path: url.pathname + url.search,
    method: init.method ?? "GET",
    headers: Object.fromEntries(headers),
    body: init.body,
    signal: init.signal,
  });
  const { statusCode: status, body } = answer;
  // Whoever reads the body gets its error. An error with no listener would end the process.
  body.on("error", () => {});
  if (REDIRECTS.includes(status) && answer.headers.location && redirectsLeft > 0) {
    await body.dump();
    const next = new URL(answer.headers.location, url);
    if (next.origin !== url.origin) headers.delete("authorization");
    return request(next, headers, init, redirectsLeft - 1);
  }
  return {
    ok: status < 300,
    status,
    headers: new Headers(answer.headers),
    body,
    text: () => body.text(),
    json: () => body.json(),
  };
}
