/** What every platform's stand-in has: an API on 127.0.0.1, faults, and calls to the webhook. */
import { createHmac } from "node:crypto";
import { type Exchange, serveOnLoopback, Watch } from "@forkline/testkit";

const STATUS = { "rate-limit": 429, "server-error": 500, forbidden: 403 };

/** The signature of Meta's and GitHub's webhooks. */
export const hubSignature = (secret: string, body: string) => ({
  "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
});

/** `route` answers the API's calls. It passes each new message of the bot's to `post`. */
export async function startStandIn(route: (exchange: Exchange, post) => unknown) {
  const watch = new Watch();
  const sent = [];
  const faults = [];
  let webhook: string;

  const server = await serveOnLoopback(async (exchange) => {
    const { json, response } = exchange;
    function post(message, answer) {
      const fault = faults.shift();
      if (!fault || fault.kind === "reset-after") sent.push(message);
      if (!fault) return json(200, answer);
      if (!STATUS[fault.kind]) return response.destroy();
      const wait = fault.retryAfterMs && { "retry-after": String(fault.retryAfterMs / 1000) };
      return json(STATUS[fault.kind], { message: fault.kind }, wait);
    }
    await route(exchange, post);
    watch.changed();
  });

  return {
    url: server.url,
    close: server.close,
    messages: () => sent,
    failNext: (...next) => faults.push(...next),
    until: (check) => watch.until(check, { saw: () => sent }),
    webhook: () => webhook,
    setWebhook(url) {
      webhook = url;
    },
    call: (body, headers) =>
      fetch(webhook, {
        method: "POST",
        body,
        headers: { "content-type": "application/json", ...headers },
      }),
  };
}
