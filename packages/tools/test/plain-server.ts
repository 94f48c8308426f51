import { serveOnLoopback } from "@forkline/testkit";
import { onTestFinished } from "vitest";
import { toolboxFixture } from "./fixture.ts";

/**
 * An MCP server without an SDK, which can send what an SDK would not let through. A call returns
 * its own arguments as the result. The toolbox knows the server as `web`.
 */
export async function plainServer(tools, instructions) {
  const http = await serveOnLoopback(({ request, response, body, json }) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method, params } = JSON.parse(body);
    if (id === undefined) return response.writeHead(202).end();
    const results = {
      initialize: {
        protocolVersion: "2025-06-18",
        capabilities: { tools: {} },
        serverInfo: { name: "plain", version: "1" },
        instructions,
      },
      "tools/list": { tools },
      "tools/call": params?.arguments,
    };
    json(200, { jsonrpc: "2.0", id, result: results[method] ?? {} });
  });
  onTestFinished(() => http.close());
  const fixture = toolboxFixture();
  const options = { mcpServers: { web: { url: http.url } } };
  const toolbox = await fixture.open(options);
  await toolbox.settled;
  return { ...fixture, http, options, toolbox };
}
