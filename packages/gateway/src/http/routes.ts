/** Every route, in the order of its guards: what is below the token check needs the token. */
import type { HttpBindings } from "@hono/node-server";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import type { Running } from "../running.ts";
import { apiRoutes } from "./api.ts";
import { appFiles } from "./app-files.ts";
import { channelRoutes } from "./channel-requests.ts";
import type { Guard } from "./guard.ts";
import { startMetrics } from "./metrics.ts";
import { bearerOf } from "./secret.ts";
import { webhookRoutes } from "./webhooks.ts";

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "font-src 'self'",
  // The page fetches a recording with the token, and plays it from memory.
  "media-src blob:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // With no policy allowed to exist, the browser refuses to turn any string into HTML.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
];

const HEADERS = {
  "content-security-policy": POLICY.join("; "),
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "cache-control": "no-store",
};

export function routes(gateway: Running, guard: Guard): Hono<{ Bindings: HttpBindings }> {
  const app = new Hono<{ Bindings: HttpBindings }>();
  const scrape = startMetrics(gateway);

  app.use(async (c, next) => {
    for (const [name, value] of Object.entries(HEADERS)) c.env.outgoing.setHeader(name, value);
    await next();
  });
  // A platform calls by a public name. Listing that name as allowed would open the console to it too.
  app.route("/channels", channelRoutes(gateway));

  app.use(async (c, next) => {
    const refusal = guard.site(c.env.incoming.headers);
    return refusal ? c.json({ error: refusal.error }, refusal.status) : next();
  });
  app.get("/healthz", (c) => {
    const failing = gateway.health.failing();
    if (failing.length === 0) return c.json({ status: "ok" });
    const hasToken = !guard.token(bearerOf(c.req.header("authorization")));
    return c.json({ status: "degraded", ...(hasToken && { failing }) }, 503);
  });
  app.route("/", appFiles());
  app.route("/hooks", webhookRoutes(gateway));
  app.all("/hooks/*", (c) =>
    c.json({ error: "Call a webhook with POST /hooks/<name>, with no slash at its end." }, 404),
  );

  app.use(async (c, next) => {
    const refusal = guard.token(bearerOf(c.req.header("authorization")));
    if (!refusal) return next();
    return c.json({ error: refusal.error }, refusal.status, { "www-authenticate": "Bearer" });
  });
  app.route("/api", apiRoutes(gateway));
  app.get("/metrics", async (c) => {
    const { type, text } = await scrape();
    return c.body(text, 200, { "content-type": type });
  });

  app.notFound((c) => c.json({ error: "Nothing has that path and method." }, 404));
  app.onError((error, c) => {
    if (error instanceof HTTPException) return error.getResponse();
    gateway.log.error({ error, path: c.req.path }, "A request failed");
    if (gateway.store.problem?.kind === "unreachable") {
      return c.json({ error: "The database cannot be reached. Try again later." }, 503);
    }
    return c.json({ error: "The request failed. The gateway's log has the reason." }, 500);
  });
  return app;
}
