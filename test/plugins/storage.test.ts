import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { memoryStorage } from "@forkline/sdk";
import { databaseFile, SqliteStore } from "@forkline/store";
import { describe, expect, onTestFinished, test } from "vitest";
import { pluginStorage } from "../../packages/core/src/channels/storage.ts";

const ACCOUNT = { channel: "chat", accountId: "default" };

function folder() {
  const dir = mkdtempSync(join(tmpdir(), "forkline-storage-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return dir;
}

function openStore(dir = folder()) {
  const store = new SqliteStore(dir);
  onTestFinished(() => store.close());
  return store;
}

describe.each([
  ["the database", () => pluginStorage(openStore(), ACCOUNT)],
  ["memory", () => memoryStorage()],
])("a plugin's storage in %s", (_, open) => {
  test("sets, replaces, lists and deletes keys of any spelling", async () => {
    const storage = open();
    const keys = ["", "a/b", "a%2Fb", "__proto__", "nul\0", "x".repeat(5000)];
    for (const key of keys) await storage.set(key, { key });
    for (const key of keys) expect(await storage.get(key)).toEqual({ key });
    expect(await storage.keys()).toEqual(keys.toSorted());

    await storage.set("a/b", null);
    await storage.delete("a%2Fb");
    await storage.delete("never set");
    expect(await storage.get("a/b")).toBeNull();
    expect(await storage.get("a%2Fb")).toBeUndefined();
    expect(await storage.keys("a")).toEqual(["a/b"]);
  });

  test("keeps the last of several writes that were not awaited", async () => {
    const storage = open();
    await Promise.all([1, 2, 3].map((value) => storage.set("cursor", value)));
    expect(await storage.get("cursor")).toBe(3);
  });

  test("refuses what JSON would lose, and then writes none of the keys", async () => {
    const storage = open();
    await storage.setMany({ a: 1, b: 2 });
    await expect(storage.setMany({ a: 3, c: [Buffer.from("x")] })).rejects.toThrow(/as base64/);
    await expect(storage.set("a", new Map())).rejects.toThrow(/no Map/);
    await expect(storage.set("a", undefined)).rejects.toThrow(/use delete/);
    await expect(storage.get(7)).rejects.toThrow(/must be a string/);
    await storage.setMany({ b: undefined });
    expect([await storage.keys(), await storage.get("a")]).toEqual([["a"], 1]);
  });
});

test("a backup holds each account's own values, large ones too", async () => {
  const store = openStore();
  const large = "é".repeat(3_000_000);
  const other = { ...ACCOUNT, accountId: "work" };
  await pluginStorage(store, ACCOUNT).setMany({ keys: large, same: 1 });
  await pluginStorage(store, other).set("same", 1);
  await pluginStorage(store, ACCOUNT).delete("same");

  const restored = join(folder(), "data");
  mkdirSync(restored);
  store.backup(databaseFile(restored));
  const copy = openStore(restored);
  expect((await pluginStorage(copy, ACCOUNT).get("keys")) === large).toBe(true);
  expect(await pluginStorage(copy, other).keys()).toEqual(["same"]);
  expect(await pluginStorage(copy, other).get("same")).toBe(1);
});
