import { once } from "node:events";
import { createServer } from "node:net";
import { serveOnLoopback } from "@forkline/testkit";
import { expect, onTestFinished, test } from "vitest";
import { lightFetch, networkFailure } from "../src/index.ts";

async function serve(handle) {
  const server = await serveOnLoopback(handle);
  onTestFinished(server.close);
  return server;
}

const echo = ({ request, body, json }) =>
  json(201, { line: `${request.method} ${request.url}`, text: `${body}`, ...request.headers });

const POST = { method: "POST", headers: { authorization: "Bearer key" }, body: "héllo 👋" };

test("a request arrives as it was written, and its answer can be read", async () => {
  const response = await lightFetch(`${(await serve(echo)).url}/a%20b?c=d`, POST);
  expect([response.ok, response.status]).toEqual([true, 201]);
  expect(response.headers.get("content-type")).toBe("application/json");
  expect(await response.json()).toMatchObject({
    line: "POST /a%20b?c=d",
    text: "héllo 👋",
    authorization: "Bearer key",
    "user-agent": "node",
    "accept-encoding": "identity",
  });
});

test("a redirect is followed with the body, and the key stays with its own server", async () => {
  const other = await serve(echo);
  const { url } = await serve((exchange) => {
    const location = { "/near": "/here", "/far": other.url }[exchange.url.pathname];
    return location ? exchange.json(308, {}, { location }) : echo(exchange);
  });
  const near = await (await lightFetch(`${url}/near`, POST)).json();
  const far = await (await lightFetch(`${url}/far`, POST)).json();
  expect(near).toMatchObject({ line: "POST /here", text: POST.body, authorization: "Bearer key" });
  expect(far).toMatchObject({ line: "POST /", text: POST.body });
  expect(far).not.toHaveProperty("authorization");
});

test("a loop of redirects ends as a failed response", async () => {
  const { url } = await serve(({ json }) => json(307, {}, { location: "/" }));
  expect(await lightFetch(url)).toMatchObject({ ok: false, status: 307 });
});

test("a body that breaks off fails its reader, even one that comes late", async () => {
  const server = await serve(({ response }) => response.writeHead(200).write("half"));
  const response = await lightFetch(server.url);
  const closed = new Promise((resolve) => response.body.once("close", resolve));
  await server.close();
  await closed;
  await expect(response.text()).rejects.toThrow();
});

test("a signal ends a request that waits", async () => {
  const stop = new AbortController();
  const { url } = await serve(() => stop.abort());
  await expect(lightFetch(url, { signal: stop.signal })).rejects.toThrow(/abort/i);
});

test("a refused connection counts as not sent", async () => {
  const server = await serve(echo);
  await server.close();
  expect(await lightFetch(server.url).catch(networkFailure)).toMatchObject({ kind: "not-sent" });
});

test.each([301, 302, 303])(
  "a redirect with %d is followed by a GET, as fetch does",
  async (status) => {
    const { url } = await serve((exchange) =>
      exchange.url.pathname === "/"
        ? exchange.json(status, {}, { location: "/here" })
        : echo(exchange),
    );
    expect(await (await lightFetch(url, POST)).json()).toMatchObject({
      line: "GET /here",
      text: "",
    });
  },
);

test("a header in UTF-8, or one that comes twice, reads as it does with fetch", async () => {
  const headers = { "x-note": Buffer.from("Москва").toString("latin1"), "x-via": ["a", "b"] };
  const { url } = await serve(({ response }) =>
    response.writeHead(200, headers).end(Buffer.from("hi")),
  );
  const [light, whole] = [await lightFetch(url), await fetch(url)];
  for (const name of Object.keys(headers))
    expect(light.headers.get(name)).toBe(whole.headers.get(name));
  expect(await light.text()).toBe("hi");
});

test("a signal ends a request whose connection is not made yet", async () => {
  const stop = new AbortController();
  const silent = createServer((socket) => {
    onTestFinished(() => void socket.destroy());
    stop.abort(new Error("Stopped."));
  });
  onTestFinished(() => void silent.close());
  await once(silent.listen(0, "127.0.0.1"), "listening");
  const url = `https://127.0.0.1:${silent.address().port}`;
  await expect(lightFetch(url, { signal: stop.signal })).rejects.toThrow("Stopped.");
});
