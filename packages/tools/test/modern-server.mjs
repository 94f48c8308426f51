// A server for the tests of revision 2026-07-28. Run as a program, it serves stdio.
import { fileURLToPath } from "node:url";
import { fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

/** Over HTTP the server refuses a call whose `city` is not repeated in a header. */
const INPUT = { type: "object", properties: { city: { type: "string", "x-mcp-header": "City" } } };

export function modernServer(names = ["weather"]) {
  const server = new McpServer({ name: "modern", version: "1" }, { instructions: "Name a city." });
  for (const name of names) {
    server.registerTool(name, { inputSchema: fromJsonSchema(INPUT) }, ({ city }) =>
      city ? { content: [{ type: "text", text: `Sunny in ${city}` }] } : new Promise(() => {}),
    );
  }
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  serveStdio(() => modernServer(), { legacy: "reject" });
}
