/** The config, the module and the plugin that a release gave its users work as they are. */
import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startWebchat } from "../../plugins/webchat/test/driver.ts";
import { emptyFolder } from "../plugins/folder.ts";
import { Chat } from "../support/chat.ts";
import { type LogEntry, runCommand, startCommand } from "../support/command.ts";
import { startWorld } from "../support/setup.ts";
import { frozenPath, frozenText, RELEASES } from "./support/releases.ts";

const eventually = <T>(check: () => T) => vi.waitUntil(check, { timeout: 45_000, interval: 20 });
const call = (name: string, input = {}) => ({ calls: [{ name, input }] });

/** Runs `forkline start` in a folder until the test ends, and gives the URL of its HTTP server. */
async function startIn(dir: string, env = {}): Promise<string> {
  const logs: LogEntry[] = [];
  const gateway = startCommand({ dir, env }, (entry) => logs.push(entry));
  onTestFinished(() => gateway.process.kill("SIGKILL") && gateway.exited.then(() => {}));
  const { url } = await Promise.race([
    eventually(() => logs.find(({ msg }) => msg.includes("Forkline is running"))),
    gateway.exited.then(() => Promise.reject(new Error(JSON.stringify(logs)))),
  ]);
  return String(url);
}

describe.each(RELEASES)("the examples of %s", (release) => {
  const config = frozenText(release, "forkline.example.yaml");

  test("the config answers in the web chat", async () => {
    const { dir, read, write, edit } = emptyFolder();
    write("forkline.yaml", config);
    edit("forkline.yaml", "port: 8787", "port: 0");
    const url = await startIn(dir);
    const web = await startWebchat();
    onTestFinished(() => web.close());
    await web.connect(url, read(".forkline/data/http-token").trim());
    await new Chat("webchat", web, web.direct("owner"), "owner").ask("hello", "You said: hello");
  });

  test("the config is valid with every app and every commented key turned on", async () => {
    const { dir, write } = emptyFolder();
    const uncommented = config.replace(/^( *)# (?= *(?!yaml-)[\w"-]+:( |$))/gm, "$1");
    write("my-tools.mjs", frozenText(release, "example-module.mjs"));
    cpSync(frozenPath(release, "mychat"), join(dir, "plugins/mychat"), { recursive: true });
    // The example leaves a plugin's own settings to its user.
    write(
      "forkline.yaml",
      uncommented
        .replaceAll("enabled: false", "enabled: true")
        .replace("plugin: ./plugins/mychat", "$&\n    url: http://127.0.0.1:8790"),
    );
    const env = {
      ANTHROPIC_API_KEY: "sk-ant-example",
      TELEGRAM_BOT_TOKEN: "7000000001:AAExampleTokenOnly_0123456789abcdefg",
      WORK_BOT_TOKEN: "7000000002:AAExampleTokenOnly_0123456789abcdefg",
      DISCORD_BOT_TOKEN: "example.discord.token",
      SLACK_BOT_TOKEN: "xoxb-example",
      SLACK_APP_TOKEN: "xapp-example",
      DEPLOY_SECRET: "an-example-secret-for-the-hook",
    };
    const { stdout } = await runCommand(["check", "--json"], { dir, env });
    expect(JSON.parse(stdout)).toMatchObject({
      ok: true,
      accounts: expect.arrayContaining(["telegram/work", "slack/default", "mychat/default"]),
    });
  });

  test("the module's tools and its worker run, and only disk_space asks", async () => {
    const world = await startWorld({
      config: { modules: [frozenPath(release, "example-module.mjs")] },
    });
    const sam = world.direct("telegram");
    const clock = call("world_clock", { zones: ["Asia/Tokyo"], at: "2030-01-01T00:00Z" });
    world.model.script(call("meeting_planner", { input: "Tokyo" }), clock);
    await sam.ask("Plan it", /You said: You said: Asia\/Tokyo: .*1 January 2030.*09:00/);
    world.model.script(call("world_clock", { zones: [], at: "soon" }));
    await sam.ask("And soon?", "is not an ISO 8601 time");
    world.model.script(call("disk_space", { path: world.dir }));
    await sam.press(await sam.ask("Any room?", "Run disk_space?"), "Allow");
    await sam.next(/"freeGB": ?\d/);
  });

  function pluginFolder() {
    const folder = emptyFolder();
    cpSync(frozenPath(release, "mychat"), folder.dir, { recursive: true });
    return folder;
  }

  test("the scaffolded plugin passes `plugin test` with its own driver", async () => {
    const { forkline } = pluginFolder();
    const { status, stdout } = await forkline("plugin", "test", ".", "--json", "--timeout=30000");
    const { checks, passed } = JSON.parse(stdout);
    expect(checks.filter((check) => check.status === "failed")).toEqual([]);
    expect(passed).toBeGreaterThanOrEqual(24);
    expect(status).toBe(0);
  });

  test("the scaffolded plugin carries a message and its reply through a gateway", async () => {
    const { dir, edit } = pluginFolder();
    const { default: createDriver } = await import(frozenPath(release, "mychat/test/driver.js"));
    const driver = await createDriver();
    onTestFinished(() => driver.close());
    edit("forkline.yaml", "http://127.0.0.1:8790", driver.settings.url);
    await startIn(dir);
    const id = driver.say({ place: { chatId: "me" }, from: "me", text: "hello" });
    await eventually(() => driver.messages().some(({ text }) => text.includes("You said: hello")));
    expect(driver.messages().at(-1)).toMatchObject({ place: { chatId: "me" }, replyToId: id });
  });
});
