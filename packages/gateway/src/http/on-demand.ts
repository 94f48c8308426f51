/**
 * Starts HTTP with the default settings for a plugin that serves clients itself. The config cannot
 * tell which plugins need a port, because `serve` is first seen when a channel opens.
 */
import type { Gateway } from "../running.ts";
import type { HttpServer } from "./server.ts";

/** A port that is taken does not end the gateway, because the config did not ask for one. */
async function listen(gateway: Gateway): Promise<HttpServer | undefined> {
  try {
    const { serve } = await import("./server.ts");
    const server = await serve(gateway, gateway.config().defaultHttp);
    Object.assign(gateway, { url: server.url, link: server.link });
    gateway.log.info({ url: server.url }, "Serving a plugin's clients");
    return server;
  } catch (error) {
    gateway.log.error({ error }, "Cannot serve a plugin's clients");
    return undefined;
  }
}

/** Serves now if an open channel needs it, or else once one does. Returns a function that closes it. */
export async function serveOnDemand(gateway: Gateway): Promise<() => Promise<void>> {
  const { context, events } = gateway.engine;
  let server: Promise<HttpServer | undefined> | undefined;
  const listenIfNeeded = (): void => {
    if ([...context.accounts.values()].some(({ can }) => can.selfHosted))
      server ??= listen(gateway);
  };
  const stopWatching = events.on("accountOpened", listenIfNeeded);
  listenIfNeeded();
  await server;
  return async () => {
    stopWatching();
    await (await server)?.close();
  };
}
