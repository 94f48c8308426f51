import type { ProxyConfig } from "./types.ts";
import type { Variables } from "./variables.ts";

/** Reads the usual variables in either case. Returns undefined if none names a proxy. */
export function readProxy(variables: Variables): ProxyConfig | undefined {
  const get = (name: string): string =>
    (variables.get(name.toLowerCase()) ?? variables.get(name) ?? "").trim();
  // curl and most other programs take a bare host:port too.
  const urlOf = (name: string): string => get(name).replace(/^(?![\w+]+:\/\/)(?=.)/, "http://");
  const httpProxy = urlOf("HTTP_PROXY");
  const httpsProxy = urlOf("HTTPS_PROXY") || httpProxy;
  return httpsProxy ? { httpProxy, httpsProxy, noProxy: get("NO_PROXY") } : undefined;
}
