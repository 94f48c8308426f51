/** Downloads a web address, with the guard on each redirect and caps on size and time. */
import { type FetchedPage, TimedOut, withTimeout } from "@forkline/core";
import { reasonWithCode } from "@forkline/sdk";
import { fetch, parseMIMEType, type Response } from "undici";
import { FetchRefused, guardedDispatcher } from "./dispatcher.ts";

/** Counted after decompression. */
const LARGEST_BODY = 10 * 1024 * 1024;
const TIME_LIMIT_MS = 30_000;
const MOST_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];

const HEADERS = {
  "user-agent": `Mozilla/5.0 (compatible; Forkline/${process.env.FORKLINE_VERSION ?? "0"})`,
  accept: "text/html, text/markdown, application/pdf, */*;q=0.8",
};

export interface FetchOptions {
  allowHosts: string[];
  signal: AbortSignal;
  /** The proxy for a URL, if one applies. */
  proxyFor?(url: URL): string | undefined;
  timeLimitMs?: number;
}

async function readBody(url: URL, { body, headers }: Response): Promise<FetchedPage> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > LARGEST_BODY) break;
  }
  const parsed = parseMIMEType(headers.get("content-type") ?? "");
  const type = parsed === "failure" ? undefined : parsed;
  return {
    url: url.href,
    mediaType: type?.essence ?? "",
    charset: type?.parameters.get("charset"),
    bytes: Buffer.concat(chunks, Math.min(size, LARGEST_BODY)),
    isCut: size > LARGEST_BODY,
  };
}

function redirectTarget(from: URL, location: string): URL {
  // Header values arrive as Latin-1, and servers write addresses in UTF-8.
  const target = URL.parse(Buffer.from(location, "latin1").toString(), from.href);
  if (target && /^https?:$/.test(target.protocol) && !target.username && !target.password) {
    return target;
  }
  throw new FetchRefused("The page redirects to something that is not a plain web address.");
}

/** Makes one request. Returns the page, or the address that it redirects to. */
async function request(url: URL, options: FetchOptions): Promise<FetchedPage | URL> {
  const { allowHosts, signal, proxyFor } = options;
  const dispatcher = await guardedDispatcher(url, allowHosts, proxyFor?.(url));
  try {
    const response = await fetch(url, { dispatcher, signal, headers: HEADERS, redirect: "manual" });
    const location = response.headers.get("location");
    if (location && REDIRECTS.includes(response.status)) return redirectTarget(url, location);
    if (!response.ok) throw new FetchRefused(`The server answered with HTTP ${response.status}.`);
    return await readBody(url, response);
  } finally {
    await dispatcher.destroy();
  }
}

async function followRedirects(first: URL, options: FetchOptions): Promise<FetchedPage> {
  let url = first;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const answer = await request(url, options);
    if (!(answer instanceof URL)) return answer;
    url = answer;
  }
  throw new FetchRefused(`The page redirects more than ${MOST_REDIRECTS} times.`);
}

export async function fetchPage(url: string, options: FetchOptions): Promise<FetchedPage> {
  const { timeLimitMs = TIME_LIMIT_MS } = options;
  try {
    return await withTimeout(timeLimitMs, options.signal, (signal) =>
      followRedirects(new URL(url), { ...options, signal }),
    );
  } catch (error) {
    if (error instanceof FetchRefused || options.signal.aborted) throw error;
    if (error instanceof TimedOut) {
      throw new Error(`The page did not load within ${timeLimitMs / 1000} seconds.`);
    }
    // `fetch` gives every failure the same message, and the reason as its cause.
    const { cause = error } = error as Error;
    throw new Error(
      `The page could not be loaded: ${reasonWithCode(cause) || reasonWithCode(error)}`,
    );
  }
}
