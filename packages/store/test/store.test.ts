import { insert, putFile, removeFile, update } from "@forkline/core";
import { expect, test } from "vitest";
import { openDatabase } from "../src/database.ts";
import { newFolder, openStore } from "./folder.ts";

const idsOf = (rows) => rows.map(({ id }) => id);

test("equal files take the room of one, which is freed with the last of them", async () => {
  const dir = newFolder();
  const store = openStore(dir);
  const db = openDatabase(dir);
  const blobs = () => db.prepare("SELECT count(*) FROM blobs").pluck().get();
  await store.commit(["a", "b"].map((id) => putFile(id, Buffer.from("the same"))));
  expect(blobs()).toBe(1);
  await store.commit([removeFile("a"), removeFile("b")]);
  expect(blobs()).toBe(0);
  db.close();
});

test("a search finds each entry once, across batches of indexing and a reopening", async () => {
  const dir = newFolder();
  const ids = Array.from({ length: 450 }, (_, index) => `e${index}`);
  const store = openStore(dir);
  await store.commit([insert("conversations", { id: "c", scope: "person:sam" })]);
  for (const id of ids) {
    const entry = { id, conversationId: "c", kind: "user", text: "quince" };
    await store.commit([insert("entries", entry)], { repeatable: true });
  }
  const found = await openStore(dir).search("person:sam", "quince", 1000);
  expect(idsOf(found).sort()).toEqual(ids.sort());
});

test("a context shows what another program has changed since it was read", async () => {
  const dir = newFolder();
  const store = openStore(dir);
  await store.commit([insert("entries", { id: "a", depth: 0, kind: "user", text: "old" })]);
  expect(await store.path("a", "context")).toMatchObject([{ text: "old" }]);
  await openStore(dir).commit([update("entries", "a", { text: "new" })]);
  expect(await store.path("a", "context")).toMatchObject([{ text: "new" }]);
});
