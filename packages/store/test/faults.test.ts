import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTick } from "node:timers/promises";
import { insert, putFile, SEARCHABLE_FIELDS, update } from "@forkline/core";
import Database from "better-sqlite3";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { databaseFile } from "../src/database.ts";
import { SqliteStore } from "../src/store.ts";
import { grant, newFolder, openStore } from "./folder.ts";
import { zeroPage } from "./pages.ts";

const ENTRIES = 450;
const said = (id, text) => insert("entries", { id, conversationId: "c", kind: "user", text });
const found = async (store, word) => (await store.search("s", word, 1000)).length;

/** A closed database whose entries are all indexed. */
async function filled() {
  const dir = newFolder();
  const store = new SqliteStore(dir);
  await store.commit([
    insert("conversations", { id: "c", scope: "s" }),
    ...Array.from({ length: ENTRIES }, (_, n) => said(`e${n}`, `quince word${n}`)),
    insert("grants", grant("long", "x".repeat(20_000))),
    putFile("file", Buffer.alloc(20_000, 1)),
  ]);
  await found(store, "quince");
  store.close();
  return dir;
}

function lock(dir) {
  const db = new Database(databaseFile(dir));
  db.exec("BEGIN IMMEDIATE");
  onTestFinished(() => db.close());
  return () => db.close();
}

test("under a lock commits wait in order, while reads and searches go on", async () => {
  const dir = await filled();
  const store = openStore(dir);
  const unlock = lock(dir);
  const commits = [];
  for (const id of ["a", "b", "c"]) {
    commits.push(store.commit([insert("grants", grant(id)), said(id, "quince")]));
    await nextTick();
  }
  expect(await found(store, "quince")).toBe(ENTRIES);
  expect(await store.get("grants", "a")).toBeUndefined();
  unlock();
  await Promise.all(commits);
  expect((await store.find("grants", {})).map(({ id }) => id)).toEqual(["long", "a", "b", "c"]);
  expect(await found(store, "quince")).toBe(ENTRIES + 3);
  expect(store.problem).toBeUndefined();
});

test("a long lock fails the commits that may not wait, and its end is noticed with no commit", async () => {
  const dir = newFolder();
  const store = openStore(dir);
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const unlock = lock(dir);
  const stopping = new AbortController();
  const outcomes = [];
  for (const retryUntil of [undefined, stopping.signal]) {
    store.commit([insert("grants", grant("a"))], { retryUntil }).catch((e) => outcomes.push(e));
  }
  await vi.advanceTimersByTimeAsync(6000);
  expect(outcomes.map(String)).toEqual([expect.stringContaining("locked by another program")]);
  expect(store.problem.kind).toBe("locked");
  stopping.abort();
  await vi.advanceTimersByTimeAsync(100);
  expect(outcomes).toHaveLength(2);
  unlock();
  await vi.advanceTimersByTimeAsync(100);
  expect(store.problem).toBeUndefined();
  expect(await store.count("grants", {})).toBe(0);
});

test("a lock is found while nothing is being written", async () => {
  const dir = newFolder();
  const store = openStore(dir);
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  lock(dir);
  store.testLock();
  await vi.advanceTimersByTimeAsync(6000);
  expect(store.problem.kind).toBe("locked");
});

describe.each(["words_data", "words_idx", "words_docsize", "words_config"])(
  "a zeroed page in %s is mended",
  (table) => {
    test.each([
      ["the scan", (store) => store.scan()],
      ["a search", () => {}],
      ["a changed text", (store) => store.commit([update("entries", "e449", { text: "quince" })])],
    ])("by %s", async (_, meet) => {
      const dir = await filled();
      zeroPage(databaseFile(dir), table);
      const store = openStore(dir);
      await meet(store);
      await store.commit([said("new", "quince")]);
      expect(await found(store, "quince")).toBe(ENTRIES + 1);
      expect([store.problem, store.check()]).toEqual([undefined, []]);
      store.backup(join(dir, "copy.db"));
    });
  },
);

test("the scan finds a zeroed page in any other table, and names the latest backup", async () => {
  const dir = await filled();
  const backup = join(dir, "monday.db");
  const first = new SqliteStore(dir);
  await first.scan();
  expect(first.problem).toBeUndefined();
  first.backup(backup);
  first.close();
  for (const table of [...Object.keys(SEARCHABLE_FIELDS), "files", "blobs", "parts_1"]) {
    copyFileSync(backup, databaseFile(dir));
    zeroPage(databaseFile(dir), table);
    const store = new SqliteStore(dir);
    await store.scan();
    store.close();
    expect(store.problem?.message).toContain(`a page of ${table.replace("_1", "")} cannot be read`);
    expect(store.problem.message).toContain(`Restore the backup ${backup}`);
  }
});

test("damage inside a long row is found when the row is read", async () => {
  const dir = await filled();
  zeroPage(databaseFile(dir), "grants", "overflow");
  const store = openStore(dir);
  await expect(store.get("grants", "long")).rejects.toThrow(/is damaged.*Restore a backup/);
  expect(store.problem.kind).toBe("damaged");
});

test("a commit to a damaged table takes no other with it", async () => {
  const dir = await filled();
  zeroPage(databaseFile(dir), "parts");
  const store = openStore(dir);
  const changes = [insert("parts", { id: "p" }), insert("grants", grant("ann"))];
  const results = await Promise.allSettled(changes.map((change) => store.commit([change])));
  expect(results.map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);
  expect(store.problem.kind).toBe("damaged");
});
