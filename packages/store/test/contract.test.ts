/** What every implementation of the store port must do. A new store is one more row of `STORES`. */
import {
  add,
  Conflict,
  expectCount,
  expectRow,
  insert,
  LeaseLost,
  put,
  putFile,
  remove,
  removeFile,
  removeOlder,
  SEARCHABLE_FIELDS,
  update,
} from "@forkline/core";
import { describe, expect, onTestFinished, test } from "vitest";
import { createDatabase } from "../../../test/postgres/database.ts";
import { PostgresStore } from "../src/index.ts";
import { grant, openStore as openSqlite } from "./folder.ts";

async function openPostgres() {
  const url = await createDatabase(process.env.TEST_POSTGRES_URL);
  const store = await PostgresStore.forGateway({ url, takeoverMs: 60_000 });
  onTestFinished(() => store.close());
  return store;
}

/** Each function gives an empty store, and closes it when the test ends. */
const STORES = process.env.TEST_POSTGRES_URL
  ? { PostgreSQL: openPostgres }
  : { SQLite: async () => openSqlite() };

const idsOf = (rows) => rows.map(({ id }) => id);

describe.each(Object.entries(STORES))("%s", (_, openStore) => {
  test("a commit applies whole or not at all, and takes none beside it down", async () => {
    const store = await openStore();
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
    const store = await openStore();
    await store.commit([
      put("grants", { ...grant("a"), sameAs: "b" }),
      put("grants", { id: "a", at: 2, sameAs: undefined }),
      add("grants", { id: "a", at: 3 }),
      update("grants", "missing", { name: "Bob" }),
    ]);
    expect(await store.find("grants", {})).toEqual([{ id: "a", name: "Ann", at: 5 }]);
  });

  test("ids and text come back as they went in", async () => {
    const store = await openStore();
    const keys = [
      "100.100000",
      "100.1",
      "9007199254740993",
      "007",
      "' OR 1 --",
      "\u0000😀",
      "\\u0000 \uffff0000 \\\u0000",
    ];
    await store.commit(keys.map((key) => insert("links", { id: key, placeKey: key, text: key })));
    for (const key of keys) {
      expect(await store.find("links", { placeKey: key })).toEqual([
        { id: key, placeKey: key, text: key },
      ]);
    }
  });

  test("rows are found in the order of writing or by time, a page at a time", async () => {
    const store = await openStore();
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
    const store = await openStore();
    await store.commit([
      insert("inbox", { id: "old", state: "done", at: 9 }),
      insert("inbox", { id: "recent", state: "done", at: 10 }),
      insert("inbox", { id: "unfinished", state: "new", at: 1 }),
      removeOlder("inbox", { state: "done" }, 10),
    ]);
    expect(idsOf(await store.find("inbox", {}))).toEqual(["recent", "unfinished"]);
  });

  test("an expected count fails a commit once a matching row has been added", async () => {
    const store = await openStore();
    const one = expectCount("queue", { conversationId: "c" }, 1);
    await store.commit([
      insert("queue", { id: "a", conversationId: "c" }),
      insert("queue", { id: "b", conversationId: "other" }),
    ]);
    await store.commit([one, insert("queue", { id: "c", conversationId: "c" })]);
    await expect(store.commit([one])).rejects.toThrow(Conflict);
  });

  test("one place has one open fork", async () => {
    const store = await openStore();
    const open = (id) =>
      store.commit([insert("conversations", { id, bindingKey: "here", state: "open" })]);
    await open("a");
    await expect(open("b")).rejects.toThrow(Conflict);
    await store.commit([update("conversations", "a", { state: "saved" })]);
    await open("b");
  });

  test("a path follows its own branch, whole or from what its compaction kept", async () => {
    const store = await openStore();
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

  test("a context that has been read shows a later change, and a removal", async () => {
    const store = await openStore();
    const texts = async () => (await store.path("b", "context")).map(({ text }) => text);
    await store.commit([
      insert("entries", { id: "a", depth: 0, kind: "user", text: "secret" }),
      insert("entries", { id: "b", depth: 1, parentId: "a", kind: "user", text: "hello" }),
    ]);
    expect(await texts()).toEqual(["secret", "hello"]);
    const changed = store.commit([update("entries", "a", { text: "erased" })]);
    await Promise.all([texts(), changed]);
    expect(await texts()).toEqual(["erased", "hello"]);
    await store.commit([remove("entries", "a")]);
    expect(await texts()).toEqual(["hello"]);
  });

  test("a search keeps to its scope, and reads no word as syntax", async () => {
    const store = await openStore();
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

  test("a search follows an entry's changed text, whether or not it was searched before", async () => {
    const store = await openStore();
    const said = (id) => insert("entries", { id, conversationId: "c", kind: "user", text: "old" });
    await store.commit([insert("conversations", { id: "c", scope: "s" }), said("a")]);
    expect(idsOf(await store.search("s", "old", 5))).toEqual(["a"]);
    await store.commit([said("b"), said("c")]);
    await store.commit(["a", "c"].map((id) => update("entries", id, { text: "new" })));
    expect(idsOf(await store.search("s", "old", 5))).toEqual(["b"]);
    expect(idsOf(await store.search("s", "new", 5)).sort()).toEqual(["a", "c"]);
  });

  test.each(Object.entries(SEARCHABLE_FIELDS))(
    "%s can be found and counted by each of its searchable fields",
    async (table, fields) => {
      const store = await openStore();
      const row = (id) => ({
        id,
        ...Object.fromEntries(fields.map((field) => [field, `${id} ${field}`])),
      });
      await store.commit(["a", "b", "c"].map((id) => insert(table, row(id))));
      expect(await store.count(table, {})).toBe(3);
      for (const field of fields) {
        expect(idsOf(await store.find(table, { [field]: `b ${field}` }))).toEqual(["b"]);
        const either = { [field]: [`c ${field}`, `a ${field}`] };
        expect(idsOf(await store.find(table, either))).toEqual(["a", "c"]);
        expect(await store.count(table, either)).toBe(2);
      }
    },
  );

  test("a row's keys keep their order, at any depth", async () => {
    const store = await openStore();
    const entry = {
      id: "e",
      raw: { zebra: 1, b: { z: 1, aa: 2 }, a: [{ y: 1, x: 2 }] },
      kind: "user",
    };
    await store.commit([insert("entries", entry)]);
    expect(JSON.stringify(await store.get("entries", "e"))).toBe(JSON.stringify(entry));
  });

  test("changing one field leaves the others' bytes and order as they were", async () => {
    const store = await openStore();
    const entry = {
      id: "e",
      z: null,
      text: "half \ud83d, \u0000 and \uffff",
      raw: { b: 1e21, a: 0.1 },
    };
    await store.commit([insert("entries", entry)]);
    await store.commit([
      expectRow("entries", "e", { ...entry, missing: undefined }),
      update("entries", "e", { added: [1], z: "set" }),
    ]);
    const changed = JSON.stringify({ ...entry, z: "set", added: [1] });
    expect(JSON.stringify(await store.get("entries", "e"))).toBe(changed);
    const unset = expectRow("entries", "e", { added: undefined });
    await expect(store.commit([unset])).rejects.toThrow(Conflict);
  });

  test("a file keeps its bytes when another with the same bytes is removed", async () => {
    const store = await openStore();
    const bytes = Buffer.from([0, 255, 1]);
    await store.commit([putFile("a", bytes), putFile("b", bytes)]);
    await store.commit([removeFile("a"), removeFile("missing")]);
    expect(await store.readFile("a")).toBeUndefined();
    expect(Buffer.from(await store.readFile("b"))).toEqual(bytes);
  });

  test("a lease has one holder, and a commit under one that has ended is refused", async () => {
    const store = await openStore();
    const { signal } = new AbortController();
    const first = await store.acquire("chat", signal);
    const order = [];
    const second = store.acquire("chat", signal).finally(() => order.push("second acquired"));
    (await store.acquire("another chat", signal)).release();
    await store.commit([insert("grants", grant("a"))], { lease: first });
    order.push("first released");
    first.release();
    const lease = await second;
    expect(order).toEqual(["first released", "second acquired"]);

    const late = store.commit([insert("grants", grant("b"))], { lease: first });
    await expect(late).rejects.toThrow(LeaseLost);
    first.release();
    await store.commit([insert("grants", grant("c"))], { lease });
    expect(idsOf(await store.find("grants", {}))).toEqual(["a", "c"]);
  });

  test("a wait for a lease ends when its signal aborts", async () => {
    const store = await openStore();
    const stop = new AbortController();
    await store.acquire("chat", stop.signal);
    const waiting = store.acquire("chat", stop.signal);
    stop.abort(new Error("Stopping"));
    await expect(waiting).rejects.toThrow("Stopping");
  });
});
