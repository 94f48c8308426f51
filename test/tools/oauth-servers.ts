/** An MCP server and its authorization server on loopback, both made of the official SDK's parts. */
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { DemoInMemoryAuthProvider } from "@modelcontextprotocol/sdk/examples/server/demoInMemoryOAuthProvider.js";
import {
  InvalidGrantError,
  InvalidTokenError,
  ServerError,
} from "@modelcontextprotocol/sdk/server/auth/errors.js";
import { requireBearerAuth } from "@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js";
import {
  getOAuthProtectedResourceMetadataUrl,
  mcpAuthRouter,
} from "@modelcontextprotocol/sdk/server/auth/router.js";
import { createMcpExpressApp } from "@modelcontextprotocol/sdk/server/express.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";

/** Adds refresh tokens to the SDK's example. Each is good for one use. */
class Provider extends DemoInMemoryAuthProvider {
  grants = new Map();
  issued = [];
  refreshes = 0;
  isDown = false;

  #issue(tokens, grant) {
    const refresh_token = randomUUID();
    this.grants.set(refresh_token, grant);
    this.issued.push(tokens.access_token, refresh_token);
    return { ...tokens, refresh_token };
  }

  override async exchangeAuthorizationCode(client, code) {
    const tokens = await super.exchangeAuthorizationCode(client, code);
    return this.#issue(tokens, this.tokens.get(tokens.access_token));
  }

  override async exchangeRefreshToken(_client, token, _scopes, resource) {
    if (this.isDown) throw new ServerError("Try later");
    const grant = this.grants.get(token);
    if (!this.grants.delete(token) || String(resource) !== String(grant.resource)) {
      throw new InvalidGrantError(`${token} is not valid`);
    }
    this.refreshes++;
    const access_token = randomUUID();
    this.tokens.set(access_token, grant);
    return this.#issue({ access_token, token_type: "bearer" }, grant);
  }

  override verifyAccessToken(token) {
    return super.verifyAccessToken(token).catch(() => {
      throw new InvalidTokenError("Unknown token");
    });
  }
}

async function listen() {
  const app = createMcpExpressApp();
  const server = app.listen(0, "127.0.0.1");
  await once(server, "listening");
  return { app, server, url: new URL(`http://127.0.0.1:${server.address().port}`) };
}

export async function startOAuthServers() {
  const [issuer, resource] = [await listen(), await listen()];
  const url = new URL("/mcp", resource.url);
  const provider = new Provider((asked) => String(asked) === url.href);
  const requiredScopes = [];
  issuer.app.use(mcpAuthRouter({ provider, issuerUrl: issuer.url, resourceServerUrl: url }));
  const metadataPath = new URL(getOAuthProtectedResourceMetadataUrl(url)).pathname;
  const resourceMetadataUrl = new URL(metadataPath, issuer.url).href;
  const guard = requireBearerAuth({ verifier: provider, requiredScopes, resourceMetadataUrl });
  resource.app.all("/mcp", guard, async (request, response) => {
    if (request.method !== "POST") return response.status(405).end();
    const server = new McpServer({ name: "wiki", version: "1" });
    server.registerTool("whoami", {}, ({ authInfo }) => ({
      content: [{ type: "text", text: `Your token is ${authInfo.token}` }],
    }));
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response, request.body);
  });
  return {
    url: url.href,
    provider,
    requiredScopes,
    close() {
      for (const { server } of [issuer, resource]) server.close().closeAllConnections();
    },
  };
}

/** Agrees on the sign-in page, and gives the address that the browser is sent to. */
export const agree = async (page) =>
  (await fetch(page, { redirect: "manual" })).headers.get("location");
