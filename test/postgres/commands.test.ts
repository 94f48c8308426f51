/** The built command on PostgreSQL: moving there, the other commands, and what stops a start. */
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { SEARCHABLE_FIELDS } from "@forkline/core";
import { PostgresStore, SqliteStore } from "@forkline/store";
import { expect, inject, onTestFinished, test } from "vitest";
import { turnsOf } from "../recovery/support.ts";
import { launch, runCommand } from "../support/command.ts";
import { freePort } from "../support/free-port.ts";
import { gate, openWorld, startWorld } from "../support/setup.ts";
import { createDatabase, query } from "./database.ts";
import { postgresProgram } from "./server.ts";

const onSqlite = { postgres: "" };

test("migrate --to moves history, files and a running turn, and a dump restores them", async () => {
  const world = await startWorld({ ...onSqlite, config: { http: { port: 0 } } });
  const url = await createDatabase(inject("postgres"));
  const sam = world.direct("telegram");
  const files = [{ name: "list.txt", mediaType: "text/plain", bytes: Buffer.from("Oat milk") }];
  await sam.ask("Book the café \u0000", "Book the café", { files });
  world.model.script({ hold: gate().hold }, "Finished on PostgreSQL");
  await sam.say("And then?");
  await world.model.until(() => turnsOf(world).length === 2);
  expect((await world.cli("migrate", "--to", url)).stderr).toContain("Stop it");
  await world.stop("SIGKILL");

  expect(await world.cli("migrate", "--to", url)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("and checked. Conversations: 1. Entries: 3."),
  });
  expect((await world.cli("migrate", "--to", url)).stderr).toContain("Name an empty database");

  world.configure({ database: { url } });
  expect((await world.cli("backup", "copy.db")).stderr).toContain("pg_dump");
  const restored = await createDatabase(inject("postgres"));
  const dump = join(world.dir, "dump");
  execFileSync(postgresProgram("pg_dump"), [
    "--format=custom",
    "--schema=forkline",
    `--file=${dump}`,
    url,
  ]);
  execFileSync(postgresProgram("pg_restore"), [`--dbname=${restored}`, dump]);

  world.configure({ database: { url: restored } });
  await world.start();
  await sam.next("Finished on PostgreSQL");
  expect(turnsOf(world).at(-1).text).toContain("Oat milk");
  const token = readFileSync(join(world.dataDir, "http-token"), "utf8").trim();
  await world.logged(({ msg }) => msg.includes(`#token=${token}`), world.logs.length - 3);
});

test("migrate --to copies every row of a format 1 database", async () => {
  const world = await openWorld(onSqlite);
  const url = await createDatabase(inject("postgres"));
  const fixture = new URL("../recovery/fixture/format-1-in-flight.db.gz", import.meta.url);
  mkdirSync(world.dataDir);
  writeFileSync(join(world.dataDir, "forkline.db"), gunzipSync(readFileSync(fixture)));
  expect(await world.cli("migrate", "--to", url)).toMatchObject({ status: 0 });

  const original = new SqliteStore(world.dataDir);
  const copy = await PostgresStore.forCommand({ url, takeoverMs: 60_000 });
  onTestFinished(() => Promise.all([original.close(), copy.close()]));
  for (const table of Object.keys(SEARCHABLE_FIELDS)) {
    expect(await copy.find(table, {}), table).toEqual(await original.find(table, {}));
  }
  expect(original.fileIds()).not.toEqual([]);
  for (const id of original.fileIds())
    expect(await copy.readFile(id)).toEqual(await original.readFile(id));
  const [{ id, text, conversationId }] = await original.find("entries", { kind: "user" });
  const { scope } = await original.get("conversations", conversationId);
  expect((await copy.search(scope, text, 50)).map((entry) => entry.id)).toContain(id);
});

test("the other commands work on PostgreSQL, with a gateway running and without", async () => {
  const world = await openWorld();
  const output = async (...args) => {
    const { stdout, stderr } = await world.cli(...args);
    return stdout + stderr;
  };
  expect(await output("doctor")).toContain("The first start will make its tables.");
  await world.start();
  const [sam, kim] = [world.direct("telegram"), world.direct("telegram", 2)];
  await sam.ask("Sam's words");
  await kim.ask("Kim's words");

  expect(await output("send", "sam", "From a script")).toMatch(/^Sent/);
  await sam.next("From a script");
  expect(await output("status")).toMatch(/:\d+.*telegram\/default/);
  const [{ id }] = JSON.parse(await output("conversations", "--json"));
  expect(await output("export", id)).toContain("'s words");
  expect(await output("erase", "kim", "--yes")).toContain("Erased kim");
  await world.stop();
  expect(await output("erase", "sam", "--yes")).toContain("Erased sam");
  const dump = execFileSync(postgresProgram("pg_dump"), [world.databaseUrl], { encoding: "utf8" });
  expect(dump).not.toMatch(/(Sam|Kim)'s words/);
});

test("chat uses PostgreSQL while it is alone, and does not join a running gateway", async () => {
  const world = await openWorld();
  const chat = (input) => runCommand(["chat"], { dir: world.dir, input });
  const json = async (command) => JSON.parse((await world.cli(command, "--json")).stdout);
  expect(await chat("alone\n")).toMatchObject({ status: 0, stderr: "" });
  expect(await json("conversations")).toHaveLength(1);

  await world.start();
  const open = launch(["chat"], { dir: world.dir });
  onTestFinished(() => void open.kill("SIGKILL"));
  open.stdin.write("beside\n");
  await once(open.stdout, "data");
  expect((await json("status")).gateways).toHaveLength(1);
  // A further chat is refused. As a gateway, it would wait without end for the terminal account.
  expect(await chat("another\n")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Another Forkline is running"),
  });
});

test("a database that cannot be used stops the start with the fix, and hides the password", async () => {
  const world = await openWorld();
  const changed = (parts) => Object.assign(new URL(world.databaseUrl), parts).href;
  await (await PostgresStore.forGateway({ url: world.databaseUrl, takeoverMs: 60_000 })).close();
  await query(world.databaseUrl, "UPDATE forkline.settings SET value = '99' WHERE name = 'format'");
  const latin = "ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0";
  for (const [url, fix] of [
    [world.databaseUrl, "has format 99"],
    [changed({ password: "tr0ub4dor" }), "Check the user and the password"],
    [changed({ pathname: "/missing" }), "Create that database"],
    [changed({ port: await freePort() }), "Check that the server runs"],
    [await createDatabase(inject("postgres"), latin), "ENCODING 'UTF8'"],
    [world.databaseUrl.replace("%2F", "/"), "write / as %2F"],
    [world.databaseUrl.replace("postgres:", "mysql:"), "must be a URL such as postgres://"],
  ]) {
    world.configure({ database: { url } });
    const { status, stdout, stderr } = await world.cli("start");
    expect([status > 0, stderr]).toEqual([true, expect.stringContaining(fix)]);
    expect(stdout + stderr).not.toContain("tr0ub4dor");
  }
});
