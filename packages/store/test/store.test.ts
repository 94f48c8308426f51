import {
  add,
  Conflict,
  expect as expectRow,
  insert,
  prune,
  put,
  remove,
  update,
} from "@forkline/core";
import { expect, test } from "vitest";
import { grant, newFolder, openStore } from "./folder.ts";

const idsOf = (rows) => rows.map(({ id }) => id);

test("a commit applies whole or not at all, and takes none beside it down", async () => {
  const store = openStore();
  const results = await Promise.allSettled([
    store.commit([insert("grants", grant("a"))]),
    store.commit([insert("grants", grant("b")), insert("grants", grant("a"))]),
    store.commit([remove("grants", "a"), expectRow("grants", "a", { name: "Ann" })]),
    store.commit([insert("grants", grant("c"))]),
  ]);
  expect(results.map(({ reason }) => reason instanceof Conflict)).toEqual([
    false,
    true,
    true,
    false,
  ]);
  expect(idsOf(await store.find("grants", {}))).toEqual(["a", "c"]);
});

test("put merges, undefined clears, add sums, and update makes no row", async () => {
  const store = openStore();
  await store.commit([
    put("grants", { ...grant("a"), sameAs: "b" }),
    put("grants", { id: "a", at: 2, sameAs: undefined }),
    add("grants", { id: "a", at: 3 }),
    update("grants", "missing", { name: "Bob" }),
  ]);
  expect(await store.find("grants", {})).toEqual([{ id: "a", name: "Ann", at: 5 }]);
});

test("ids and text come back as they went in", async () => {
  const store = openStore();
  const keys = ["100.100000", "100.1", "9007199254740993", "007", "' OR 1 --", "\u0000😀"];
  await store.commit(keys.map((key) => insert("links", { id: key, placeKey: key, text: key })));
  for (const key of keys) {
    expect(await store.find("links", { placeKey: key })).toEqual([
      { id: key, placeKey: key, text: key },
    ]);
  }
});

test("rows are found in the order of writing or by time, a page at a time", async () => {
  const store = openStore();
  const times = { a: 30, b: 4, c: 200 };
  await store.commit(
    Object.entries(times).map(([id, at]) => insert("codes", { id, at, kind: "pair" })),
  );
  await store.commit([update("codes", "a", { name: "Ann" })]);
  const find = async (options) =>
    idsOf(await store.find("codes", { kind: "pair" }, options)).join("");
  expect(await find({})).toBe("abc");
  expect(await find({ by: "at" })).toBe("bac");
  expect(await find({ newestFirst: true, limit: 2 })).toBe("cb");
  expect(await find({ newestFirst: true, before: "c" })).toBe("ba");
});

test("pruning takes only the matching rows that are old enough", async () => {
  const store = openStore();
  await store.commit([
    insert("inbox", { id: "old", state: "done", at: 9 }),
    insert("inbox", { id: "recent", state: "done", at: 10 }),
    insert("inbox", { id: "unfinished", state: "new", at: 1 }),
    prune("inbox", { state: "done" }, 10),
  ]);
  expect(idsOf(await store.find("inbox", {}))).toEqual(["recent", "unfinished"]);
});

test("one place has one open fork", async () => {
  const store = openStore();
  const open = (id) =>
    store.commit([insert("conversations", { id, seatKey: "here", state: "open" })]);
  await open("a");
  await expect(open("b")).rejects.toThrow(Conflict);
  await store.commit([update("conversations", "a", { state: "saved" })]);
  await open("b");
});

test("a path follows its own branch, whole or from what its compaction kept", async () => {
  const store = openStore();
  const entry = (id, parentId, depth, more = {}) =>
    insert("entries", { id, parentId, depth, kind: "marker", ...more });
  await store.commit([
    entry("a", undefined, 0),
    entry("b", "a", 1),
    entry("side", "b", 2),
    entry("c", "b", 2),
    entry("summary", "c", 3, { kind: "compaction", keepDepth: 2 }),
    entry("d", "summary", 4),
  ]);
  expect(idsOf(await store.path("d", "whole"))).toEqual(["a", "b", "c", "summary", "d"]);
  expect(idsOf(await store.path("d", "context"))).toEqual(["c", "summary", "d"]);
  expect(idsOf(await store.path("side", "context"))).toEqual(["a", "b", "side"]);
  const above = ["a", "d", "side", "missing"].map((id) => store.isAncestor(id, "d"));
  expect(await Promise.all(above)).toEqual([true, true, false, false]);
});

test("a search keeps to its scope, and reads no word as syntax", async () => {
  const store = openStore();
  for (const id of ["sam", "sam2"]) {
    await store.commit([
      insert("conversations", { id, scope: `person:${id}` }),
      insert("entries", { id, conversationId: id, kind: "user", text: "Booking cafés or not" }),
    ]);
  }
  for (const words of ["book cafe", 'cafés" OR *', "NOT (booking"]) {
    expect(idsOf(await store.search("person:sam", words, 5))).toEqual(["sam"]);
  }
  expect(await store.search("person:sam", '" *', 5)).toEqual([]);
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
