import { randomUUID } from "node:crypto";
import { serveOnLoopback } from "@forkline/testkit";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, onTestFinished, test } from "vitest";
import { namesIn, run, toolboxFixture } from "./fixture.ts";

const AUTHORIZATION = "Bearer a-long-token";

/** Lists one tool to a page. Each tool answers with its name, but `hang` never answers. */
async function remote(names, authorization = AUTHORIZATION) {
  const fixture = toolboxFixture();
  const sessions = new Map();
  const state = {
    names,
    sessions,
    mode: "up",
    hanging: 0,
    listening: false,
    runs: 0,
    expiry: [404, "no such session"],
  };

  async function newSession() {
    const info = { name: "remote", version: "1" };
    const server = new Server(info, { capabilities: { tools: { listChanged: true } } });
    server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
      const page = Number(params?.cursor ?? 0);
      const tools = [{ name: state.names[page], inputSchema: { type: "object" } }];
      return { tools, nextCursor: page + 1 < state.names.length ? String(page + 1) : undefined };
    });
    server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
      state.runs++;
      if (params.name !== "hang") return { content: [], structuredContent: { ran: params.name } };
      state.hanging++;
      fixture.watch.changed();
      return new Promise(() => {});
    });
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => sessions.set(id, transport),
      onsessionclosed: (id) => sessions.delete(id),
    });
    await server.connect(transport);
    state.announce = () => server.sendToolListChanged();
    return transport;
  }

  const http = await serveOnLoopback(async ({ request, response, body, json }) => {
    const { authorization: given, "mcp-session-id": id } = request.headers;
    if (state.mode === "stuck") return;
    if (state.mode === "down") return response.destroy();
    if (given !== AUTHORIZATION) return json(401, { error: `${given} is wrong` });
    const transport = id ? sessions.get(id) : await newSession();
    if (!transport) return json(state.expiry[0], { error: state.expiry[1] });
    if (state.mode === "forgetful" && body.includes("tools/call"))
      return json(404, { error: "no such session" });
    void transport.handleRequest(request, response, body.length ? JSON.parse(body) : undefined);
    if (request.method !== "GET") return;
    setImmediate(() => {
      state.listening = true;
      fixture.watch.changed();
    });
  });
  onTestFinished(() => http.close());
  const config = { url: `${http.url}/mcp`, headers: { authorization } };
  const toolbox = await fixture.open({ mcpServers: { web: config } });
  await toolbox.settled;
  const logged = (level) => fixture.lines.filter((line) => line.level === level);
  return { state, http, toolbox, logged, until: (check) => fixture.watch.until(check) };
}

test("every page of tools is listed, in a stable order, under names that the API takes", async () => {
  const names = ["z", "get.item", "get_item", "a/b", `${"x".repeat(70)}1`, `${"x".repeat(70)}2`];
  const { toolbox, state } = await remote(names);
  const listed = namesIn(toolbox);
  expect(listed).toEqual([...new Set(listed)].sort());
  expect(listed).toEqual(expect.arrayContaining(["web__a_b", "web__get_item", "web__z"]));
  for (const name of listed) expect(name).toMatch(/^web__[\w-]{1,59}$/);
  const results = await Promise.all(listed.map((name) => run(toolbox, name)));
  expect(results.map((result) => JSON.parse(result).ran).sort()).toEqual(names.toSorted());
  await toolbox.close();
  expect(state.sessions.size).toBe(0);
});

test("a changed tool list is followed", async () => {
  const { toolbox, state, until, logged } = await remote(["old"]);
  await until(() => state.listening);
  state.names = ["new"];
  await state.announce();
  await until(() => logged("info").length === 2);
  expect(namesIn(toolbox)).toEqual(["web__new"]);
});

test("a server that goes away fails its open call, and is reconnected when it is back", async () => {
  const { toolbox, state, http, until, logged } = await remote(["hang", "work"]);
  const open = run(toolbox, "web__hang");
  await until(() => state.hanging);
  state.mode = "down";
  state.sessions.clear();
  http.server.closeAllConnections();
  await expect(open).rejects.toThrow();
  await expect(run(toolbox, "web__work")).rejects.toThrow('The MCP server "web" is down');

  state.mode = "up";
  await until(() => logged("info").length === 2);
  expect(await run(toolbox, "web__work")).toBe('{"ran":"work"}');
});

test.each([
  [404, "Not found"],
  [400, "Bad Request: No valid session ID provided"],
  [400, "Bad Request: Server not initialized"],
])(
  "after a session expires with %i %s, calls run once each in one new session",
  async (...expiry) => {
    const { toolbox, state, until, logged } = await remote(["work"]);
    await until(() => state.listening);
    state.expiry = expiry;
    for (const total of [3, 6]) {
      state.sessions.clear();
      const results = await Promise.all([1, 2, 3].map(() => run(toolbox, "web__work")));
      expect(results).toEqual(Array(3).fill('{"ran":"work"}'));
      expect([state.runs, state.sessions.size]).toEqual([total, 1]);
    }
    expect(logged("warn")).toEqual([]);
  },
);

test("a call is repeated only once, and not after an error that it may have outlived", async () => {
  const { toolbox, state, logged } = await remote(["work"]);
  state.mode = "forgetful";
  await expect(run(toolbox, "web__work")).rejects.toThrow("no such session");
  expect(logged("info")).toHaveLength(2);

  state.mode = "up";
  await run(toolbox, "web__work");
  state.expiry = [502, "session lost behind the proxy"];
  state.sessions.clear();
  await expect(run(toolbox, "web__work")).rejects.toThrow("behind the proxy");
  expect(state.runs).toBe(1);
});

test("a slow call ends with its signal, and costs the session only if the server is stuck", async () => {
  const { toolbox, state, until, logged } = await remote(["hang", "work"]);
  const giveUp = async (mode) => {
    const stop = new AbortController();
    state.hanging = 0;
    const call = run(toolbox, "web__hang", {}, stop.signal);
    await until(() => state.hanging);
    state.mode = mode;
    stop.abort(new Error("took too long"));
    await expect(call).rejects.toThrow("took too long");
  };
  await giveUp("up");
  await run(toolbox, "web__work");
  expect(state.sessions.size).toBe(1);
  expect(logged("warn")).toEqual([]);

  await giveUp("stuck");
  await until(() => logged("warn").length > 0);
  state.mode = "up";
  expect(await run(toolbox, "web__work")).toBe('{"ran":"work"}');
});

test("a refused token is reported without the token", async () => {
  const { logged } = await remote(["work"], "Bearer the-wrong-token");
  expect(logged("warn")[0].reason).toContain("[redacted] is wrong");
  expect(JSON.stringify([logged("warn"), logged("debug")])).not.toContain("the-wrong-token");
});
