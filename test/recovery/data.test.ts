import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand } from "../support/command.ts";
import { startInProcess } from "../support/in-process.ts";
import { openWorld, startWorld } from "../support/setup.ts";
import { sql, textsOf, turnsOf } from "./support.ts";

const DAY = 86_400_000;

test("a backup that is made while people chat restores the conversation", async () => {
  const world = await startWorld();
  const chat = world.direct("telegram");
  await chat.ask("my word is quince");
  let done = false;
  const backup = world.cli("backup", "copy.db").finally(() => {
    done = true;
  });
  for (let n = 0; !done; n++) await world.direct("telegram", 2).ask(`busy ${n}.`);
  expect(await backup).toMatchObject({ status: 0 });
  expect((await world.cli("backup", "copy.db")).stderr).toContain("exists already");

  await world.stop();
  rmSync(world.dataDir, { recursive: true });
  mkdirSync(world.dataDir);
  renameSync(join(world.dir, "copy.db"), join(world.dataDir, "forkline.db"));
  await world.start();
  await chat.ask("which word?");
  expect(turnsOf(world).at(-1).text).toContain("quince");
  expect(sql(world, "PRAGMA integrity_check")).toEqual(["ok"]);
});

test("a newer database is refused with the fix, and left as it was", async () => {
  const world = await startWorld();
  await world.stop();
  sql(world, "PRAGMA user_version = 999");
  const bytes = () => readFileSync(join(world.dataDir, "forkline.db"));
  const before = bytes();
  const { status, stderr } = await world.cli("start");
  expect(status).toBe(1);
  expect(stderr).toMatch(/^\S+ has format 999.*Upgrade Forkline, or restore a backup\.\n$/);
  expect(bytes().equals(before)).toBe(true);
});

// A limit of 0 on the size of the gateway's files fails each of its writes, as a full disk does.
test.skipIf(spawnSync("prlimit", ["--version"]).error)(
  "a full disk acknowledges nothing, and all is answered once there is room",
  async () => {
    const world = await startWorld({ apps: ["telegram", "slack", "discord"] });
    const { telegram, slack } = world.apps;
    const chats = (["telegram", "slack", "discord"] as const).map((app) => world.direct(app));
    for (const chat of chats) await chat.ask("hello");
    for (const chat of chats) await chat.settle();
    await expect.poll(() => sql(world, "SELECT 1 FROM parts WHERE state = 'due'")).toEqual([]);
    const limitFiles = (size) =>
      execFileSync("prlimit", [`--pid=${world.child.process.pid}`, `--fsize=${size}:`]);

    limitFiles(0);
    const ids = await Promise.all(chats.map((chat) => chat.say("while full")));
    for (const { app } of chats) {
      await world.logged(
        ({ msg, account }) => msg === "Not connected" && account === `${app}/default`,
      );
    }
    expect([telegram.confirmed(ids[0]), slack.acknowledged(ids[1])]).toEqual([false, false]);

    limitFiles("unlimited");
    for (const chat of chats) {
      await chat.next("while full");
      expect(textsOf(await chat.settle())).toEqual(["You said: hello", "You said: while full"]);
    }
  },
);

test.each(["queue", "turns"])(
  "a message that can never be written to %s gets an apology, and the chat goes on",
  async (table) => {
    const world = await openWorld();
    await startInProcess(world);
    const chat = world.direct("telegram");
    sql(
      world,
      `CREATE TRIGGER broken BEFORE INSERT ON ${table} WHEN new.data LIKE '%poison%'
       BEGIN SELECT RAISE(ABORT, 'broken'); END`,
    );
    await chat.ask("poison", "Please send it again");
    await chat.ask("next");
    expect(await chat.settle()).toHaveLength(2);
  },
);

test("where SQLite cannot be loaded, the fix names the install and not the data", async () => {
  const world = await startWorld();
  await world.stop();
  for (const args of [["start"], ["backup", "copy.db"], ["doctor"]]) {
    const launch = { dir: world.dir, nodeOptions: ["--no-addons"] };
    const { status, stdout, stderr } = await runCommand(args, launch);
    expect(status).toBe(1);
    expect(stdout + stderr).toMatch(/cannot load SQLite.*npm rebuild better-sqlite3/s);
    expect(stdout + stderr).not.toMatch(/dataDir|\n\s+at /);
  }
});

test("finished work is pruned after a week and failures after a month, but history stays", async () => {
  const world = await openWorld({ config: { channels: { telegram: { streaming: false } } } });
  const { clock, engine, store } = await startInProcess(world);
  const chat = world.direct("telegram");
  await chat.ask("kept");
  world.apps.telegram.failNext({ kind: "forbidden" });
  await chat.say("undeliverable");
  await world.logged(({ msg }) => msg === "A message cannot be delivered");

  async function rowsAfter(days): Promise<number[]> {
    await engine.idle();
    clock.advance(days * DAY);
    await engine.idle();
    const tables = ["inbox", "parts", "entries", "links"] as const;
    return Promise.all(tables.map(async (table) => (await store.find(table, {})).length));
  }
  expect(await rowsAfter(6)).toEqual([2, 2, 4, 3]);
  expect(await rowsAfter(2)).toEqual([0, 1, 4, 3]);
  expect(await rowsAfter(23)).toEqual([0, 0, 4, 3]);
});
