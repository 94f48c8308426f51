import { inspect } from "node:util";
import { expect, test } from "vitest";
import { host, part, start } from "./harness.ts";

test("an answer in a topic stays there and quotes the question", async () => {
  const { telegram, channel, from } = await start();
  const place = await telegram.thread(telegram.group());
  const replyToId = await telegram.say({ place, from, text: "2 + 2?" });
  await channel.typing?.(place);
  const id = await channel.send(part(place, "Four.", { replyToId }));
  expect(telegram.messages()).toMatchObject([{ id, place, text: "Four.", replyToId }]);
  const topic = { params: { message_thread_id: Number(place.threadId) } };
  expect(telegram.calls).toMatchObject([{ method: "sendChatAction", ...topic }, topic]);
});

test("a send to the General topic names no topic", async () => {
  const { telegram, channel } = await start();
  const forum = telegram.group();
  await channel.send(part(forum, "a"));
  await channel.send(part({ ...forum, threadId: "1" }, "b"));
  expect(telegram.messages().map(({ place }) => place)).toEqual([forum, forum]);
});

test("an answer to a deleted or invisible question arrives in its place with no quote", async () => {
  const { telegram, channel, from } = await start();
  const place = await telegram.thread(telegram.group());
  const deleted = await telegram.say({ place, from, text: "oops" });
  telegram.remove(place, deleted);
  for (const replyToId of [deleted, "0-1001-1-1"])
    await channel.send(part(place, "a", { replyToId }));
  const unquoted = { place, replyToId: undefined };
  expect(telegram.messages()).toMatchObject([unquoted, unquoted]);
});

test("edits change text and buttons, may repeat, and fail once the message is gone", async () => {
  const { telegram, channel, dm } = await start();
  const buttons = [{ label: "Save", value: "v".repeat(64) }];
  const id = await channel.send(part(dm, "One", { buttons }));
  expect(telegram.messages()[0]?.buttons).toEqual(["Save"]);
  for (const _ of [1, 2]) await channel.edit?.(id, part(dm, "Two"));
  for (const _ of [1, 2]) await channel.delete?.(dm, id);
  expect(telegram.messages()).toMatchObject([
    { revisions: ["One", "Two"], buttons: undefined, deleted: true },
  ]);
  await expect(channel.edit?.(id, part(dm, "Three"))).rejects.toMatchObject({
    kind: "target-gone",
  });
});

test("a part follows its group to a supergroup, and can be edited there", async () => {
  const { telegram, channel, from } = await start({ idsPerChat: true });
  const old = telegram.group("basic");
  const replyToId = await telegram.say({ place: old, from, text: "hi" });
  const before = await channel.send(part(old, "Before"));
  const place = telegram.migrate(old);
  await expect(channel.edit?.(before, part(old, "x"))).rejects.toMatchObject({
    kind: "target-gone",
  });
  const id = await channel.send(part(old, "Hel", { replyToId }));
  await channel.edit?.(id, part(old, "Hello"));
  expect(telegram.messages()[1]).toMatchObject({ place, text: "Hello", replyToId: undefined });
});

test.each([
  [{ kind: "rate-limit", retryAfterMs: 3000 }, { kind: "rate-limited", retryAfterMs: 3000 }, 0],
  [{ kind: "server-error" }, { kind: "unknown" }, 0],
  [{ kind: "reset-before" }, { kind: "unknown" }, 0],
  [{ kind: "reset-after" }, { kind: "unknown" }, 1],
  [{ kind: "forbidden" }, { kind: "forbidden" }, 0],
] as const)("%j gives %j after one attempt, without the token", async (fault, failure, arrived) => {
  const { telegram, channel, dm } = await start();
  telegram.failNext(fault);
  const error = await channel.send(part(dm, "hi")).catch((error) => error);
  expect(error).toMatchObject({ name: "DeliveryError", ...failure });
  expect(inspect(error, { depth: null })).not.toContain(telegram.settings.botToken);
  expect(telegram.calls).toHaveLength(1);
  expect(telegram.messages()).toHaveLength(arrived);
});

test.each([
  [502, "not-sent"],
  [503, "not-sent"],
  [504, "unknown"],
  [200, "unknown"],
])("a proxy's page with the status %i is %s", async (status, kind) => {
  const { telegram, channel, dm } = await start();
  telegram.answerNext("sendMessage", ({ response }) => response.writeHead(status).end("<html>"));
  await expect(channel.send(part(dm, "hi"))).rejects.toMatchObject({ kind });
});

test("an error that repeats the request's address loses the token", async () => {
  const { telegram, channel, dm } = await start();
  telegram.answerNext("sendMessage", ({ json, url }) =>
    json(400, { ok: false, error_code: 400, description: url.pathname }),
  );
  await expect(channel.send(part(dm, "hi"))).rejects.toThrow("/bot[redacted]/sendMessage");
});

test("a send that times out is unknown, and a refused connection is not sent", async () => {
  const { telegram, channel, dm } = await start({ callSeconds: 0.2 });
  telegram.answerNext("sendMessage", () => {});
  await expect(channel.send(part(dm, "hi"))).rejects.toMatchObject({ kind: "unknown" });

  const down = await start();
  await down.telegram.close();
  await expect(down.channel.send(part(dm, "hi"))).rejects.toMatchObject({ kind: "not-sent" });
});

test("refused formatting is bad-format, and any other invalid part is forbidden", async () => {
  const { telegram, channel, dm } = await start();
  const content = { text: "a", extra: { entities: [{ type: "bold", offset: 0, length: 2 }] } };
  const invalid = [
    part(dm, "", { content }),
    part(dm, "a".repeat(4097)),
    part({ ...telegram.group(), threadId: "99" }, "a"),
    part(dm, "a", { buttons: [{ label: "a", value: "é".repeat(33) }] }),
  ];
  const kinds = invalid.map((it) => channel.send(it).catch((error) => error.kind));
  expect(await Promise.all(kinds)).toEqual(["bad-format", "forbidden", "forbidden", "forbidden"]);
  expect(telegram.refused).toHaveLength(4);
});

test("apiRoot may end in a slash, and the token in a line break", async () => {
  const { telegram, dm } = await start();
  const { apiRoot, botToken } = telegram.settings;
  await host({ apiRoot: `${apiRoot}/`, botToken: `${botToken}\n` }).channel.send(part(dm, "hi"));
  expect(telegram.messages()).toMatchObject([{ text: "hi" }]);
});
