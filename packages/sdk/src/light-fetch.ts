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

/** What is used here of the answer of undici's `Dispatcher.request`. */
interface Answer {
  statusCode: number;
  headers: Record<string, string | string[]>;
  body: Readable & Pick<Response, "text" | "json"> & { dump(): Promise<void> };
}

/** Every version of undici, Node's own included, shares its global dispatcher under this key. */
const DISPATCHER = Symbol.for("undici.globalDispatcher.1");
const REDIRECTS_TO_GET = [301, 302, 303];
const REDIRECTS = [...REDIRECTS_TO_GET, 307, 308];
const MOST_REDIRECTS = 20;

/**
 * A `fetch` for frequent API calls, at about half the CPU. A request's body must be a string, and
 * the response is asked for uncompressed.
 */
export async function lightFetch(
  address: string | URL,
  init: RequestInit = {},
): Promise<LightResponse> {
  // The first use of `Headers` loads Node's undici, which sets the dispatcher.
  const headers = new Headers(init.headers);
  headers.set("accept-encoding", "identity");
  if (!headers.has("user-agent")) headers.set("user-agent", "node");
  let [url, sent] = [new URL(address), init];
  for (let redirects = 0; ; redirects++) {
    const answer = await request(url, headers, sent);
    const location = REDIRECTS.includes(answer.statusCode) && answer.headers.location;
    if (!location || redirects === MOST_REDIRECTS) return toResponse(answer);
    await answer.body.dump();
    const next = new URL(String(location), url);
    if (next.origin !== url.origin) headers.delete("authorization");
    if (REDIRECTS_TO_GET.includes(answer.statusCode)) sent = { signal: init.signal };
    url = next;
  }
}

function request(url: URL, headers: Headers, init: RequestInit): Promise<Answer> {
  const { method = "GET", body, signal } = init;
  const target = { origin: url.origin, path: url.pathname + url.search };
  const options = { ...target, method, headers: Object.fromEntries(headers), body, signal };
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    // undici heeds the signal only once it has a connection, which a proxy can keep it waiting for.
    const giveUp = (): void => reject(signal?.reason);
    signal?.addEventListener("abort", giveUp);
    const answered: Promise<Answer> = Reflect.get(globalThis, DISPATCHER).request(options);
    answered
      .then((answer) => {
        // Whoever reads the body gets its error. An error with no listener would end the process.
        answer.body.on("error", () => {});
        resolve(answer);
      }, reject)
      .finally(() => signal?.removeEventListener("abort", giveUp));
  });
}

function toResponse({ statusCode: status, headers, body }: Answer): LightResponse {
  // undici reads a header as UTF-8, and `Headers` takes one character for each byte.
  const inBytes = Object.entries(headers).map(([name, value]): [string, string] => [
    name,
    Buffer.from([value].flat().join(", ")).toString("latin1"),
  ]);
  return {
    ok: status < 300,
    status,
    headers: new Headers(inBytes),
    body,
    text: () => body.text(),
    json: () => body.json(),
  };
}
