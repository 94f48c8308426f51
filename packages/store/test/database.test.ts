import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { insert } from "@forkline/core";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { databaseFile, lockDataDir, openDatabase } from "../src/database.ts";
import { StoreHealth } from "../src/health.ts";
import { Leases } from "../src/leases.ts";
import { MIGRATIONS } from "../src/migrations/index.ts";
import { Paths } from "../src/paths.ts";
import { CURRENT_FORMAT } from "../src/postgres/schema.ts";
import { SearchIndex } from "../src/search-index.ts";
import { Statements } from "../src/statements.ts";
import { SqliteStore } from "../src/store.ts";
import { Writer } from "../src/writer.ts";
import { grant, newFolder, openStore } from "./folder.ts";

async function folderWithAnn(): Promise<string> {
  const dir = newFolder();
  const store = new SqliteStore(dir);
  await store.commit([insert("grants", grant("ann"))]);
  store.close();
  return dir;
}

function contentsOf(file: string) {
  const db = new Database(file);
  const format = db.pragma("user_version", { simple: true });
  const grants = db.prepare("SELECT id FROM grants").pluck().all();
  db.close();
  return { format, grants };
}

const FORMAT = MIGRATIONS.length;

test("a migration is preceded by a private copy of the old format", async () => {
  const dir = await folderWithAnn();
  expect(readdirSync(dir)).toEqual(["forkline.db"]);
  openDatabase(dir, [...MIGRATIONS, "DELETE FROM grants"]).close();
  const copy = `${databaseFile(dir)}.format-${FORMAT}.bak`;
  expect(contentsOf(databaseFile(dir))).toEqual({ format: FORMAT + 1, grants: [] });
  expect(contentsOf(copy)).toEqual({ format: FORMAT, grants: ["ann"] });
  for (const file of [copy, databaseFile(dir)]) expect(statSync(file).mode & 0o777).toBe(0o600);
});

test("a migration that fails changes nothing", async () => {
  const dir = await folderWithAnn();
  const steps = [...MIGRATIONS, "DELETE FROM grants", "DROP TABLE missing"];
  expect(() => openDatabase(dir, steps)).toThrow("no such table: missing");
  expect(contentsOf(databaseFile(dir))).toEqual({ format: FORMAT, grants: ["ann"] });
});

test("a newer database is refused, and no byte of it changes", () => {
  const dir = newFolder();
  openDatabase(dir, [...MIGRATIONS, "CREATE TABLE later (id)"]).close();
  const before = readFileSync(databaseFile(dir));
  expect(() => new SqliteStore(dir)).toThrow("Upgrade Forkline");
  expect(readFileSync(databaseFile(dir)).equals(before)).toBe(true);
  expect(readdirSync(dir)).toEqual(["forkline.db"]);
});

test("a file that is no database is refused with the fix, and kept", () => {
  const dir = newFolder();
  writeFileSync(databaseFile(dir), "my notes ".repeat(100));
  expect(() => new SqliteStore(dir)).toThrow("Restore a backup");
  expect(readFileSync(databaseFile(dir), "utf8")).toBe("my notes ".repeat(100));
});

test("a data directory has one holder at a time", () => {
  const dir = newFolder();
  const unlock = lockDataDir(dir);
  expect(lockDataDir(dir)).toBeUndefined();
  unlock();
  const next = lockDataDir(dir);
  expect(next).toBeDefined();
  next();
});

test("a backup holds what is committed, and never replaces a file", async () => {
  const dir = newFolder();
  const store = openStore(dir);
  await store.commit([insert("grants", grant("ann"))]);
  const file = join(dir, "copy.db");
  store.backup(file);
  await store.commit([insert("grants", grant("bob"))]);
  expect(() => store.backup(file)).toThrow("exists already");
  expect(() => store.backup(join(dir, "missing", "copy.db"))).toThrow("check its folder");
  expect(contentsOf(file)).toEqual({ format: FORMAT, grants: ["ann"] });
});

test("on a full disk exactly the commits that resolved are stored, and later ones work", async () => {
  const dir = newFolder();
  const db = openDatabase(dir);
  const sql = new Statements(db);
  const health = new StoreHealth(dir);
  const writer = new Writer(
    db,
    sql,
    new SearchIndex(db, sql, health),
    new Paths(sql),
    new Leases(),
    health,
  );
  db.pragma(`max_page_count = ${Number(db.pragma("page_count", { simple: true })) + 20}`);
  const stored = [];
  const codes = new Set();
  for (let round = 0; round < 10; round++) {
    const commits = [10, 20_000, 10].map((size, index) => {
      const row = grant(`${round}.${index}`, "x".repeat(size));
      return writer.commit([insert("grants", row)]).then(
        () => stored.push(row.id),
        (error) => codes.add(error.cause.code),
      );
    });
    await Promise.all(commits);
  }
  expect([...codes]).toEqual(["SQLITE_FULL"]);
  expect(stored).toContain("0.1");

  db.pragma("max_page_count = 100000");
  await writer.commit([insert("grants", grant("later", "x".repeat(20_000)))]);
  db.close();
  expect(contentsOf(databaseFile(dir)).grants).toEqual([...stored, "later"]);
});

test("a scope's conversations of some kinds are found without reading those of other kinds", () => {
  const db = openDatabase(newFolder());
  const query =
    "SELECT data FROM conversations WHERE scope = 'a' AND kind IN ('b', 'c') ORDER BY seq";
  const [search] = db.prepare(`EXPLAIN QUERY PLAN ${query}`).all();
  db.close();
  expect(search.detail).toContain("(scope=? AND kind=?)");
});

test("PostgreSQL has a step for SQLite's newest format", () => {
  expect(CURRENT_FORMAT).toBe(MIGRATIONS.length);
});
