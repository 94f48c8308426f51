import { spawn } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Watch } from "@forkline/testkit";
import { expect, onTestFinished, test } from "vitest";
import { startCommand } from "../support/command.ts";
import { emptyFolder, scaffolded } from "./folder.ts";

test("a new plugin is under 60 lines, and passes the suite with nothing installed", async () => {
  const { read, forkline } = await scaffolded();
  expect(read("mychat/index.js").trimEnd().split("\n").length).toBeLessThan(60);
  const { status, stdout } = await forkline("plugin", "test", "mychat");
  expect(stdout).toMatch(/^ok +edit turns a preview/m);
  expect(stdout).toMatch(/^skip +a mention .* The driver has no group/m);
  expect(stdout).toMatch(/^\d\d passed, 0 failed/m);
  expect(status).toBe(0);
});

test("a person chats through a new plugin: a reply mode, a branch, and a reply to a fork", async () => {
  const { dir, edit } = await scaffolded();
  const cwd = join(dir, "mychat");
  const chat = spawn(process.execPath, ["chat.js", "0"], { cwd });
  onTestFinished(() => void chat.kill());
  const watch = new Watch();
  let screen = "";
  const show = (text) => {
    screen += text;
    watch.changed();
  };
  chat.stdout.setEncoding("utf8").on("data", show);
  const shown = (pattern) => watch.until(() => pattern.exec(screen));
  function type(line, pattern) {
    screen = "";
    chat.stdin.write(`${line}\n`);
    return shown(pattern);
  }

  const [url] = await shown(/http:\S+\d/);
  edit("mychat/forkline.yaml", "http://127.0.0.1:8790", url);
  const gateway = startCommand({ dir: cwd }, ({ msg }) => show(`${msg}\n`));
  onTestFinished(() => gateway.process.kill("SIGKILL") && gateway.exited);
  await shown(/Forkline is running/);
  await type("hello", /\[2 ↩ 1\] bot: .*You said: hello/s);
  edit("mychat/forkline.yaml", "replyToMode: first", "replyToMode: off");
  await shown(/Reloaded the config/);
  await type("again", /\[4\] bot: .*You said: again/s);
  await type("/branch Trip", /Trip \(Branch\)/);
  const [, number] = await type("/bg find flights", /\[(\d+)\] bot: [^[]*You said: .*find flights/);
  await type(`>${number} which one?`, /^(?=.*Discard)(?=.*You said: which one)/s);
});

test.each([
  ["My Café!", "my-cafe"],
  ["forkline-plugin-zulip", "zulip"],
  ["slack", "my-slack"],
  ["007", "my-007"],
  ["日本", "mychat"],
])("the folder %s gives the id %s, and a valid config", async (name, id) => {
  const { forkline } = emptyFolder();
  await forkline("plugin", "new", name);
  const { stdout } = await forkline("check", "--json", "--config", `${name}/forkline.yaml`);
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, accounts: [`${id}/default`] });
});

test.each([
  ["mine/README.md", /already has README.md/],
  ["mine/test", /Choose a new folder/],
])("plugin new writes nothing where %s is in the way", async (file, message) => {
  const { dir, read, write, forkline } = emptyFolder();
  write(file, "precious");
  expect(await forkline("plugin", "new", "mine")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
  expect(read(file)).toBe("precious");
  expect(readdirSync(join(dir, "mine"))).toHaveLength(1);
});

const OPEN = "open({ settings }) {";

test.each([
  ["apiVersion: 1", "apiVersion: 2", /apiVersion 2/],
  ["export default", 'throw new Error("on load");\nexport default', /failed to load: on load/],
  [", replyTo: replyToId", "", /the reply quotes is undefined/],
  [OPEN, `${OPEN} for (;;);`, /blocked the process/],
  [OPEN, `${OPEN} console.log("noise"); process.exit(0);`, /process ended \(status 0\)/],
  [OPEN, `${OPEN} Promise.reject(new Error("stray"));`, /not handled: stray/],
])("plugin test fails where %j becomes %j", async (from, to, message) => {
  const { edit, forkline } = await scaffolded();
  edit("mychat/index.js", from, to);
  const { status, stdout } = await forkline(
    "plugin",
    "test",
    "mychat",
    "--json",
    "--timeout",
    "3000",
  );
  const { ok, checks } = JSON.parse(stdout);
  expect(checks.find((check) => check.status === "failed")).toMatchObject({
    message: expect.stringMatching(message),
    fix: expect.any(String),
  });
  expect([status, ok]).toEqual([1, false]);
});

test("plugin test names a missing plugin or driver, and takes a driver from elsewhere", async () => {
  const { dir, write, forkline } = await scaffolded();
  expect((await forkline("plugin", "test", "other")).stderr).toContain("forkline plugin new other");
  rmSync(join(dir, "mychat/test/driver.js"));
  expect((await forkline("plugin", "test", "mychat")).stderr).toMatch(/no driver at .*driver\.js/);
  write("driver.mjs", 'export { Watch as notDefault } from "forkline/testkit";');
  const { stdout } = await forkline("plugin", "test", "mychat/index.js", "--driver", "driver.mjs");
  expect(stdout).toMatch(/FAIL +the driver loads\n.*is no function/);
});

test("plugin test names what a plugin lacks, also where there is no driver", async () => {
  const { write, forkline } = emptyFolder();
  write("empty.mjs", 'export default { id: "empty" };');
  const { status, stderr } = await forkline("plugin", "test", "empty.mjs");
  expect(stderr).toMatch(
    /apiVersion is missing.*limits is missing.*open is missing.*\n.*no driver/,
  );
  expect(status).toBe(1);
});
