/**
 * Gives HTTP to an outside plugin whose channel has `serve`. The config cannot tell which plugins
 * need a port, because `serve` is first seen when the channel opens.
 */
import { setTimeout as sleep } from "node:timers/promises";
import type { Channel } from "@forkline/sdk";
import type { LoadedConfig } from "../config/types.ts";
import { createGateway, type Gateway, type GatewayOptions } from "../gateway.ts";
import type { HttpServer } from "../http/server.ts";
import { BUNDLED_CHANNELS } from "./bundled.ts";

/** How long the start waits for channels to open. One that opens later gets its server then. */
const OPEN_WAIT_MS = 1000;

/** Like `createGateway`, and starts HTTP with the default settings once a channel needs it. */
export async function startGateway(
  loaded: LoadedConfig,
  options: GatewayOptions = {},
): Promise<Gateway> {
  const hasOutside = [...loaded.plugins.values()].some(({ id }) => !BUNDLED_CHANNELS.includes(id));
  if (loaded.http || !hasOutside) return createGateway(loaded, options);

  let server: Promise<HttpServer | undefined> | undefined;
  let stopped = false;
  let unopened = loaded.accounts.length;
  let onAllOpen = (): void => {};
  const allOpen = new Promise<void>((resolve) => {
    onAllOpen = resolve;
  });
  const onOpen = ({ serve }: Channel): void => {
    if (serve && !stopped) server ??= starting.then(listen, () => undefined);
    if (--unopened === 0) onAllOpen();
  };
  const starting = createGateway({ ...loaded, onOpen }, options);
  const gateway = await starting;
  const stopGateway = gateway.stop;
  gateway.stop = async () => {
    stopped = true;
    await (await server)?.close();
    await stopGateway();
  };
  await Promise.race([allOpen, sleep(OPEN_WAIT_MS, undefined, { ref: false })]);
  await server;
  return gateway;
}

/** A port that is taken does not end the gateway, because the config did not ask for one. */
async function listen(gateway: Gateway): Promise<HttpServer | undefined> {
  try {
    const { serve } = await import("../http/server.ts");
    const server = await serve(gateway, gateway.config().defaultHttp);
    Object.assign(gateway, { url: server.url, link: server.link });
    gateway.log.info({ url: server.url }, "Serving a plugin's clients");
    return server;
  } catch (error) {
    gateway.log.error({ error }, "Cannot serve a plugin's clients");
    return undefined;
  }
}
