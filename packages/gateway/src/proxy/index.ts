import type { Logger } from "@forkline/sdk";
import type { ProxyConfig } from "../config/types.ts";
import { isExempt } from "./exempt.ts";

/** The routing belongs to the whole process, so it is set up once. */
let installed: Promise<void> | undefined;

const isUsable = (url: string): boolean => !url || (/^https?:/i.test(url) && URL.canParse(url));

/** The proxy for a call that opens its own connection. Undefined if the call goes direct. */
export function proxyFor(proxy: ProxyConfig | undefined, url: URL): string | undefined {
  if (!proxy || !isUsable(proxy.httpProxy) || !isUsable(proxy.httpsProxy)) return undefined;
  const isSecure = url.protocol === "https:";
  const host = url.hostname.replace(/^\[|\]$/g, "");
  if (isExempt(proxy.noProxy, host, Number(url.port) || (isSecure ? 443 : 80))) return undefined;
  return (isSecure ? proxy.httpsProxy : proxy.httpProxy) || undefined;
}

/** Sends this process's HTTP and WebSocket calls through the proxy. Without one it loads nothing. */
export async function useProxy(
  proxy: ProxyConfig | undefined,
  log: Pick<Logger, "error">,
): Promise<void> {
  if (!proxy) return;
  if (!isUsable(proxy.httpProxy) || !isUsable(proxy.httpsProxy)) {
    const fix = "Write HTTPS_PROXY and HTTP_PROXY as http://host:port; SOCKS is not supported";
    return log.error({}, `The proxy's address cannot be used, so calls go direct. ${fix}`);
  }
  installed ??= import("./install.ts").then(({ installProxy }) => installProxy(proxy));
  await installed;
}
