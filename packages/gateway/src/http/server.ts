import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { SetupError } from "@forkline/sdk";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import type { LoadedConfig } from "../config/types.ts";
import type { Running } from "../running.ts";
import { webhookRoutes } from "./webhooks.ts";

export interface HttpServer {
  url: string;
  close(): Promise<void>;
}

export async function serve(
  gateway: Running,
  { host, port }: NonNullable<LoadedConfig["http"]>,
): Promise<HttpServer> {
  const app = new Hono();
  app.get("/healthz", (c) => {
    const states = [...gateway.engine.core.accounts.values()].map(({ health }) => health.state);
    const isWell = states.every((state) => state === "up");
    return c.json({ status: isWell ? "ok" : "degraded" }, isWell ? 200 : 503);
  });
  app.route("/hooks", webhookRoutes(gateway));
  app.onError((error, c) => {
    gateway.log.error({ error, path: c.req.path }, "A request failed");
    return c.json({ error: "The request failed. The gateway's log has the reason." }, 500);
  });

  // The platform libraries must keep Node's own Request and Response.
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, host), "listening").catch((error: Error) => {
    throw new SetupError(
      `Cannot listen on ${host}:${port} (${error.message}). Change http.host or http.port.`,
    );
  });
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
