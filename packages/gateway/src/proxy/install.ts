import http, { type RequestOptions } from "node:http";
import https from "node:https";
import { HttpsProxyAgent } from "https-proxy-agent";
import { EnvHttpProxyAgent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import type { ProxyConfig } from "../config/types.ts";
import { isExempt } from "./exempt.ts";

export function installProxy(proxy: ProxyConfig): void {
  // A program that embeds the gateway may have routed `fetch` in its own way already.
  if (getGlobalDispatcher().constructor.name === "Agent") {
    setGlobalDispatcher(new EnvHttpProxyAgent(proxy));
  }
  tunnelWebSockets(http, proxy.httpProxy, proxy.noProxy);
  tunnelWebSockets(https, proxy.httpsProxy, proxy.noProxy);
}

/**
 * The `ws` library bypasses Node's global agents, and discord.js has no option that gives it one.
 * So `request` is wrapped, and adds an agent to a WebSocket handshake that has none.
 */
function tunnelWebSockets(
  module: Pick<typeof http, "request">,
  url: string,
  noProxy: string,
): void {
  if (!url) return;
  const agent = new HttpsProxyAgent(url);
  const { request } = module;
  module.request = ((first: RequestOptions, ...rest: unknown[]) => {
    const isHandshake = Object(first.headers).Upgrade === "websocket" && !first.agent;
    const tunnels = isHandshake && !isExempt(noProxy, String(first.host), Number(first.port));
    return Reflect.apply(request, module, [tunnels ? { ...first, agent } : first, ...rest]);
  }) as typeof request;
}
