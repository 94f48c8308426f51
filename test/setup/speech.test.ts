import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "@forkline/gateway";
import { afterAll, beforeEach, expect, test } from "vitest";
import { startSpeechServer } from "../files/support.ts";
import { openWorld } from "../support/setup.ts";
import { emptyWorld, hasScript, inTerminal, KEY } from "./support.ts";

const server = await startSpeechServer();
const { baseUrl } = server;
afterAll(server.close);
beforeEach(() => {
  server.answer = () => "";
});

const speechOf = async (world) => (await loadConfig({ file: world.configFile, env: {} })).speech;

test.each([
  [{ transcribe: { model: "a" } }, "needs either a baseUrl or a command"],
  [{ transcribe: { baseUrl, model: "a", command: ["a"] } }, "needs either a baseUrl or a command"],
  [{ transcribe: { baseUrl } }, "needs a model beside its baseUrl"],
  [{ speak: { baseUrl, model: "a" } }, "needs a voice beside its baseUrl"],
  [{ transcribe: { command: ["a"], language: "de" } }, "does nothing beside a command"],
  [{ transcribe: { command: [] } }, "must start with a program"],
  [{ transcribe: { command: "whisper {file}" } }, "must be a list"],
])("the config %j is refused", async (speech, reason) => {
  await expect(speechOf(await openWorld({ config: { speech } }))).rejects.toThrow(reason);
});

test("doctor tries both directions, and names a failure without the key", async () => {
  const transcribe = { baseUrl, model: "a", apiKey: "sk-speech-secret" };
  const world = await openWorld({
    config: { speech: { transcribe, speak: { ...transcribe, voice: "b" } } },
  });
  expect((await world.cli("doctor")).stdout).toMatch(
    /speech.transcribe works.*speech.speak works/s,
  );
  server.answer = () => new Response("Wrong key sk-speech-secret", { status: 401 });
  const { stdout } = await world.cli("doctor");
  expect(stdout).toMatch(/PROBLEM +speech.transcribe failed: the speech server answered 401/);
  expect(stdout).not.toContain("sk-speech-secret");
});

test("init takes a speech server as a flag, and writes nothing if it fails", async () => {
  const world = await emptyWorld();
  const init = () => world.cli("init", "--webchat", "--echo", "--transcribe-url", baseUrl);
  server.answer = () => new Response("Loading", { status: 503 });
  expect((await init()).stderr).toMatch(/answered 503.*Nothing was written/s);
  server.answer = () => "";
  await init();
  expect(await speechOf(world)).toEqual({ transcribe: { baseUrl, model: "whisper-1" } });
});

test.skipIf(!hasScript)("init offers voice notes, and keeps the key in .env", async () => {
  const world = await emptyWorld();
  const terminal = inTerminal(world, ["init", "--echo", "--webchat"]);
  const clearLine = "\x15";
  await terminal.on("understand voice notes", `${KEY.up} ${KEY.enter}`);
  await terminal.on("Who transcribes", KEY.down + KEY.enter);
  await terminal.on("server's address", clearLine + baseUrl + KEY.enter);
  await terminal.on("server's model", KEY.enter);
  await terminal.on("server's API key", `sk-speech-secret${KEY.enter}`);
  await terminal.on("speech.transcribe works");
  expect(await terminal.exited).toBe(0);
  expect((await speechOf(world)).transcribe).toEqual({
    baseUrl,
    model: "whisper-1",
    apiKey: "sk-speech-secret",
  });
  expect(readFileSync(world.configFile, "utf8")).not.toContain("sk-speech-secret");
  expect(readFileSync(join(world.dir, ".env"), "utf8")).toContain("sk-speech-secret");
});
