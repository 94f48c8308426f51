/** Two stores on one database, as two gateways have them. */
import { once } from "node:events";
import {
  Conflict,
  expectRow,
  insert,
  LeaseLost,
  put,
  putFile,
  remove,
  removeFile,
} from "@forkline/core";
import { PostgresStore } from "@forkline/store";
import { expect, inject, onTestFinished, test, vi } from "vitest";
import { createDatabase, cutConnections, query } from "./database.ts";

const { signal } = new AbortController();
const grant = (id) => insert("grants", { id, name: "Ann", at: 1 });

/** Both start at once on an empty database, so one has to wait for the other's migration. */
async function twoStores(takeoverMs = 60_000) {
  const url = await createDatabase(inject("postgres"));
  const stores = await Promise.all([1, 2].map(() => PostgresStore.forGateway({ url, takeoverMs })));
  for (const store of stores) onTestFinished(() => store.close());
  return [...stores, url];
}

test("a lease passes on when it is released, and when its holder is cut off", async () => {
  const [a, b, url] = await twoStores();
  const first = await a.acquire("chat", signal);
  expect(await b.peers.tryAcquire("chat")).toBeUndefined();
  expect([...(await b.peers.holders(["chat", "free"]))]).toEqual([["chat", a.peers.name]]);
  first.release();
  const second = await b.acquire("chat", signal);

  await cutConnections(url);
  const third = await a.acquire("chat", signal).then(async (lease) => {
    // The cut may reach this store only after it has asked.
    await a.commit([grant("probe")], { lease }).catch(() => {});
    return lease.lost.aborted ? a.acquire("chat", signal) : lease;
  });
  await vi.waitFor(
    () => expect([second.lost.aborted, b.problem]).toEqual([true, undefined]),
    30_000,
  );
  await expect(b.commit([grant("late")], { lease: second })).rejects.toThrow(LeaseLost);
  await a.commit([grant("new")], { lease: third });
  expect(await b.get("grants", "late")).toBeUndefined();
});

test("a process that wakes from a freeze knows at once that its lease is gone", async () => {
  const [a] = await twoStores(2000);
  const lease = await a.acquire("chat", signal);
  lease.confirm();
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1600);
  expect(() => lease.confirm()).toThrow(LeaseLost);
});

test("what a commit publishes reaches the other store only if it is written", async () => {
  const [a, b] = await twoStores();
  const heard = { a: [], b: [] };
  const events = new EventTarget();
  a.peers.listen({ message: (text) => heard.a.push(text) });
  b.peers.listen({
    message: (text) => heard.b.push(text) && events.dispatchEvent(new Event(text)),
  });
  const last = once(events, "last");
  await Promise.allSettled([
    a.commit([grant("x")], { publish: ["written"] }),
    a.commit([grant("x")], { publish: ["refused"] }),
    a.commit([], { publish: ["x".repeat(9000), "last"] }),
  ]);
  await last;
  expect(heard).toEqual({ a: [], b: ["written", "last"] });
});

test("of two stores that expect the same missing row, one wins", async () => {
  const [a, b] = await twoStores();
  for (let round = 0; round < 30; round++) {
    const id = `row ${round}`;
    const claim = (store, name) =>
      store.commit([expectRow("grants", id, { name: undefined }), put("grants", { id, name })]);
    const results = await Promise.allSettled([claim(a, "a"), claim(b, "b")]);
    expect(results.filter(({ reason }) => reason instanceof Conflict)).toHaveLength(1);
  }
});

test("after a purge, the tables' files hold nothing that was removed", async () => {
  const [a, , url] = await twoStores();
  const holders = async () => {
    await query(url, "CHECKPOINT");
    const sql = `SELECT relname FROM pg_class WHERE pg_relation_filepath(oid) IS NOT NULL
      AND position('zanzibar' IN pg_read_binary_file(pg_relation_filepath(oid))) > 0`;
    return (await query(url, sql)).map(({ relname }) => relname);
  };
  const entry = (id, text) => insert("entries", { id, kind: "user", text });
  await a.commit([
    entry("e", "zanzibar"),
    entry("f", "kept"),
    putFile("f", Buffer.from("zanzibar")),
  ]);
  await query(url, "ANALYZE");
  await a.commit([remove("entries", "e"), removeFile("f")]);
  expect(await holders()).toEqual(expect.arrayContaining(["entries", "blobs"]));
  await a.purge(signal);
  expect(await holders()).toEqual([]);
  expect(await a.get("entries", "f")).toMatchObject({ text: "kept" });
});
