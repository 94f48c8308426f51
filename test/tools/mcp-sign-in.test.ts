import { once } from "node:events";
import { statSync } from "node:fs";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { databaseFile } from "@forkline/gateway";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { launch } from "../support/command.ts";
import type { World } from "../support/world.ts";
import { agree, startOAuthServers } from "./oauth-servers.ts";
import { call, directFromNow, lastResult, shareWorld } from "./support.ts";

const servers = await startOAuthServers();
const { provider } = servers;
afterAll(servers.close);

let world: World;
const config = {
  mcpServers: { wiki: { url: servers.url } },
  tools: { approval: { "wiki__*": "allow" } },
  log: { level: "debug" },
};
shareWorld({ config }, (shared) => (world = shared));

/** Runs `mcp login`. `browser` gets the sign-in page, and the command's standard input. */
async function login(browser) {
  const child = launch(["mcp", "login", "wiki"], { dir: world.dir });
  onTestFinished(() => void child.kill());
  createInterface(child.stdout).on("line", (line) => {
    if (line.startsWith("http")) void browser(line, child.stdin);
  });
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  return { status, stderr };
}

async function whoami() {
  world.model.script(call("wiki__whoami"), "Done");
  await directFromNow(world, "telegram").ask("Who am I?", "Done");
  return lastResult(world).content;
}

const doctorSays = async () =>
  JSON.parse((await world.cli("doctor", "--json")).stdout).findings.find(({ message }) =>
    message.includes("MCP server wiki"),
  );

test("the log and doctor ask for a sign-in, and a running gateway takes it up", async () => {
  const entry = await world.logged(({ msg }) => msg === "An MCP server needs a sign-in");
  expect(entry).toMatchObject({ level: "warn", fix: "forkline mcp login wiki" });
  expect(await doctorSays()).toMatchObject({
    status: "problem",
    fix: expect.stringContaining("forkline mcp login wiki"),
  });
  const done = await login(async (page, stdin) => {
    stdin.end();
    const back = await agree(page);
    expect((await fetch(back.replace("state=", "state=x"))).status).toBe(400);
    await fetch(back);
  });
  expect(done).toEqual({ status: 0, stderr: "" });
  await world.logged(({ msg }) => msg === "An MCP server listed its tools");
  expect(await whoami()).toBe("Your token is [redacted]");
  expect(statSync(databaseFile(world.dataDir)).mode & 0o077).toBe(0);
});

test("calls that meet an expired token renew it once, and an outage loses no sign-in", async () => {
  provider.tokens.clear();
  world.model.respondWith(({ lastText }) =>
    lastText === "Both" ? call("wiki__whoami") : undefined,
  );
  const chats = [1, 2].map((user) => directFromNow(world, "telegram", user));
  await Promise.all(chats.map((chat) => chat.ask("Both", "Your token is [redacted]")));
  expect(provider.refreshes).toBe(1);

  provider.tokens.clear();
  provider.isDown = true;
  expect(await whoami()).toContain("its token could not be renewed");
  provider.isDown = false;
  expect(await doctorSays()).toMatchObject({ status: "ok" });
  expect(await whoami()).toBe("Your token is [redacted]");
});

test("a revoked sign-in and a missing scope are named, and a pasted address signs in again", async () => {
  servers.requiredScopes.push("write");
  expect(await whoami()).toContain('add "write" to its oauth.scopes');
  provider.tokens.clear();
  provider.grants.clear();
  expect(await whoami()).toMatch(/expired or was revoked.*forkline mcp login wiki/);

  const client = { client_id: "known", client_secret: "a-client-secret" };
  const redirectUrl = "https://home.example/back";
  await provider.clientsStore.registerClient({ ...client, redirect_uris: [redirectUrl] });
  const oauth = {
    clientId: "known",
    clientSecret: "a-client-secret",
    scopes: ["write"],
    redirectUrl,
  };
  world.configure({ mcpServers: { wiki: { oauth } } });
  const done = await login(async (page, stdin) =>
    stdin.end(`${page}\n "${await agree(page)}"\r\n`),
  );
  expect(done).toEqual({ status: 0, stderr: expect.stringContaining("That is not the address") });
  provider.tokens.clear();
  expect(await whoami()).toBe("Your token is [redacted]");

  const seen = JSON.stringify([world.logs, world.model.requests]);
  expect(provider.issued.filter((token) => seen.includes(token))).toEqual([]);
});

test("a sign-in that is turned down keeps the old one, and logout forgets it", async () => {
  const done = await login((page, stdin) => {
    stdin.end(`?error=access_denied&state=${new URL(page).searchParams.get("state")}\n`);
  });
  expect(done).toEqual({
    status: 1,
    stderr: expect.stringContaining("turned down (access_denied)"),
  });
  expect(await whoami()).toBe("Your token is [redacted]");
  expect((await world.cli("mcp", "logout", "wiki")).stdout).toBe("Signed out of wiki.\n");
  expect(await whoami()).toContain("needs a sign-in");
});
