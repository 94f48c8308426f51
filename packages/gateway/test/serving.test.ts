import { once } from "node:events";
import { serveOnLoopback } from "@forkline/testkit";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { createGateway } from "../src/gateway.ts";
import { createLog } from "../src/log.ts";
import { load, pluginSource, WITH_CHAT } from "./config/folder.ts";

const SERVE = 'async serve(client) { client.send("welcome"); }';

async function startWith(members, port = 0) {
  const open = `open: () => ({ listen: () => new Promise(() => {}), send() {}, ${members} })`;
  const files = { "chat.mjs": pluginSource(open) };
  const loaded = await load(WITH_CHAT, { files, env: { FORKLINE_TOKEN: "the-token" } });
  const lines = [];
  const destination = { write: (line) => lines.push(line) };
  const log = createLog({ level: "info", format: "json", secrets: [], destination });
  const defaultHttp = { ...loaded.defaultHttp, port };
  const gateway = await createGateway({ ...loaded, defaultHttp }, { log });
  onTestFinished(gateway.stop);
  return { gateway, lines };
}

test("an outside plugin with serve gets a server, which closes with the gateway", async () => {
  const { gateway } = await startWith(SERVE);
  const headers = { authorization: "Bearer the-token" };
  const client = new WebSocket(`${gateway.url}/channels/chat/default`, { headers });
  expect(String(await once(client, "message"))).toMatch(/^welcome/);
  await gateway.stop();
  await expect(fetch(gateway.url)).rejects.toThrow("fetch failed");
});

test("an outside plugin without serve opens no port", async () => {
  expect((await startWith("")).gateway.url).toBeUndefined();
});

test("a port that is taken is logged, and the gateway runs", async () => {
  const other = await serveOnLoopback(() => {});
  onTestFinished(other.close);
  const { lines } = await startWith(SERVE, Number(new URL(other.url).port));
  expect(lines.join()).toMatch(/Change http.host or http.port.*Cannot serve a plugin's clients/);
});
