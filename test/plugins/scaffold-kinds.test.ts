import { execFile, spawn } from "node:child_process";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Watch } from "@forkline/testkit";
import { expect, onTestFinished, test } from "vitest";
import { startCommand } from "../support/command.ts";
import { emptyFolder } from "./folder.ts";

const modules = fileURLToPath(new URL("../../node_modules", import.meta.url));

/** Runs tsc with the type packages that a scaffold's package.json names, and no Forkline. */
async function compile({ dir, write }, project) {
  write("node_modules/@types/.keep", "");
  for (const name of ["@types/node", "@types/mdast"]) {
    symlinkSync(join(modules, name), join(dir, "node_modules", name));
  }
  const tsc = promisify(execFile)(join(modules, ".bin/tsc"), ["-p", join(dir, project)]);
  return (await tsc.catch((error) => error)).stdout;
}

test("a TypeScript plugin asks for its build, compiles, and then loads", async () => {
  const folder = emptyFolder();
  await folder.forkline("plugin", "new", "typed", "--typescript");
  const check = () => folder.forkline("check", "--config", "typed/forkline.yaml");
  expect((await check()).stderr).toContain("npm run build");
  expect(await compile(folder, "typed")).toBe("");
  expect(await check()).toMatchObject({ status: 0 });
});

test("the types catch a mistake, and plugin types keeps a file that is not its own", async () => {
  const folder = emptyFolder();
  await folder.forkline("plugin", "new", "hook", "--webhook");
  folder.edit("hook/index.js", 'chatType: "direct"', 'chatType: "private"');
  expect(await compile(folder, "hook/jsconfig.json")).toMatch(
    /^[^\n]*"private".*ChatType[^\n]*\n$/,
  );

  expect(await folder.forkline("plugin", "types", "hook")).toMatchObject({ status: 0 });
  expect((await folder.forkline("plugin", "types", "hok")).stderr).toContain("There is no folder");
  folder.write("forkline.d.ts", "precious");
  expect((await folder.forkline("plugin", "types")).stderr).toContain("one of your own");
  expect(folder.read("forkline.d.ts")).toBe("precious");
});

test("a webhook plugin passes the suite, and a person chats through it", async () => {
  const { dir, edit, write, forkline } = emptyFolder();
  await forkline("plugin", "new", "hook", "--webhook");
  const { status, stdout } = await forkline("plugin", "test", "hook", "--timeout", "20000");
  expect(stdout).toMatch(/^ok +a request with a wrong signature/m);
  expect(status).toBe(0);

  // Each program needs the other's address, and the plugin reads the chat's only when it sends.
  const cwd = join(dir, "hook");
  edit("hook/forkline.yaml", "people:", "http: { port: 0 }\npeople:");
  edit(
    "hook/index.js",
    "settings.url",
    'process.getBuiltinModule("fs").readFileSync("url", "utf8")',
  );
  const watch = new Watch();
  let screen = "";
  const show = (text) => {
    screen += text;
    watch.changed();
  };
  const gateway = startCommand({ dir: cwd }, ({ address = "" }) => show(address && `${address}\n`));
  onTestFinished(() => gateway.process.kill("SIGKILL") && gateway.exited);
  const [address] = await watch.until(() => /http:.*default/.exec(screen));
  const chat = spawn(process.execPath, ["chat.js", "0", address], { cwd });
  onTestFinished(() => chat.kill() && once(chat, "exit"));
  chat.stdout.on("data", show);
  const [, url] = await watch.until(() => /chat is at (\S+\d)/.exec(screen));
  write("hook/url", url);
  chat.stdin.write("hello\n");
  await watch.until(() => /\[2 ↩ 1\] bot: .*You said: hello/s.test(screen));

  const signature = createHmac("sha256", "toy-secret").update("1.{}").digest("hex");
  const headers = { "x-time": "1", "x-signature": signature };
  const stale = await fetch(address, { method: "POST", body: "{}", headers });
  expect(stale.status).toBe(401);
});
