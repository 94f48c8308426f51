/** The speech port, with a server and with commands. */
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createSpeech } from "@forkline/media";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { converterFile, fixture, startSpeechServer } from "./support.ts";

const server = await startSpeechServer();
const cwd = mkdtempSync(join(tmpdir(), "forkline-"));
afterAll(() => {
  server.close();
  rmSync(cwd, { recursive: true });
});
beforeEach(() => {
  server.requests.length = 0;
  server.answer = () => "Hello there";
});

const { signal } = new AbortController();
const speechFor = (config) => createSpeech(() => config, { converterFile });
const transcribe = (config, bytes = fixture("hello.ogg"), stop = signal) =>
  speechFor({ transcribe: config }).transcriber.transcribe(bytes, stop);
const speak = (config, text) => speechFor({ speak: config }).speak(text, signal);
const onServer = { baseUrl: `${server.baseUrl}/`, model: "tiny" };
const script = (source, ...args) => ({
  cwd,
  command: [process.execPath, "-e", source, "--", ...args],
});

test("a server gets the model and the language, and no key unless there is one", async () => {
  expect(await transcribe({ ...onServer, language: "de" })).toBe("Hello there");
  expect(server.requests).toMatchObject([
    {
      url: "/v1/audio/transcriptions",
      authorization: undefined,
      fields: { model: "tiny", language: "de" },
    },
  ]);
});

test.each([
  [() => Response.json({ detail: "No such model" }, { status: 404 }), "404 (No such model)"],
  [() => new Response("Bad\ngateway", { status: 502 }), "502 (Bad gateway)"],
  [() => new Response("<html>"), "holds no transcript"],
])("a server's failure is told in its own words: %#", async (answer, reason) => {
  server.answer = answer;
  await expect(transcribe(onServer)).rejects.toThrow(reason);
});

test("a server that hangs is hung up on", async () => {
  server.answer = () => new Promise(() => {});
  await expect(transcribe({ ...onServer, timeout: 1000 })).rejects.toThrow(
    "no answer came within 1 s",
  );
  await Promise.all(server.requests.map(({ closed }) => closed));
});

test.each(["hello.ogg", "hello.m4a", "hello.mp4"])(
  "the length of %s is read from its bytes",
  async (name) => {
    await expect(transcribe({ ...onServer, maxDuration: 500 }, fixture(name))).rejects.toThrow(
      "is too long",
    );
    expect(server.requests).toEqual([]);
  },
);

test("a command gets a file that is then removed, and its arguments as written", async () => {
  const source = `const [file, rest] = process.argv.slice(1);
    console.log(JSON.stringify([file, fs.statSync(file).size, rest, "Grüße"]))`;
  const [file, ...rest] = JSON.parse(await transcribe(script(source, "{file}", "$HOME; *")));
  expect(file).toMatch(/audio\.ogg$/);
  expect(rest).toEqual([fixture("hello.ogg").length, "$HOME; *", "Grüße"]);
  expect(existsSync(file)).toBe(false);
});

test("a command without {file} gets the recording on its input", async () => {
  const printed = await transcribe(script("console.log(fs.readFileSync(0).length)"));
  expect(Number(printed)).toBe(fixture("hello.ogg").length);
});

test("a command that prints nothing has heard no words", async () => {
  expect(await transcribe(script(""))).toBe("");
});

test.each([
  [script("console.error('loading\\nno model'); process.exit(3)"), "ended with code 3 (no model)"],
  [{ cwd, command: ["no-such-program"] }, "no-such-program could not be started (ENOENT)"],
  [script("for (;;) try { fs.writeSync(1, 'a'.repeat(1e6)) } catch {}"), "printed more than 25 MB"],
])("a command's failure is told: %#", async (config, reason) => {
  await expect(transcribe(config)).rejects.toThrow(reason);
});

test("a command that is given up on ends, with the program that it started", async () => {
  const inner = `net.createServer().listen(0, "127.0.0.1", function () { fs.writeFileSync("port", String(this.address().port)) })`;
  const stop = new AbortController();
  const config = script("child_process.spawn(process.execPath, ['-e', process.argv[1]])", inner);
  const running = transcribe(config, undefined, stop.signal);
  const file = join(cwd, "port");
  const port = await vi.waitUntil(() => existsSync(file) && readFileSync(file, "utf8"), 30_000);
  stop.abort(new Error("Given up"));
  await expect(running).rejects.toThrow("Given up");
  const refused = { cause: { code: "ECONNREFUSED" } };
  const probe = () => fetch(`http://127.0.0.1:${port}`, { signal: AbortSignal.timeout(500) });
  await vi.waitFor(() => expect(probe()).rejects.toMatchObject(refused), 30_000);
});

test("a server speaks Opus, and the recording's length is known", async () => {
  const recording = await speak({ ...onServer, voice: "alloy" }, "Hello");
  expect(recording).toMatchObject({ mediaType: "audio/ogg", extension: "ogg" });
  expect(recording.durationMs / 1000).toBeCloseTo(1, 0);
  expect(server.requests[0].fields).toEqual({
    model: "tiny",
    voice: "alloy",
    input: "Hello",
    response_format: "opus",
  });
});

test.each([[[]], [["{file}"]]])("a command speaks the text on its input, to %j", async (target) => {
  const source = `fs.writeFileSync("said", fs.readFileSync(0));
    fs.writeFileSync(process.argv[2] ?? 1, Buffer.from(process.argv[1], "hex"))`;
  const audio = fixture("hello.ogg");
  const { bytes } = await speak(script(source, audio.toString("hex"), ...target), "--help {file}");
  expect(Buffer.from(bytes)).toEqual(audio);
  expect(readFileSync(join(cwd, "said"), "utf8")).toBe("--help {file}");
});

test("speech that is not audio is a failure", async () => {
  await expect(speak(script("console.log('Hello')"), "Hello")).rejects.toThrow("not audio");
});
