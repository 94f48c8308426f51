import { suggest } from "@forkline/core";
import {
  type HttpServerConfig,
  type LoadedConfig,
  maySignIn,
  SavedSignIn,
} from "@forkline/gateway";
import type { Command } from "commander";
import { configOf, print, withStore } from "../context.ts";
import { withWritableStore } from "../database.ts";
import { Refusal } from "../failure.ts";

function serverNamed({ mcpServers }: LoadedConfig, name: string): HttpServerConfig {
  const server = Object.hasOwn(mcpServers, name) ? mcpServers[name] : undefined;
  if (server && "url" in server) return server;
  throw new Refusal(
    server
      ? `The MCP server ${name} runs a command, and only one with a url has a sign-in. Give it its key under env.`
      : `${name} is not a name under mcpServers. ${suggest(name, Object.keys(mcpServers))}`,
  );
}

async function login(name: string, _options: unknown, command: Command): Promise<void> {
  const config = await configOf(command);
  const server = serverNamed(config, name);
  if (!maySignIn(server)) {
    throw new Refusal(
      `Remove the Authorization header of mcpServers.${name} first, since it would be sent in place of a sign-in.`,
    );
  }
  const { signInTo } = await import("./mcp/sign-in.ts");
  await withWritableStore(config, async (store) =>
    new SavedSignIn(store, name, server.url).write(await signInTo(config, name, server)),
  );
  print(command, {}, [`Signed in to ${name}. A running gateway connects to it by itself.`]);
}

async function logout(name: string, _options: unknown, command: Command): Promise<void> {
  const config = await configOf(command);
  const { url } = serverNamed(config, name);
  const hadOne = await withStore(config, (store) => new SavedSignIn(store, name, url).remove());
  print(command, {}, [hadOne ? `Signed out of ${name}.` : `There was no sign-in to ${name}.`]);
}

export function addMcp(program: Command): void {
  const mcp = program.command("mcp").description("sign in to MCP servers that use OAuth");
  mcp
    .command("login <server>")
    .description("sign in, with a browser on this machine or any other")
    .action(login);
  mcp.command("logout <server>").description("forget the server's tokens").action(logout);
}
