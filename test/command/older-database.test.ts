/** Only a start, or a command that writes, upgrades the database. */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { databaseFile, lockDataDir, MIGRATIONS } from "@forkline/store";
import Database from "better-sqlite3";
import { describe, expect, onTestFinished, test } from "vitest";
import { openWorld } from "../support/setup.ts";

function formatOf(file) {
  const db = new Database(file, { readonly: true });
  const format = db.pragma("user_version", { simple: true });
  db.close();
  return format;
}

/** Format 0 is the empty file that a start leaves if it is killed at once. */
function bytesOf(format) {
  const fixture = new URL(`../recovery/fixture/format-${format}.db.gz`, import.meta.url);
  return format === 0 ? Buffer.alloc(0) : gunzipSync(readFileSync(fixture));
}

describe.each([...MIGRATIONS.keys()])("a database of format %i", (format) => {
  async function restore() {
    const world = await openWorld();
    const file = databaseFile(world.dataDir);
    mkdirSync(world.dataDir, { mode: 0o700 });
    writeFileSync(file, bytesOf(format));
    return { world, file };
  }

  test("is left as it is by the commands that read", async () => {
    const { world, file } = await restore();
    const json = async (...args) => JSON.parse((await world.cli(...args, "--json")).stdout);
    const { findings } = await json("doctor");
    expect(findings.find(({ check }) => check === "database")).toMatchObject({
      status: "ok",
      message: expect.stringContaining("will be upgraded at the next start"),
    });
    expect((await json("conversations")).length > 0).toBe(format > 0);
    await json("backup", "copy.db");
    expect(formatOf(join(world.dir, "copy.db"))).toBe(format);
    expect(readFileSync(file).equals(bytesOf(format))).toBe(true);
    expect(readdirSync(world.dataDir).filter((name) => name.endsWith(".bak"))).toEqual([]);
  });

  // A database of format 0 has no rows for a command to change.
  if (format === 0) return;
  test("is upgraded by a write, unless a gateway runs on it", async () => {
    const { world, file } = await restore();
    const db = new Database(file);
    const grant = { id: "telegram:77", name: "Ann", at: 1 };
    db.prepare("INSERT INTO grants (id, data) VALUES (?, ?)").run(grant.id, JSON.stringify(grant));
    db.close();
    const unlock = lockDataDir(world.dataDir);
    onTestFinished(unlock);
    expect((await world.cli("pair", "revoke", grant.id)).stderr).toContain("older Forkline");
    expect(formatOf(file)).toBe(format);
    unlock();
    expect((await world.cli("pair", "revoke", grant.id)).stdout).toContain("is shut out");
    expect(formatOf(file)).toBe(MIGRATIONS.length);
    expect(existsSync(`${file}.format-${format}.bak`)).toBe(true);
  });
});
