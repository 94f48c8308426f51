import type { Logger } from "@forkline/sdk";
import type { ProxyConfig } from "../config/types.ts";

/** The routing belongs to the whole process, so it is set up once. */
let installed: Promise<void> | undefined;

const isUsable = (url: string): boolean => !url || (/^https?:/i.test(url) && URL.canParse(url));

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
