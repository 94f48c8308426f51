/** File parts in the outbox, on a channel that records its calls. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DEFAULT_CONFIG, putFile, retryDelivery } from "@forkline/core";
import { DeliveryError } from "@forkline/sdk";
import { SqliteStore } from "@forkline/store";
import { silentLog } from "@forkline/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { capabilitiesOf } from "../../packages/core/src/channels/accounts.ts";
import { compose, piecesOf } from "../../packages/core/src/delivery/compose.ts";
import {
  filePieces,
  toPartFile,
  whyUnsendable,
} from "../../packages/core/src/delivery/file-parts.ts";
import { Outbox } from "../../packages/core/src/delivery/outbox.ts";
import { Activity } from "../../packages/core/src/kernel/activity.ts";
import { createCommit } from "../../packages/core/src/kernel/commit.ts";
import { Events } from "../../packages/core/src/kernel/events.ts";

const place = { chatId: "1", chatType: "direct" };
const route = { channel: "test", accountId: "default", place, mode: "off", person: { id: "job" } };
const file = (id) => toPartFile({ id, name: `${id}.txt`, mediaType: "text/plain", size: 1 });

async function openOutbox(methods = {}) {
  const dir = mkdtempSync(join(tmpdir(), "forkline-"));
  const store = new SqliteStore(dir);
  const calls = [];
  const record = (call) => String(calls.push(call));
  const api = {
    send: async ({ content }) => record(`send ${content.text}`),
    edit: async (id) => record(`edit ${id}`),
    delete: async (_, id) => record(`delete ${id}`),
    sendFile: async ({ content }, bytes) => record(`upload ${bytes} ${content.text}`.trim()),
    ...methods,
  };
  const plugin = { threading: { style: "quote" }, limits: { textLength: 100 } };
  const account = {
    ...route,
    plugin,
    api,
    can: capabilitiesOf(plugin, api),
    health: { state: "up" },
  };
  const events = new Events();
  const runtime = {
    store,
    events,
    commit: createCommit(store, events),
    activity: new Activity(),
    accounts: new Map([["test/default", account]]),
    config: () => DEFAULT_CONFIG,
    features: [],
    now: Date.now,
    log: silentLog,
    redact: (text) => text,
  };
  const outbox = new Outbox(runtime, account);
  events.on("partDue", ({ placeKey }) => outbox.wake(placeKey));
  onTestFinished(async () => {
    vi.useRealTimers();
    outbox.stop();
    await outbox.ended();
    store.close();
    rmSync(dir, { recursive: true });
  });
  await store.commit(["a", "b"].map((id) => putFile(id, Buffer.from(id))));
  const write = async (pieces) =>
    runtime.commit(await compose(runtime, { turnId: "turn", route }, { pieces, payload: {} }));
  const writeFile = (id, caption) => write(filePieces(runtime, route, file(id), caption));
  const writeText = (text) => write(piecesOf(runtime, route, text));
  return { runtime, outbox, calls, writeFile, writeText, settled: () => outbox.ended() };
}

test("a revision to, from or of a file removes the message and sends a new one", async () => {
  const { calls, writeFile, writeText, settled } = await openOutbox();
  await writeText("one").then(settled);
  await writeFile("a").then(settled);
  await writeFile("a").then(settled);
  await writeFile("b", "note").then(settled);
  await writeText("two").then(settled);
  await writeText("three").then(settled);
  await writeFile("a").then(settled);
  await writeText("").then(settled);
  expect(calls.join(", ")).toBe(
    "send one, delete 1, upload a, delete 3, upload b note, delete 5, send two, edit 7, delete 7, upload a, delete 10",
  );
});

test("an upload that hangs is aborted before each retry, and reported after the third", async () => {
  const signals = [];
  const abortedAtStart = [];
  const { calls, writeFile, settled } = await openOutbox({
    sendFile(_part, _bytes, signal) {
      abortedAtStart.push(signals.map(({ aborted }) => aborted));
      signals.push(signal);
      return new Promise(() => {});
    },
  });
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  await writeFile("a");
  while (calls.length === 0) await vi.advanceTimersByTimeAsync(10_000);
  await settled();
  expect(abortedAtStart).toEqual([[], [true], [true, true]]);
  expect(calls).toEqual(["send I could not send “a.txt”. No answer within 30 s"]);
});

test("a stop aborts an upload, and its part stays due", async () => {
  const sendFile = vi.fn(() => new Promise(() => {}));
  const { runtime, outbox, writeFile, settled } = await openOutbox({ sendFile });
  await writeFile("a");
  await vi.waitUntil(() => sendFile.mock.lastCall);
  outbox.stop();
  await settled();
  expect(sendFile.mock.lastCall[2].aborted).toBe(true);
  expect(await runtime.store.count("parts", { state: "due" })).toBe(1);
});

test("a file that is found after an unknown outcome is left as it is", async () => {
  const sendFile = vi.fn().mockRejectedValue(new DeliveryError("unknown", "Cut off"));
  const findSent = async ({ file }) => (file.name === "a.txt" ? "found" : undefined);
  const { runtime, calls, writeFile, settled } = await openOutbox({ sendFile, findSent });
  await writeFile("a").then(settled);
  expect([sendFile.mock.calls.length, calls]).toEqual([1, []]);
  expect(await runtime.store.find("parts", {})).toMatchObject([
    { messageId: "found", state: "shown" },
  ]);
});

test("a caption whose markup is refused goes out again with its file", async () => {
  const sendFile = vi
    .fn(async () => "1")
    .mockRejectedValueOnce(new DeliveryError("bad-format", "No"));
  const { calls, writeFile, settled } = await openOutbox({ sendFile });
  await writeFile("a", "**note**").then(settled);
  expect(sendFile.mock.calls.map(([part]) => part.content.text)).toEqual(["note", "note"]);
  expect(calls).toEqual([]);
});

test("a channel without files says so", async () => {
  const { runtime } = await openOutbox({ sendFile: undefined });
  expect(whyUnsendable(runtime, route, file("a"))).toBe("This chat (test) cannot take files.");
});

test("a retried file takes back the notice that it could not be sent", async () => {
  const sendFile = vi
    .fn(async () => "file")
    .mockRejectedValueOnce(new DeliveryError("forbidden", "No"));
  const { runtime, calls, writeFile, settled } = await openOutbox({ sendFile });
  await writeFile("a").then(settled);
  const [{ id }] = await runtime.store.find("parts", { state: "failed" });
  await runtime.commit((await retryDelivery(runtime, id)).changes).then(settled);
  expect([sendFile.mock.calls.length, calls]).toEqual([
    2,
    ["send I could not send “a.txt”. No", "delete 1"],
  ]);
});
