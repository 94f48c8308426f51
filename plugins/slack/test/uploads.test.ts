import type { OutboundFile, Place } from "@forkline/sdk";
import { expect, test } from "vitest";
import { open, part, setUp } from "./harness.ts";

const NEVER = new AbortController().signal;
const BYTES = Buffer.from("a,b");
const FILE: OutboundFile = { name: "a.csv", mediaType: "text/csv", size: 3, showAs: "document" };

const filePart = (place: Place, file: Partial<OutboundFile> = {}, caption = "") => ({
  ...part(place, caption),
  file: { ...FILE, ...file },
});

type Slack = Awaited<ReturnType<typeof setUp>>["slack"];
const called = (slack: Slack, method: string, times = 1) =>
  slack.until(() => slack.calls.filter((call) => call.method === method).length >= times);

test("a file's id comes only once Slack has posted it, and a thread can hang under it", async () => {
  const { slack, channel } = await setUp();
  const place = slack.group();
  slack.holdScans();
  const sending = channel.sendFile(filePart(place, {}, "For **you**, <!channel>"), BYTES, NEVER);
  await called(slack, "files.info", 2);
  slack.holdScans(false);
  const id = await sending;
  const files = [{ name: "a.csv", bytes: BYTES }];
  expect(slack.messages()).toMatchObject([
    { id, text: "For you, <!channel>", files, pinged: false },
  ]);
  const root = await channel.resolveReference({ ...place, threadId: String(id) }, id);
  expect(root).toMatchObject({ fromSelf: true });
});

test("a file for a locked thread goes to the top level, and is found there", async () => {
  const { slack, channel } = await setUp();
  const group = slack.group({ kind: "group" });
  const [since, sent] = [Date.now(), filePart(await slack.thread(group))];
  slack.restrict(group, "restricted_action_thread_locked");
  const id = await channel.sendFile(sent, BYTES, NEVER);
  expect(slack.messages().map(({ place }) => place)).toEqual([group]);
  expect(await (await open(slack.settings)).findSent(sent, since)).toBe(id);
});

test("without files:write the error names the scope, and text still goes", async () => {
  const { slack, channel, dm } = await setUp({ missingScopes: ["files:write"] });
  const failure = { kind: "forbidden", message: expect.stringContaining("files:write") };
  await expect(channel.sendFile(filePart(dm), BYTES, NEVER)).rejects.toMatchObject(failure);
  await channel.send(part(dm, "Sorry"));
  expect(slack.messages()).toMatchObject([{ text: "Sorry" }]);
});

test("an aborted upload closes its connection, and is not found", async () => {
  const { slack, channel, dm } = await setUp();
  const [since, sent, stop] = [Date.now(), filePart(dm), new AbortController()];
  slack.stallUploads();
  const sending = channel.sendFile(sent, BYTES, stop.signal).catch((error) => error);
  await slack.until(() => slack.stalledUploads() === 1);
  stop.abort();
  expect(await sending).toMatchObject({ kind: "unknown" });
  await slack.until(() => slack.stalledUploads() === 0);
  expect(await channel.findSent(sent, since)).toBeUndefined();
});

test.each([
  ["files.completeUploadExternal", { kind: "reset-after" }],
  ["files.info", { kind: "rate-limit", retryAfterMs: 1000 }],
] as const)(
  "a fault of %s leaves the outcome unknown, and the file is found",
  async (method, fault) => {
    const { slack, channel, dm } = await setUp();
    const [since, sent] = [Date.now(), filePart(dm)];
    slack.failMethod(method, fault);
    await expect(channel.sendFile(sent, BYTES, NEVER)).rejects.toMatchObject({ kind: "unknown" });
    const id = await channel.findSent(sent, since);
    expect(slack.messages()).toMatchObject([{ id }]);
  },
);

test("after a restart a posted file is found by its name and size, for one part only", async () => {
  const { slack, channel } = await setUp();
  const [since, place] = [Date.now(), await slack.thread(slack.group())];
  const name = "R&amp;D <Käse>.csv";
  const id = await channel.sendFile(filePart(place, { name }), BYTES, NEVER);
  const restarted = await open(slack.settings);
  const find = (file: Partial<OutboundFile>) => restarted.findSent(filePart(place, file), since);
  expect(await find({ name, size: 4 })).toBeUndefined();
  expect(await find({ name: "b.csv" })).toBeUndefined();
  expect(await find({ name })).toBe(id);
  expect(await find({ name })).toBeUndefined();
});

test("after a restart, a file that Slack is still scanning is waited for", async () => {
  const { slack, channel, dm } = await setUp();
  const [since, sent, kill] = [Date.now(), filePart(dm), new AbortController()];
  slack.holdScans();
  const sending = channel.sendFile(sent, BYTES, kill.signal).catch((error) => error);
  await called(slack, "files.info");
  kill.abort();
  await sending;
  const polls = slack.calls.filter(({ method }) => method === "files.info").length;
  const finding = (await open(slack.settings)).findSent(sent, since);
  await called(slack, "files.info", polls + 1);
  slack.holdScans(false);
  const id = await finding;
  expect(slack.messages()).toMatchObject([{ id }]);
});
