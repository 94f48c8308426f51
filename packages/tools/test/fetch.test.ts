/** Every address here is a server that the test has started on loopback. */
import { connect } from "node:net";
import { gzipSync } from "node:zlib";
import { serveOnLoopback } from "@forkline/testkit";
import { expect, onTestFinished, test } from "vitest";
import { fetchPage } from "../src/web/fetch.ts";

async function startSite(handle = ({ response }) => response.end("Hello")) {
  const seen = [];
  const site = await serveOnLoopback((exchange) => {
    seen.push(exchange.request.headers.host);
    return handle(exchange);
  });
  onTestFinished(site.close);
  const { host, port } = new URL(site.url);
  return { ...site, host, port, seen };
}

const get = (url, allowHosts = ["127.0.0.1"], options = {}) =>
  fetchPage(url, { allowHosts, signal: new AbortController().signal, ...options });

const redirectTo =
  (location) =>
  ({ response }) =>
    response.writeHead(302, { location }).end();

test("loopback is refused by number and by name, unless it is listed", async () => {
  const site = await startSite();
  for (const host of ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"]) {
    await expect(get(`http://${host}:${site.port}/`, [])).rejects.toThrow("allowHosts");
  }
  expect(site.seen).toEqual([]);
  for (const listed of ["127.0.0.1", "127.0.0.0/8"]) {
    expect(String((await get(`http://localhost:${site.port}/`, [listed])).bytes)).toBe("Hello");
  }
});

test("each redirect is checked", async () => {
  const inner = await startSite();
  const outer = await startSite(redirectTo(`${inner.url}/caf\xC3\xA9`));
  await expect(get(outer.url, [outer.host])).rejects.toThrow("allowHosts");
  expect(inner.seen).toEqual([]);
  expect((await get(outer.url, [outer.host, inner.host])).url).toBe(`${inner.url}/caf%C3%A9`);
});

test.each([
  ["a loop of redirects", redirectTo("/"), "redirects more than 10 times"],
  ["a redirect out of the web", redirectTo("data:text/plain,hi"), "not a plain web address"],
  ["a missing page", ({ json }) => json(404, {}), "HTTP 404"],
  ["a broken connection", ({ response }) => response.destroy(), "could not be loaded: other side"],
])("%s is a short error", async (_, handle, message) => {
  await expect(get((await startSite(handle)).url)).rejects.toThrow(message);
});

test("a page that never ends meets the time limit", async () => {
  const site = await startSite(({ response }) => response.write("<p>"));
  const fetched = get(site.url, undefined, { timeLimitMs: 100 });
  await expect(fetched).rejects.toThrow("did not load within 0.1 seconds");
});

test("an endless body and a compressed one are cut at the size limit", async () => {
  const megabyte = Buffer.alloc(2 ** 20, "a");
  const endless = await startSite(({ response }) => {
    response.on("drain", () => response.write(megabyte)).write(megabyte);
  });
  const packed = await startSite(({ response }) =>
    response
      .writeHead(200, { "content-encoding": "gzip" })
      .end(Buffer.concat(Array(500).fill(gzipSync(megabyte)))),
  );
  for (const { url } of [endless, packed]) {
    const { bytes, isCut } = await get(url);
    expect([bytes.length, isCut]).toEqual([10 * 2 ** 20, true]);
  }
});

test("a proxy is asked for the checked address, and for a name only if that is listed", async () => {
  const site = await startSite();
  const proxy = await startSite();
  const asked = [];
  proxy.server.on("connect", (request, client) => {
    asked.push(request.url);
    const target = connect(Number(site.port), "127.0.0.1").on("error", () => {});
    client.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    client.pipe(target).pipe(client);
  });
  const named = `localhost:${site.port}`;
  const through = (allowHosts) =>
    get(`http://${named}/`, allowHosts, { proxyFor: () => proxy.url });
  await expect(through([])).rejects.toThrow("allowHosts");
  await through(["127.0.0.1"]);
  await through(["localhost"]);
  expect(asked).toEqual([site.host, named]);
  expect(site.seen).toEqual([named, named]);
});
