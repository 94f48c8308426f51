/** What passes between the model and a tool stays as it is, but for the config's own secrets. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { serveOnLoopback } from "@forkline/testkit";
import { expect, onTestFinished, test } from "vitest";
import { openWorld, startWorld } from "../support/setup.ts";
import { call, lastResult, lastTurn, withModule } from "./support.ts";

test("a question and a result show what only looks like a password or a secret's value", async () => {
  const idle = {
    command: process.execPath,
    args: ["-e", ""],
    env: { USE_AUTH: "false", DATABASE: "postgres://app:hunter2-secret@db/app" },
  };
  const world = await startWorld({ config: withModule({ mcpServers: { idle } }) });
  const sam = world.direct("telegram");
  const label = "false https://x;touch-hidden;@example.org";
  world.model.script(call("stamp", { label: `${label} hunter2-secret` }), "Done");
  await sam.press(await sam.ask("Do it", `"${label} [redacted]"`), "Allow");
  await sam.next("Done");
  expect(lastResult(world).content).toBe(`Stamped ${label} [redacted]`);
});

test("a key in an MCP server's address stays out of the log", async () => {
  const server = await serveOnLoopback(({ url, json }) =>
    json(404, { missing: url.pathname + url.search }),
  );
  onTestFinished(() => server.close());
  const url = `${server.url}/s/path-key-123/mcp?k=query-key-456`;
  const world = await startWorld({ config: { mcpServers: { hosted: { url } } } });
  await world.logged((entry) => JSON.stringify(entry).includes("missing"));
  expect(JSON.stringify(world.logs)).not.toMatch(/path-key|query-key/);
});

test("a schema with odd keys and patterns is accepted, and its tool runs", async () => {
  const properties = { $filter: { type: "string" }, month: { pattern: "^\\d{4}\\-\\d{2}$" } };
  const schema = JSON.stringify({ type: "object", properties, required: ["$filter"] });
  const world = await openWorld({ config: { modules: ["./odd.mjs"] } });
  const tool = `{ name: "odd", description: "Odd", approval: "allow", inputSchema: ${schema}, run: (input) => input.$filter }`;
  writeFileSync(join(world.dir, "odd.mjs"), `export const tools = [${tool}];`);
  await world.start();
  world.model.script(call("odd", { $filter: "unread", month: "2027-01" }));
  await world.direct("telegram").ask("Do it", "You said: unread");
  const { input_schema: sent } = lastTurn(world).body.tools.find(({ name }) => name === "odd");
  expect(sent.patternProperties).toEqual({ "^\\$filter$": { type: "string" } });
});

test.each([
  [call("repeat", { text: "found" }), true],
  [call("rename_conversation", { title: "Trip" }), false],
])("silence after words and %j is reported: %s", async (message, isReported) => {
  const world = await startWorld({ config: withModule() });
  const sam = world.direct("telegram");
  // After a tool, a model that ends with no words is asked once more.
  world.model.script({ text: "One moment.", ...message }, { text: "" }, { text: "" });
  await sam.ask("Do it", "One moment.");
  const texts = (await sam.settle()).map(({ text }) => text).join();
  expect(texts.includes("empty answer")).toBe(isReported);
});

test("an approval rule that fits no tool stops the start, with the nearest name", async () => {
  const world = await openWorld({
    config: withModule({ tools: { approval: { "re*": "ask", search_history: "ask" } } }),
  });
  expect((await world.cli("check")).status).toBe(0);
  world.configure({ tools: { approval: { stmap: "deny" } } });
  const { status, stderr } = await world.cli("start");
  expect(status).toBe(78);
  expect(stderr).toContain('tools.approval names the unknown tool "stmap". Did you mean "stamp"?');
});
