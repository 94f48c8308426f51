import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { join } from "node:path";
import { serveOnLoopback } from "@forkline/testkit";
import { expect, onTestFinished, test } from "vitest";
import { isExempt } from "../../packages/gateway/src/proxy/exempt.ts";
import { runCommand } from "../support/command.ts";
import { openWorld } from "../support/setup.ts";
import { APPS } from "../support/world.ts";

const LOGIN = "ann:proxy-password";

/** A proxy that wants a password, reaches loopback only, and keeps what clients send through it. */
async function startProxy() {
  const tunnels: { port: string; sent: string }[] = [];
  const server = createServer().on("connect", (request, client) => {
    const { hostname, port } = new URL(`http://${request.url}`);
    const isAllowed = request.headers["proxy-authorization"] === `Basic ${btoa(LOGIN)}`;
    client.on("error", () => {});
    if (!isAllowed || hostname !== "127.0.0.1") return client.end("HTTP/1.1 407 No\r\n\r\n");
    const tunnel = { port, sent: "" };
    tunnels.push(tunnel);
    const target = connect(Number(port), hostname).on("error", () => client.destroy());
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client.on("data", (data) => (tunnel.sent += data)).on("close", () => target.destroy());
    client.pipe(target).pipe(client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const address = `${LOGIN}@127.0.0.1:${(server.address() as AddressInfo).port}`;
  const sentTo = (url) =>
    tunnels.flatMap(({ port, sent }) => (port === new URL(url).port ? sent : [])).join("\n");
  return { address, sentTo };
}

const UPGRADE = /^upgrade: websocket/im;

test("the model, MCP, each app, its socket and its downloads go through the proxy", async () => {
  const proxy = await startProxy();
  const mcp = await serveOnLoopback(({ json }) => json(500, {}));
  onTestFinished(mcp.close);
  const world = await openWorld({ apps: APPS, config: { mcpServers: { one: { url: mcp.url } } } });
  await world.start({ env: { HTTP_PROXY: `http://${proxy.address}` } });
  for (const app of APPS) {
    const chat = world.direct(app);
    const file = { name: "notes.txt", mediaType: "text/plain", bytes: Buffer.from(`from ${app}`) };
    await chat.say(`hello ${app}`, { files: [file] });
    await chat.settle();
    expect(proxy.sentTo(world.model.url)).toContain(`from ${app}`);
  }
  const sentTo = (app) => proxy.sentTo(world.apps[app].settings.apiRoot);
  expect(proxy.sentTo(mcp.url)).toContain("forkline");
  expect(sentTo("telegram")).toMatch(/sendMessage/);
  expect(sentTo("discord")).toMatch(/^POST \S+\/messages/m);
  expect(sentTo("slack")).toMatch(/chat\.postMessage/);
  for (const app of ["discord", "slack"]) expect(sentTo(app)).toMatch(UPGRADE);
  for (const app of APPS) expect(sentTo(app)).toMatch(/GET \S*(file|attachment|download)/);
});

test("NO_PROXY exempts a server and its socket, and a .env may name the proxy", async () => {
  const proxy = await startProxy();
  const world = await openWorld({ apps: ["discord", "slack"] });
  const exempt = ["discord", "slack"].map((app) => new URL(world.apps[app].settings.apiRoot));
  const noProxy = exempt.map(({ host }) => host).join(", ");
  writeFileSync(join(world.dir, ".env"), `http_proxy=${proxy.address}\nNO_PROXY=${noProxy}\n`);
  await world.start();
  await world.direct("discord").ask("hello");
  expect(proxy.sentTo(world.model.url)).toContain("hello");
  expect(exempt.map(proxy.sentTo)).toEqual(["", ""]);
});

test.each(["doctor", "chat"])("%s uses the proxy too", async (command) => {
  const proxy = await startProxy();
  const world = await openWorld();
  await runCommand([command], { dir: world.dir, env: { HTTP_PROXY: proxy.address }, input: "hi" });
  expect(proxy.sentTo(world.model.url)).toMatch(/^(GET|POST) \/v1\//);
});

test("a proxy that cannot be used is logged without its password", async () => {
  const world = await openWorld();
  await world.start({ env: { HTTPS_PROXY: `socks5://${LOGIN}@127.0.0.1:1` } });
  await world.logged(({ msg }) => msg.includes("SOCKS is not supported"));
  expect(JSON.stringify(world.logs)).not.toContain("proxy-password");
});

test.each([
  ["*", true],
  ["chat.example", true],
  ["other, .Chat.example:443", true],
  ["*.chat.example", true],
  ["chat.example:80", false],
  ["hat.example", false],
  ["", false],
])("NO_PROXY=%s exempts gateway.chat.example:443: %s", (noProxy, expected) => {
  expect(isExempt(noProxy, "gateway.chat.example", 443)).toBe(expected);
});
