import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { Watch } from "@forkline/testkit";
import { onTestFailed, onTestFinished } from "vitest";
import { BIN } from "../support/command.ts";
import { openWorld } from "../support/setup.ts";
import type { World, WorldOptions } from "../support/world.ts";

/** The emulators, and an empty folder. */
export async function emptyWorld(options?: WorldOptions): Promise<World> {
  const world = await openWorld(options);
  rmSync(world.configFile);
  return world;
}

export const filesIn = (world: World): string[] => readdirSync(world.dir).sort();

/** The flags that point `init` at the emulators. */
export const addresses = ({ model, apps }: World): string[] => [
  ...["--base-url", model.url],
  ...Object.entries(apps).flatMap(([app, { settings }]) => [
    "--set",
    `${app}.apiRoot=${settings.apiRoot}`,
  ]),
];

export function tokens({ model, apps }: World): Record<string, string> {
  const all = {
    ANTHROPIC_API_KEY: model.apiKey,
    TELEGRAM_BOT_TOKEN: apps.telegram?.settings.botToken,
    DISCORD_BOT_TOKEN: apps.discord?.settings.token,
    SLACK_BOT_TOKEN: apps.slack?.settings.botToken,
    SLACK_APP_TOKEN: apps.slack?.settings.appToken,
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value));
}

/** util-linux's `script` gives a command a terminal. */
export const hasScript = /util-linux/.test(String(spawnSync("script", ["--version"]).stdout));

export const KEY = { enter: "\r", down: "\x1b[B", up: "\x1b[A", ctrlC: "\x03" };

export function inTerminal(world: World, args: string[]) {
  const words = [process.execPath, BIN, ...args].map((one) => `'${one.replaceAll("'", "'\\''")}'`);
  const line = `stty cols 200 rows 50; exec ${words.join(" ")}`;
  const child = spawn("script", ["-qefc", line, "/dev/null"], {
    cwd: world.dir,
    env: { PATH: process.env.PATH, HOME: world.dir, TERM: "xterm", SHELL: "/bin/sh" },
  });
  const watch = new Watch();
  let raw = "";
  let read = 0;
  const screen = (): string => stripVTControlCharacters(raw);
  child.stdout.setEncoding("utf8").on("data", (data) => {
    raw += data;
    watch.changed();
  });
  onTestFailed(() => console.error(screen()));
  onTestFinished(() => void child.kill("SIGKILL"));
  return {
    screen,
    exited: once(child, "close").then(([status]) => status),
    /** Waits for text that is new on the screen, and then types. */
    async on(text: string, keys = ""): Promise<void> {
      await watch.until(() => screen().includes(text, read));
      read = screen().indexOf(text, read) + text.length;
      child.stdin.write(keys);
    },
  };
}
