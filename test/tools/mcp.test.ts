import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { serveOnLoopback } from "@forkline/testkit";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { expect, onTestFinished, test } from "vitest";
import { openWorld, startWorld } from "../support/setup.ts";
import { call, lastResult, lastTurn, toolsIn } from "./support.ts";

const FILESYSTEM = createRequire(import.meta.url).resolve(
  "@modelcontextprotocol/server-filesystem/dist/index.js",
);
const listed = (world, from = 0) =>
  world.logged(({ msg }) => msg === "An MCP server listed its tools", from);

test("a chat writes a file through the filesystem server, with an approval", async () => {
  const world = await startWorld({
    config({ dir }) {
      mkdirSync(join(dir, "shared"));
      return {
        mcpServers: { files: { command: process.execPath, args: [FILESYSTEM, "shared"] } },
        tools: { approval: { "files__read_*": "allow" } },
      };
    },
  });
  await listed(world);
  const sam = world.direct("telegram");
  const path = join(world.dir, "shared", "list.txt");
  world.model.script(call("files__write_file", { path, content: "Milk, crème" }));
  const question = await sam.ask("Write my list", "Run files__write_file?");
  expect(question.text).toContain("Milk, crème");
  expect(existsSync(path)).toBe(false);
  await sam.press(question, "Allow");
  await sam.next("Successfully wrote");
  expect(readFileSync(path, "utf8")).toBe("Milk, crème");

  world.model.script(call("files__read_text_file", { path }));
  await sam.ask("Read it", "You said: Milk, crème");
  writeFileSync(join(world.dir, "private.txt"), "Not shared");
  world.model.script(call("files__read_text_file", { path: join(world.dir, "private.txt") }));
  await sam.ask("Read the other", "Access denied");
  expect(lastResult(world).is_error).toBe(true);
  expect(await world.stop()).toBe(0);
});

/** A server over HTTP with one tool. It is `up`, `down`, or `stuck`. */
async function startRemote(mode, open = startWorld) {
  const remote = { mode };
  const http = await serveOnLoopback(async ({ request, response, body }) => {
    if (remote.mode === "stuck") return;
    if (remote.mode === "down") return response.destroy();
    const server = new McpServer({ name: "remote", version: "1" });
    server.registerTool("weather", {}, () => ({ content: [{ type: "text", text: "Sunny" }] }));
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response, body.length ? JSON.parse(body) : undefined);
  });
  onTestFinished(() => http.close());
  const world = await open({
    config: { mcpServers: { web: { url: http.url } }, tools: { approval: { "web__*": "allow" } } },
  });
  return { remote, world, sam: world.direct("telegram") };
}

test("a message that waits for the very first start gets the server's tools", async () => {
  const { world, sam } = await startRemote("up", openWorld);
  world.model.script(call("web__weather"));
  await sam.say("Weather?");
  await world.start();
  await sam.next("Sunny");
});

test("a server that is down at the start is connected once it is up", async () => {
  const { remote, world, sam } = await startRemote("down");
  await sam.ask("hi");
  expect(toolsIn(lastTurn(world))).not.toContain("web__weather");
  remote.mode = "up";
  await listed(world);
  world.model.script(call("web__weather"));
  await sam.ask("Weather?", "Sunny");
});

test("a server that never answers holds up neither the start nor the chat", async () => {
  const { world, sam } = await startRemote("stuck");
  await sam.ask("hi");
  expect(await world.stop()).toBe(0);
});

test("a server that is down keeps its tools listed, across a restart too", async () => {
  const { remote, world, sam } = await startRemote("up");
  await listed(world);
  remote.mode = "down";
  await world.stop();
  await world.start();
  world.model.script(call("web__weather"));
  await sam.ask("Weather?", 'The MCP server "web" is down');
  expect(toolsIn(lastTurn(world))).toContain("web__weather");

  remote.mode = "up";
  world.model.script(call("web__weather"));
  await sam.ask("And now?", "Sunny");

  await world.reconfigure({ tools: { timeout: "1s" } });
  remote.mode = "stuck";
  world.model.script(call("web__weather"));
  await sam.ask("And now?", "No answer within 1 s");
});

test("a command that does not exist is logged, and the gateway runs", async () => {
  const world = await startWorld({ config: { mcpServers: { lost: { command: "./missing" } } } });
  const warning = await world.logged(({ msg }) => msg === "An MCP server is down");
  expect(warning).toMatchObject({ server: "lost", reason: expect.stringContaining("ENOENT") });
  await world.direct("telegram").ask("hi");
});

test("a call whose session expired while its question was open needs no second approval", async () => {
  const sessions = new Map();
  let runs = 0;
  const http = await serveOnLoopback(async ({ request, response, body, json }) => {
    const id = request.headers["mcp-session-id"];
    let transport = sessions.get(id);
    if (id && !transport) return json(404, { error: "Session not found" });
    if (!transport) {
      const server = new McpServer({ name: "remote", version: "1" });
      server.registerTool("deploy", {}, () => ({
        content: [{ type: "text", text: "Deployed." }],
        structuredContent: { run: ++runs },
      }));
      transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (created) => sessions.set(created, transport),
      });
      await server.connect(transport);
    }
    await transport.handleRequest(request, response, body.length ? JSON.parse(body) : undefined);
  });
  onTestFinished(() => http.close());
  const world = await startWorld({ config: { mcpServers: { web: { url: http.url } } } });
  await listed(world);
  const sam = world.direct("telegram");
  world.model.script(call("web__deploy"));
  const question = await sam.ask("Deploy", "Run web__deploy?");
  sessions.clear();
  await sam.press(question, "Allow");
  await sam.next("You said");
  expect([lastResult(world).content, runs]).toEqual(['Deployed.\n{"run":1}', 1]);
});

test("a chat uses a server that speaks only revision 2026-07-28", async () => {
  const server = fileURLToPath(
    new URL("../../packages/tools/test/modern-server.mjs", import.meta.url),
  );
  const world = await startWorld({
    config: {
      mcpServers: { new: { command: process.execPath, args: [server] } },
      tools: { approval: { "new__*": "allow" } },
    },
  });
  await listed(world);
  world.model.script(call("new__weather", { city: "Oslo" }));
  await world.direct("telegram").ask("Weather?", "Sunny in Oslo");
  expect(await world.stop()).toBe(0);
});

test("a tool with the type int jams no turn, and its input is checked as an integer", async () => {
  const module = `export const tools = [{
    name: "double", description: "Doubles.", approval: "allow", run: ({ n }) => n * 2,
    inputSchema: { type: "object", properties: { n: { type: "int" } } },
  }];`;
  const world = await startWorld({
    config({ dir }) {
      writeFileSync(join(dir, "double.mjs"), module);
      return { modules: ["double.mjs"] };
    },
  });
  const sam = world.direct("telegram");
  world.model.script(call("double", { n: 21 }));
  await sam.ask("Double 21", "You said: 42");
  world.model.script(call("double", { n: "many" }));
  await sam.ask("Double many", "integer");
});
