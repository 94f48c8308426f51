/** `/channels/<channel>/<account>`: a platform's calls to its plugin, which checks their signature. */
import { accountKey } from "@forkline/core";
import { DEFAULT_REQUEST_BYTES } from "@forkline/sdk";
import { type Context, Hono } from "hono";
import type { Running } from "../running.ts";
import { readBody } from "./body.ts";

async function respond({ engine, log }: Running, c: Context): Promise<Response> {
  const { channel = "", accountId = "" } = c.req.param();
  const key = accountKey({ channel, accountId });
  const plugin = engine.context.accounts.get(key)?.plugin;
  if (plugin?.takesRequests !== true) {
    const error = "No account takes requests here. The path is /channels/<channel>/<account>.";
    return c.json({ error }, 404);
  }
  const { url, method, headers } = c.req.raw;
  const limit = plugin.limits.requestBytes ?? DEFAULT_REQUEST_BYTES;
  const body = await readBody(c.req.raw, limit);
  if (!body) return c.json({ error: `The body is over ${limit} bytes.` }, 413);

  const request = new Request(url, { method, headers, body: body.length > 0 ? body : undefined });
  const outcome = await engine.handleRequest(key, request);
  if (outcome.kind === "not-stored") {
    log.error({ account: key, error: outcome.error }, "A request's events could not be stored");
    return c.json({ error: "The request could not be stored. Send it again." }, 503);
  }
  const { status } = outcome.response;
  if (status === 401 || status === 403) {
    const advice = "If the platform sent it, check the account's secret";
    log.warn({ account: key, status }, `The plugin refused a request. ${advice}`);
  }
  return outcome.response;
}

export function channelRoutes(gateway: Running): Hono {
  return new Hono().all("/:channel/:accountId/*", (c) => respond(gateway, c));
}

/** Logs where each account takes requests, since that address has to be given to its platform. */
export function logChannelAddresses({ engine, log }: Running, url: string): void {
  for (const [account, { plugin }] of engine.context.accounts) {
    if (plugin.takesRequests !== true) continue;
    log.info({ account, address: `${url}/channels/${account}` }, "Taking requests");
  }
}
