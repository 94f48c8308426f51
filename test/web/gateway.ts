/** A gateway with the web chat on a free port. Sam, the owner, is the person in that chat. */
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { startWebchat } from "../../plugins/webchat/test/driver.ts";
import { Chat } from "../support/chat.ts";
import { openWorld } from "../support/setup.ts";
import { World, type WorldOptions } from "../support/world.ts";

export const TOKEN = "a-token-for-the-tests";

export interface Site {
  world: World;
  url: string;
  /** Requests a path with the token. */
  request(path: string, method?: string): Promise<Response>;
}

async function serveSite(world: World): Promise<Site> {
  const identities = Object.entries(world.apps).map(([app, driver]) => `${app}:${driver.user(1)}`);
  world.configure({
    http: { port: 0, token: TOKEN },
    channels: { webchat: {} },
    people: { sam: { identities: ["webchat:owner", ...identities] }, kim: undefined },
  });
  const url = String((await world.start()).url);
  const headers = { authorization: `Bearer ${TOKEN}` };
  return { world, url, request: (path, method) => fetch(url + path, { method, headers }) };
}

export async function startSite(options: WorldOptions = {}): Promise<Site> {
  const world = await openWorld({ apps: [], ...options });
  onTestFinished(() => expect(world.refused()).toEqual([]));
  return serveSite(world);
}

/** One site for all tests of a suite. `prepare` runs before the gateway starts. */
export function shareSite(options: WorldOptions, prepare?: (world: World) => Promise<void>): Site {
  const site = {} as Site;
  beforeAll(async () => {
    site.world = await World.open({ apps: [], ...options });
    await prepare?.(site.world);
    Object.assign(site, await serveSite(site.world));
  });
  afterAll(async () => {
    await site.world.close();
    expect(site.world.refused()).toEqual([]);
  });
  return site;
}

/** Starts the gateway again where open pages look for it. */
export async function startAgain({ world, url }: Site): Promise<void> {
  world.configure({ http: { port: Number(new URL(url).port) } });
  await world.start();
}

/** The web chat with no browser. */
export async function joinChat({ url }: Site) {
  const driver = await startWebchat();
  onTestFinished(() => driver.close());
  await driver.connect(url, TOKEN);
  const owner = driver.user(1);
  return { driver, chat: new Chat("webchat", driver, driver.direct(owner), owner) };
}

/** The status and reasons of `/healthz`, and each of Forkline's metrics that has no labels. */
export async function healthOf({ request }: Site) {
  const health = await request("/healthz");
  const lines = (await (await request("/metrics")).text()).matchAll(/^forkline_(\w+) (\d+)$/gm);
  const metrics = Object.fromEntries([...lines].map(([, name, value]) => [name, Number(value)]));
  return { status: health.status, failing: (await health.json()).failing, ...metrics };
}
