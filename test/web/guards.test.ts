import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { get, request as send } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { WebSocket } from "ws";
import { openWorld } from "../support/setup.ts";
import type { World } from "../support/world.ts";
import { joinChat, startSite, TOKEN } from "./gateway.ts";

const SOCKETS = ["/channels/webchat/default", "/api/events", "/api/chat/socket"];
const bearer = (token = TOKEN) => ({ authorization: `Bearer ${token}` });

/** Unlike `fetch`, this can send any Host. */
async function statusOf(url: string, headers = {}): Promise<number | undefined> {
  const [response] = await once(get(url, { headers, agent: false }), "response");
  return response.resume().statusCode;
}

function upgradeStatus(url: string, headers = {}): Promise<number | undefined> {
  const socket = new WebSocket(url, { headers }).on("error", () => {});
  return new Promise<number | undefined>((resolve) => {
    socket.on("open", () => resolve(101));
    socket.on("unexpected-response", (_, { statusCode }) => resolve(statusCode));
  }).finally(() => socket.terminate());
}

describe("guards", () => {
  it("wants the token for all but the app's files and /healthz", async () => {
    const { url, request } = await startSite();
    for (const path of ["/", "/app.js", "/app.css", "/icon.svg"])
      expect(await statusOf(url + path), path).toBe(200);
    expect(await (await fetch(`${url}/healthz`)).json()).toEqual({ status: "ok" });

    const reads = [
      "session",
      "accounts",
      "jobs",
      "pairings",
      "failures",
      "usage",
      "arrivals",
      "health",
      "modes",
      "people",
      "deliveries",
      "chat/messages",
      "chat/tree",
      "chat/conversation",
      "chat/search?words=x",
    ];
    for (const path of ["/metrics", ...reads.map((name) => `/api/${name}`)]) {
      expect(await statusOf(url + path), path).toBe(401);
      expect(await statusOf(`${url + path}?token=${TOKEN}`, bearer("wrong")), path).toBe(401);
      expect(await statusOf(url + path, bearer()), path).toBe(200);
    }
    for (const path of [
      "/api/pairings/X/approve",
      "/api/pairings/X/decline",
      "/api/grants/x/revoke",
      "/api/people/x/erase",
      "/api/jobs/x/run",
      "/api/jobs/x/cancel",
      "/api/chats/x/clear-mode",
      "/api/failures/x/dismiss",
      "/api/failures/x/retry",
      "/api/chat/entries/x/branch",
    ]) {
      expect((await fetch(url + path, { method: "POST" })).status, path).toBe(401);
      expect((await request(path, "POST")).status, path).toBe(404);
    }
    for (const path of SOCKETS) {
      expect(await upgradeStatus(url + path), path).toBe(401);
      expect(await upgradeStatus(url + path, bearer("wrong")), path).toBe(401);
      expect(await upgradeStatus(url + path, bearer()), path).toBe(101);
    }
    expect(await upgradeStatus(`${url}/channels/nothing/default`, bearer())).toBe(404);
    expect((await request("/api/chat/tree?pages=1e9")).status).toBe(400);
    expect((await request("/api/conversations/x")).status).toBe(404);
  });

  it("refuses a foreign Host or Origin even with the token, and takes a listed name", async () => {
    const { url } = await startSite({ config: { http: { allowedHosts: ["chat.example.org"] } } });
    const { port } = new URL(url);
    const cases: [Record<string, string>, boolean][] = [
      [{ host: `other.example:${port}` }, false],
      [{ host: `other.example:${port}`, origin: `http://other.example:${port}` }, false],
      [{ host: "localhost.other.example" }, false],
      [{ host: "192.0.2.1" }, false],
      [{ origin: "https://other.example" }, false],
      [{ origin: "http://127.0.0.1:1" }, false],
      [{ origin: "https://chat.example.org:8443" }, false],
      [{ origin: "null" }, false],
      [{ origin: url }, true],
      [{ host: `localhost:${port}`, origin: `http://localhost:${port}` }, true],
      [{ host: "Chat.Example.org", origin: "https://chat.example.org" }, true],
      [{ origin: "https://chat.example.org" }, true],
    ];
    for (const [site, allowed] of cases) {
      const [headers, name] = [{ ...site, ...bearer() }, JSON.stringify(site)];
      for (const path of ["/", "/api/session"])
        expect(await statusOf(url + path, headers), name).toBe(allowed ? 200 : 403);
      for (const path of SOCKETS)
        expect(await upgradeStatus(url + path, headers), name).toBe(allowed ? 101 : 403);
    }
  });

  it("keeps a webhook's secret and the token apart", async () => {
    const webhooks = { deploy: { secret: "the-hook-secret", prompt: "Look.", to: "sam" } };
    const { url, request } = await startSite({ config: { webhooks } });
    const headers = bearer("the-hook-secret");
    expect((await request("/hooks/deploy", "POST")).status).toBe(401);
    expect(await statusOf(`${url}/api/session`, headers)).toBe(401);
    expect((await fetch(`${url}/hooks/deploy`, { method: "POST", headers })).status).toBe(202);
    const withSlash = await fetch(`${url}/hooks/deploy/`, { method: "POST", headers });
    expect(await withSlash.text()).toContain("with no slash at its end");
  });

  it("answers a client that offers HTTP/2 as it does any other", async () => {
    const webhooks = { deploy: { secret: "the-hook-secret", prompt: "Look.", to: "sam" } };
    const { url, world } = await startSite({ config: { webhooks } });
    const offer = { connection: "Upgrade", upgrade: "h2c" };
    expect(await statusOf(`${url}/healthz`, offer)).toBe(200);
    expect(await statusOf(`${url}/api/session`, offer)).toBe(401);
    const headers = { ...offer, ...bearer("the-hook-secret") };
    const posted = send(`${url}/hooks/deploy`, { method: "POST", headers }).end("build 4711");
    expect((await once(posted, "response"))[0].resume().statusCode).toBe(202);
    expect((await world.model.until(() => world.model.requests[0])).text).toContain("build 4711");
    expect(await world.stop()).toBe(0);
  });

  it("closes a socket whose frame is over the limits, and takes a file that is at them", async () => {
    const site = await startSite({ config: { limits: { attachmentBytes: "2MB" } } });
    const socket = new WebSocket(site.url + SOCKETS[0], { headers: bearer() });
    await once(
      socket.on("error", () => {}),
      "open",
    );
    socket.send("x".repeat(4_000_000));
    expect((await once(socket, "close"))[0]).toBe(1009);

    const bytes = Buffer.alloc(2 * 1024 * 1024, "%PDF-1.7 ");
    const files = [{ name: "full.pdf", mediaType: "application/pdf", bytes }];
    await (await joinChat(site)).chat.ask("read this", "read this", { files });
    const [uploaded] = site.world.model.files;
    expect(bytes.equals(uploaded.bytes)).toBe(true);
    expect(site.world.model.requests[0]?.raw).toContain(`"file_id":"${uploaded.id}"`);
  });

  it("sends a strict security policy, and lets nothing private be cached", async () => {
    const { request } = await startSite();
    const policy = (await request("/")).headers.get("content-security-policy");
    expect(policy).toMatch(/default-src 'none'.*img-src 'self';.*frame-ancestors 'none'/);
    expect(policy).not.toMatch(/unsafe|\*|https?:/);
    expect((await request("/api/session")).headers.get("cache-control")).toBe("no-store");
  });
});

describe("the token", () => {
  const printed = async (world: World, from = 0) =>
    (await world.logged(({ msg }) => msg.startsWith("Open "), from)).msg;

  it("is generated, kept privately, printed as a link and never logged", async () => {
    const config = { http: { port: 0 }, people: undefined, log: { level: "debug" } };
    const world = await openWorld({ apps: [], config });
    const { url } = await world.start();
    const file = join(world.dataDir, "http-token");
    const token = readFileSync(file, "utf8").trim();
    expect(token).toHaveLength(32);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(await printed(world)).toBe(`Open ${url}/#token=${token}`);
    expect(await statusOf(`${url}/api/session`, bearer(token))).toBe(200);

    await world.stop();
    const from = world.logs.length;
    await world.start();
    expect(await printed(world, from)).toContain(token);
    expect(JSON.stringify(world.logs.filter(({ level }) => level !== "raw"))).not.toContain(token);
  });

  it("is never printed where it comes from the config", async () => {
    const { world, url } = await startSite();
    expect(await printed(world)).toBe(`Open ${url}/ and sign in with your token`);
    expect(await world.stop()).toBe(0);
    expect(JSON.stringify(world.logs)).not.toContain(TOKEN);
  });
});

describe("metrics", () => {
  it("count from the start, though the first scrape comes later", async () => {
    const site = await startSite();
    const { chat } = await joinChat(site);
    await chat.ask("one");
    await chat.ask("two");
    for (const _scrape of [1, 2]) {
      const response = await site.request("/metrics");
      const text = await response.text();
      expect(response.headers.get("content-type")).toContain("version=0.0.4");
      expect(text).toContain('forkline_messages_received_total{account="webchat/default"} 2\n');
      expect(text).toContain("forkline_turns_total 2\n");
      expect(text).toContain('forkline_account_up{account="webchat/default"} 1\n');
      expect(text).toMatch(/forkline_tokens_today\{kind="output"\} [1-9]/);
      expect(text).toContain("process_resident_memory_bytes");
    }
  });
});

describe("loading", () => {
  /** Starts the gateway with a module hook that lists what is imported. */
  async function startTraced(http?: object) {
    const world = await openWorld({ config: { http } });
    const [list, hooks, entry] = ["loaded", "hooks.mjs", "trace.mjs"].map((name) =>
      join(world.dir, name),
    ) as [string, string, string];
    writeFileSync(
      hooks,
      `import { appendFileSync } from "node:fs";
       export const load = (url, context, next) => (appendFileSync(${JSON.stringify(list)}, url + "\\n"), next(url, context));`,
    );
    writeFileSync(entry, `(await import("node:module")).register("${pathToFileURL(hooks)}");`);
    const { url } = await world.start({ nodeOptions: ["--import", entry] });
    const names = ["/chunks/server-", "/node_modules/ws/", "/node_modules/prom-client/"];
    return { url, loaded: () => names.map((name) => readFileSync(list, "utf8").includes(name)) };
  }

  it("takes in nothing of HTTP while it is off", async () => {
    expect((await startTraced()).loaded()).toEqual([false, false, false]);
  });

  it("takes in prom-client on the first scrape", async () => {
    const { url, loaded } = await startTraced({ port: 0, token: TOKEN });
    expect(loaded()).toEqual([true, true, false]);
    expect(await statusOf(`${url}/metrics`, bearer())).toBe(200);
    expect(loaded()).toEqual([true, true, true]);
  });
});
