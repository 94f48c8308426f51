import { type Attachment, DeliveryError, readUpTo } from "@forkline/sdk";
import type { WebClient } from "@slack/web-api";
import type { Settings } from "./config.ts";
import { httpFailure } from "./errors.ts";

const SLACK_HOST = /(^|\.)slack(-gov)?\.com$/;
const MAX_REDIRECTS = 5;
/** The time limit for a whole file, redirects included. */
const DOWNLOAD_TIMEOUT_MS = 60_000;

export function mayHaveToken(url: URL, apiRoot: string): boolean {
  if (url.origin === new URL(apiRoot).origin) return true;
  return url.protocol === "https:" && SLACK_HOST.test(url.host);
}

/** Fetches a file with the bot's token. Stops when `stop` aborts, or at the time limit. */
export async function download(
  web: WebClient,
  settings: Settings,
  file: Attachment,
  maxBytes: number,
  stop?: AbortSignal,
): Promise<Uint8Array> {
  const timeout = AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS);
  try {
    return await fetchFile(
      web,
      settings,
      file,
      maxBytes,
      AbortSignal.any([timeout, stop ?? timeout]),
    );
  } catch (error) {
    if (!timeout.aborted) throw error;
    throw new DeliveryError("unknown", `Slack took more than a minute to send ${file.name}`);
  }
}

async function fetchFile(
  web: WebClient,
  settings: Settings,
  { handle, name }: Attachment,
  maxBytes: number,
  signal: AbortSignal,
): Promise<Uint8Array> {
  const address = URL.canParse(handle)
    ? handle
    : (await web.files.info({ file: handle })).file?.url_private;
  // A file that is linked from another service has that service's address, which a person chose.
  if (!address || !mayHaveToken(new URL(address), settings.apiRoot)) {
    throw new DeliveryError("forbidden", `${name} is not kept on Slack. Upload the file itself.`);
  }
  const response = await fetchWithRedirects(new URL(address), settings, signal);
  if (response.ok && !isSignInPage(response)) return readUpTo(response, maxBytes);
  await response.body?.cancel();
  if (!response.ok) throw httpFailure(response.status);
  throw new DeliveryError(
    "forbidden",
    `Slack sent its sign-in page in place of ${name}. Add the scope files:read and reinstall the app.`,
  );
}

/** Follows redirects by hand, so that each hop is asked anew whether it may have the token. */
async function fetchWithRedirects(
  first: URL,
  { botToken, apiRoot }: Settings,
  signal: AbortSignal,
): Promise<Response> {
  let url = first;
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    const headers = mayHaveToken(url, apiRoot)
      ? { authorization: `Bearer ${botToken}` }
      : undefined;
    const response = await fetch(url, { headers, signal, redirect: "manual" });
    const location = response.headers.get("location");
    if (response.ok || !location) return response;
    await response.body?.cancel();
    url = new URL(location, url);
  }
  throw new DeliveryError("forbidden", "The file's address redirects without end");
}

/** An uploaded HTML file comes as a download; the sign-in page comes as a page, with status 200. */
function isSignInPage({ headers }: Response): boolean {
  const isHtml = headers.get("content-type")?.startsWith("text/html") ?? false;
  return isHtml && !headers.has("content-disposition");
}
