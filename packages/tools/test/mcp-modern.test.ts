/** Servers that speak only revision 2026-07-28, which has no `initialize`, sessions or `ping`. */
import { fileURLToPath } from "node:url";
import { serveOnLoopback } from "@forkline/testkit";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test } from "vitest";
import { namesIn, run, toolboxFixture } from "./fixture.ts";
import { modernServer } from "./modern-server.mjs";

async function overHttp() {
  const fixture = toolboxFixture();
  const state = { names: ["weather"], methods: [] };
  const handler = createMcpHandler(() => modernServer(state.names), { legacy: "reject" });
  const http = await serveOnLoopback(
    async ({ request: { method, headers }, response, url, body }) => {
      state.methods.push(headers["mcp-method"]);
      fixture.watch.changed();
      const answer = await handler.fetch(
        new Request(url, { method, headers, body: body.length ? body : undefined }),
      );
      response.writeHead(answer.status, Object.fromEntries(answer.headers));
      for await (const chunk of answer.body ?? []) response.write(chunk);
      response.end();
    },
  );
  onTestFinished(() => Promise.all([handler.close(), http.close()]));
  const toolbox = await fixture.open({ mcpServers: { new: { url: http.url } } });
  await toolbox.settled;
  return { ...fixture, state, handler, http, toolbox };
}

async function overStdio() {
  const fixture = toolboxFixture();
  const args = [fileURLToPath(new URL("modern-server.mjs", import.meta.url))];
  const toolbox = await fixture.open({ mcpServers: { new: { command: process.execPath, args } } });
  await toolbox.settled;
  return { ...fixture, toolbox };
}

test.each([
  ["HTTP", overHttp],
  ["stdio", overStdio],
])("tools, calls and instructions work over %s", async (_, connect) => {
  const { toolbox, lines } = await connect();
  expect(lines.filter(({ level }) => level === "warn")).toEqual([]);
  expect(await run(toolbox, "new__weather", { city: "Oslo" })).toBe("Sunny in Oslo");
  expect(toolbox.instructions(namesIn(toolbox))).toEqual([expect.stringContaining("Name a city.")]);
});

test("a changed tool list is followed, also after the subscription was cut", async () => {
  const { toolbox, state, handler, http, watch } = await overHttp();
  state.names = ["rain"];
  handler.notify.toolsChanged();
  await watch.until(() => namesIn(toolbox).includes("new__rain"));

  state.names = ["snow"];
  http.server.closeAllConnections();
  await watch.until(() => namesIn(toolbox).includes("new__snow"));
  expect(namesIn(toolbox)).toEqual(["new__snow"]);
});

test("a call that is given up on does not cost the connection", async () => {
  const { toolbox, state, watch, lines } = await overHttp();
  const stop = new AbortController();
  const call = run(toolbox, "new__weather", {}, stop.signal);
  await watch.until(() => state.methods.includes("tools/call"));
  stop.abort(new Error("took too long"));
  await expect(call).rejects.toThrow("took too long");
  await watch.until(() => state.methods.at(-1) === "server/discover");
  expect(await run(toolbox, "new__weather", { city: "Oslo" })).toBe("Sunny in Oslo");
  expect(lines.filter(({ level }) => level !== "debug")).toHaveLength(1);
});

test("a call fails when the server goes away under it", async () => {
  const { toolbox, state, watch, http } = await overHttp();
  const call = run(toolbox, "new__weather").catch((error) => error);
  await watch.until(() => state.methods.includes("tools/call"));
  await http.close();
  expect(await call).toBeInstanceOf(Error);
});
