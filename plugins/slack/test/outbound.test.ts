import { expect, test } from "vitest";
import { open, part, setUp } from "./harness.ts";

test("an answer in a DM has no thread_ts, and streams by editing", async () => {
  const { slack, channel, dm } = await setUp();
  const id = await channel.send(part({ ...dm, threadId: "" }, "Hel", { preview: true }));
  await channel.edit(id, part(dm, "Hello"));
  await channel.edit(id, part(dm, "Hello"));
  expect(slack.calls[0]?.params).not.toHaveProperty("thread_ts");
  expect(slack.messages()).toMatchObject([{ id, revisions: ["Hel", "Hello", "Hello"] }]);
});

test("a thread's id reaches Slack digit for digit", async () => {
  const { slack, channel, ann } = await setUp();
  const group = slack.group();
  const place = { ...group, threadId: slack.write(group, { user: ann, ts: "100.100000" }) };
  await channel.send(part(place, "here"));
  expect(slack.messages()[0]?.place).toEqual(place);
});

test("a part whose thread has vanished goes to top level, and is found there", async () => {
  const { slack, channel } = await setUp();
  const group = slack.group();
  const thread = await slack.thread(group);
  slack.remove(group, String(thread.threadId));
  const answer = part(thread, "still here");
  const id = await channel.send(answer);
  expect(slack.messages()).toMatchObject([{ id }]);
  expect(slack.messages()[0]?.place).toEqual(group);
  expect(await channel.findSent(answer, Date.now())).toBe(id);
});

test("an edit without buttons removes them", async () => {
  const { slack, channel, dm } = await setUp();
  const buttons = ["Allow", "Deny"].map((label) => ({ label, value: label }));
  const id = await channel.send(part(dm, "Run it?", { buttons }));
  expect(slack.messages()[0]?.buttons).toEqual(["Allow", "Deny"]);
  await channel.edit(id, part(dm, "Allowed."));
  expect(slack.messages()[0]?.buttons).toEqual([]);
});

test("a deleted part can be deleted again, but not edited", async () => {
  const { slack, channel, dm } = await setUp();
  const id = await channel.send(part(dm, "Working…"));
  await channel.delete(dm, id);
  await channel.delete(dm, id);
  expect(slack.messages()[0]?.deleted).toBe(true);
  await expect(channel.edit(id, part(dm, "x"))).rejects.toMatchObject({ kind: "target-gone" });
});

test.each([
  [
    { kind: "rate-limit", retryAfterMs: 3000 },
    { kind: "rate-limited", retryAfterMs: 3000 },
  ],
  [{ kind: "server-error" }, { kind: "unknown" }],
  [{ kind: "reset-before" }, { kind: "unknown" }],
  [{ kind: "reset-after" }, { kind: "unknown" }],
  [{ kind: "forbidden" }, { kind: "forbidden" }],
  [{ kind: "refusal", code: "internal_error" }, { kind: "unknown" }],
  [{ kind: "refusal", code: "invalid_blocks" }, { kind: "bad-format" }],
  [{ kind: "refusal", code: "token_revoked" }, { kind: "not-sent" }],
] as const)("%j fails a send as %j, after one attempt", async (fault, failure) => {
  const { slack, channel, dm } = await setUp();
  slack.failMethod("chat.postMessage", fault);
  await expect(channel.send(part(dm, "x"))).rejects.toMatchObject(failure);
  expect(slack.calls).toHaveLength(1);
});

test("a refused connection is not-sent", async () => {
  const { slack, dm } = await setUp();
  await slack.close();
  const channel = await open(slack.settings);
  await expect(channel.send(part(dm, "x"))).rejects.toMatchObject({ kind: "not-sent" });
});

test("a channel that the app is not in names the fix", async () => {
  const { slack, channel } = await setUp();
  await expect(channel.send(part(slack.group({ joined: false }), "x"))).rejects.toThrow("/invite");
});

test.each(["top level", "a thread"])(
  "an uncertain send at %s is found by its key",
  async (where) => {
    const { slack, channel, dm } = await setUp({ pageSize: 2 });
    const place = where === "a thread" ? await slack.thread(slack.group()) : dm;
    const [arrived, lost] = [part(place, "same"), part(place, "same")];
    const others = () => Promise.all([1, 2, 3].map(() => channel.send(part(place, "same"))));
    const since = Date.now();
    await others();
    slack.failNext({ kind: "reset-after" }, { kind: "reset-before" });
    for (const one of [arrived, lost]) await expect(channel.send(one)).rejects.toThrow();
    await others();
    expect(await channel.findSent(arrived, since)).toBe(slack.messages()[3]?.id);
    expect(await channel.findSent(lost, since)).toBeUndefined();
  },
);

test("a thread opens under a message or under its title, and never in a DM", async () => {
  const { slack, channel, dm } = await setUp();
  const place = slack.group();
  const under = await channel.send(part(place, "An answer"));
  expect(await channel.openThread({ place, title: "Trip", under })).toBe(under);
  expect(await channel.openThread({ place: dm, title: "Trip" })).toBeUndefined();
  const titled = await channel.openThread({ place, title: "<!here> Trip" });
  for (const threadId of [String(under), titled]) {
    await channel.renameThread({ ...place, threadId }, "Rome");
  }
  expect(slack.messages()).toMatchObject([
    { revisions: ["An answer"] },
    { id: titled, place, revisions: ["<!here> Trip", "Rome"], pinged: false },
  ]);
});

test("a person's direct chat is found from their id", async () => {
  const { channel, ann, dm } = await setUp();
  expect(await channel.directChat(ann)).toEqual(dm);
  await expect(channel.directChat("U0NOBODY")).rejects.toMatchObject({ kind: "forbidden" });
});

test("an edit that Slack refuses as a change of block kind goes by way of no blocks", async () => {
  const { slack, channel, dm } = await setUp();
  const id = await channel.send(part(dm, "Name"));
  slack.failMethod("chat.update", { kind: "refusal", code: "block_mismatch" });
  await channel.edit(id, part(dm, "| Name |\n| - |\n| Ann |"));
  expect(slack.messages()).toMatchObject([{ id, text: expect.stringContaining("| Ann") }]);
});

test.each([
  ["team_added_to_org", "not-sent"],
  ["org_login_required", "not-sent"],
  ["external_channel_migrating", "not-sent"],
  ["update_failed", "not-sent"],
  ["accesslimited", "not-sent"],
  ["streaming_state_conflict", "target-gone"],
  ["msg_blocks_too_many", "bad-format"],
  ["invalid_arguments", "bad-format"],
  ["ekm_access_denied", "forbidden"],
])("%s fails an edit as %s", async (code, kind) => {
  const { slack, channel, dm } = await setUp();
  const id = await channel.send(part(dm, "x"));
  slack.failMethod("chat.update", { kind: "refusal", code });
  await expect(channel.edit(id, part(dm, "y"))).rejects.toMatchObject({ kind });
});

test.each(["restricted_action_non_threadable_channel", "restricted_action_thread_locked"])(
  "after %s a part goes to the top level",
  async (restriction) => {
    const { slack, channel } = await setUp();
    const group = slack.group();
    const thread = await slack.thread(group);
    slack.restrict(group, restriction);
    await channel.send(part(thread, "answer"));
    expect(slack.messages().map(({ place }) => place)).toEqual([group]);
  },
);

test.each([
  ["is_archived", "Unarchive"],
  ["restricted_action_read_only_channel", "admin"],
  ["restricted_action_thread_only_channel", "replyToMode"],
])("%s names the fix", async (restriction, fix) => {
  const { slack, channel } = await setUp();
  const group = slack.group();
  slack.restrict(group, restriction);
  await expect(channel.send(part(group, "x"))).rejects.toThrow(fix);
});

test.each([
  ["the response is lost", "reset-after", []],
  ["the response is lost and history is down", "reset-after", [{ kind: "server-error" }]],
  ["the request is lost", "reset-before", []],
])("one root is posted when %s", async (_, kind, historyFaults) => {
  const { slack, channel } = await setUp();
  const request = { place: slack.group(), title: "Trip" };
  const older = await channel.openThread(request);
  slack.failNext({ kind });
  slack.failMethod("conversations.history", ...historyFaults);
  const root = await channel.openThread(request).catch(() => channel.openThread(request));
  const newer = await channel.openThread(request);
  expect(slack.messages().map(({ id }) => id)).toEqual([older, root, newer]);
});

test("a channel with threads turned off gets no thread and no root", async () => {
  const { slack, channel } = await setUp();
  const place = slack.group();
  slack.restrict(place, "restricted_action_non_threadable_channel");
  expect(await channel.openThread({ place, title: "Trip" })).toBeUndefined();
  expect(slack.messages()).toEqual([]);
});
