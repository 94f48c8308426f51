import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { emulated } from "../../models/test/chat.ts";
import { namesIn, run, toolboxFixture, worker } from "./fixture.ts";

const FILESYSTEM = createRequire(import.meta.url).resolve(
  "@modelcontextprotocol/server-filesystem/dist/index.js",
);
const SAY_PID = 'console.error("pid", process.pid);';
const node = (...args) => ({ command: process.execPath, args });
const filesIn = (dir) => node("--import", `data:text/javascript,${SAY_PID}`, FILESYSTEM, dir);
const pidIn = ({ lines, watch }) =>
  watch.until(() => Number(lines.findLast(({ text }) => text?.startsWith("pid"))?.text.slice(4)));

test("the model reads and writes files through the filesystem server", async () => {
  const { dir, open, write, lines } = toolboxFixture();
  const workers = [worker("clerk", ["files__read_txt_file", "files__list_*"])];
  const toolbox = await open({ workers, mcpServers: { files: filesIn(dir) } });
  await toolbox.settled;
  expect(new Set(toolbox.tools().map(({ approval }) => approval))).toEqual(new Set(["ask"]));
  expect(lines.filter(({ level }) => level === "warn")).toMatchObject([
    { worker: "clerk", tool: "files__read_txt_file" },
  ]);

  const { api, chat } = await emulated();
  chat.request.tools = toolbox.tools();
  api.script({ calls: [{ name: "files__read_text_file", input: { path: write("a.txt", "é!") } }] });
  const { calls } = await chat.say("read a.txt");
  const result = await run(toolbox, calls[0].name, calls[0].input);
  expect((await chat.answer(calls, result)).text).toBe("You said: é!");

  await run(toolbox, "files__write_file", { path: join(dir, "b.txt"), content: "written" });
  expect(readFileSync(join(dir, "b.txt"), "utf8")).toBe("written");
  const missing = run(toolbox, "files__read_text_file", { path: join(dir, "none.txt") });
  await expect(missing).rejects.toThrow("ENOENT");
  // As base64, this image is larger than the message that the MCP SDK takes by default.
  const image = "x".repeat(9_000_000);
  const files = [];
  const input = { path: write("a.png", image) };
  await run(toolbox, "files__read_media_file", input, undefined, (file) => files.push(file));
  expect(files.map(({ mediaType, bytes }) => [mediaType, String(bytes) === image])).toEqual([
    ["image/png", true],
  ]);
});

test("a child that dies is started again, and ends when the toolbox closes", async () => {
  const fixture = toolboxFixture();
  const toolbox = await fixture.open({ mcpServers: { files: filesIn(fixture.dir) } });
  await toolbox.settled;
  const names = namesIn(toolbox);
  const first = await pidIn(fixture);
  process.kill(first);
  await fixture.watch.until(() => fixture.lines.some(({ level }) => level === "warn"));
  expect(namesIn(toolbox)).toEqual(names);
  expect(await run(toolbox, "files__list_allowed_directories")).toContain(fixture.dir);

  const second = await pidIn(fixture);
  expect(second).not.toBe(first);
  await toolbox.close();
  expect(() => process.kill(second, 0)).toThrow("ESRCH");
  await expect(run(toolbox, "files__list_allowed_directories")).rejects.toThrow("stopping");
});

test("after a restart a server that cannot start keeps its tools, and a call says why", async () => {
  const { dir, open } = toolboxFixture();
  const before = await open({ mcpServers: { files: filesIn(dir) } });
  await before.settled;
  await before.close();

  const after = await open({ mcpServers: { files: { command: join(dir, "absent") } } });
  expect(namesIn(after)).toContain("files__read_text_file");
  expect(JSON.stringify(after.tools())).toBe(JSON.stringify(before.tools()));
  await expect(run(after, "files__read_text_file")).rejects.toThrow(/"files" is down: .*ENOENT/);

  const [cached] = readdirSync(join(dir, "cache"));
  writeFileSync(join(dir, "cache", cached), '[{"name":');
  expect(namesIn(await open({ mcpServers: { files: node("-e", "") } }))).toEqual([]);
});

test("a server that never answers holds up neither the start nor the end", async () => {
  const fixture = toolboxFixture();
  const mute = node("-e", `${SAY_PID} setInterval(() => {}, 1000);`);
  const toolbox = await fixture.open({ mcpServers: { mute } });
  const pid = await pidIn(fixture);
  await toolbox.close();
  await toolbox.settled;
  expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});

test("a server that keeps crashing is tried less and less often", async () => {
  const { dir, open, lines, watch } = toolboxFixture();
  const cwd = join(dir, "home");
  mkdirSync(cwd);
  const script = "console.error(process.cwd(), process.env.TOKEN, process.env.VITEST)";
  await open({ mcpServers: { a: { ...node("-e", script), cwd, env: { TOKEN: "a-long-token" } } } });
  const waits = () => lines.flatMap(({ retryInMs }) => retryInMs ?? []);
  await watch.until(() => waits().length === 2);
  expect(waits()).toEqual([1000, 2000]);
  expect(lines).toContainEqual(
    expect.objectContaining({ level: "debug", server: "a", text: `${cwd} [redacted] undefined` }),
  );
});
