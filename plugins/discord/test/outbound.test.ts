import { serveOnLoopback } from "@forkline/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { part, setUp } from "./harness.ts";

const MINUTE = 60_000;

describe("sending", () => {
  test("a person's direct chat is found from their id", async () => {
    const { channel, ann, dm } = await setUp();
    expect(await channel.directChat(ann)).toEqual(dm);
  });

  test("a part quotes its target, with no connection open", async () => {
    const { discord, channel, ann, dm } = await setUp();
    const replyToId = await discord.say({ place: dm, from: ann, text: "hi" });
    const id = await channel.send(part(dm, "Hello", { replyToId }));
    expect(discord.messages()).toMatchObject([
      { id, place: dm, text: "Hello", replyToId, pinged: false },
    ]);
  });

  test.each(["@everyone", "@here", "<@200000000000000001>", "<@&5>", "<!channel>"])(
    "%s notifies nobody, on a send or an edit",
    async (text) => {
      const { discord, channel } = await setUp();
      const place = discord.group();
      const id = await channel.send(part(place, text));
      await channel.edit(id, part(place, `Again: ${text}`));
      expect(discord.messages()).toMatchObject([{ pinged: false, revisions: { length: 2 } }]);
    },
  );

  test("the answer to a deleted question arrives in the same thread, with no quote", async () => {
    const { discord, channel, ann } = await setUp();
    const place = await discord.thread(discord.group());
    const replyToId = await discord.say({ place, from: ann, text: "hi" });
    discord.remove(place, replyToId);
    await channel.send(part(place, "Hello", { replyToId }));
    expect(discord.messages().map((seen) => [seen.place, seen.replyToId])).toEqual([
      [place, undefined],
    ]);
  });

  test("the answer to a system message arrives with no quote", async () => {
    const { discord, channel, ann, dm } = await setUp();
    const replyToId = await discord.say({ place: dm, from: ann, text: "" }, { type: 6 });
    await channel.send(part(dm, "Hello", { replyToId }));
    expect(discord.messages().map((seen) => [seen.text, seen.replyToId])).toEqual([
      ["Hello", undefined],
    ]);
  });

  test("a part sent again after a restart is one message, with the newer text", async () => {
    const { discord, channel, open, dm } = await setUp();
    const first = part(dm, "Hel");
    const id = await channel.send(first);
    expect(await (await open()).send({ ...first, content: { text: "Hello" } })).toBe(id);
    expect(discord.messages()).toMatchObject([{ text: "Hello" }]);
  });

  test("an edit without buttons removes them, and may change nothing", async () => {
    const { discord, channel, dm } = await setUp();
    const id = await channel.send(part(dm, "Sure?", { buttons: [{ label: "Allow", value: "y" }] }));
    expect(discord.messages()[0].buttons).toEqual(["Allow"]);
    await channel.edit(id, part(dm, "Sure?"));
    await channel.edit(id, part(dm, "Sure?"));
    expect(discord.messages()[0].buttons).toEqual([]);
  });

  test("a deleted part can be deleted again, but not edited", async () => {
    const { discord, channel, dm } = await setUp();
    const id = await channel.send(part(dm, "Working"));
    await channel.delete(dm, id);
    await channel.delete(dm, id);
    expect(discord.messages()[0].deleted).toBe(true);
    await expect(channel.edit(id, part(dm, "Done"))).rejects.toMatchObject({ kind: "target-gone" });
  });

  test("typing shows in the thread, not in its channel", async () => {
    const { discord, channel } = await setUp();
    const place = await discord.thread(discord.group());
    await channel.typing(place);
    expect(discord.calls).toMatchObject([{ path: `/channels/${place.threadId}/typing` }]);
  });

  test.each(["/", "/v10", "/v10/"])("an apiRoot may end in %s", async (ending) => {
    const settings = {};
    const { discord, open, dm } = await setUp({ settings });
    Object.assign(settings, {
      apiRoot: discord.settings.apiRoot + ending,
      token: `Bot ${discord.settings.token}\n`,
    });
    await (await open()).send(part(dm, "Hello"));
    expect(discord.messages()).toHaveLength(1);
  });
});

describe("failures", () => {
  test.each([
    ["server-error", "unknown", 0],
    ["reset-before", "unknown", 0],
    ["reset-after", "unknown", 1],
    ["forbidden", "forbidden", 0],
  ])("%s is %s, after one attempt", async (fault, kind, arrived) => {
    const { discord, channel, dm } = await setUp();
    discord.failNext({ kind: fault });
    await expect(channel.send(part(dm, "Hello"))).rejects.toMatchObject({ kind });
    expect([discord.calls.length, discord.messages().length]).toEqual([1, arrived]);
  });

  test("a rate limit is handed to the host with its wait", async () => {
    const { discord, channel, dm } = await setUp();
    discord.failNext({ kind: "rate-limit", retryAfterMs: 90_000 });
    const error = await channel.send(part(dm, "Hello")).catch((thrown) => thrown);
    expect(error.kind).toBe("rate-limited");
    expect(error.retryAfterMs / 90_000).toBeCloseTo(1, 1);
    expect(discord.calls).toHaveLength(1);
  });

  test("a refused connection is not-sent", async () => {
    const { discord, channel, dm } = await setUp();
    await discord.close();
    await expect(channel.send(part(dm, "Hello"))).rejects.toMatchObject({ kind: "not-sent" });
  });

  test("a refused token keeps the part, and names the fix each time", async () => {
    const { channel, dm } = await setUp({ settings: { token: "wrong" } });
    const failure = { kind: "not-sent", message: expect.stringContaining("Reset Token") };
    await expect(channel.send(part(dm, "One"))).rejects.toMatchObject(failure);
    await expect(channel.send(part(dm, "Two"))).rejects.toMatchObject(failure);
  });

  test("a proxy's error page keeps the part", async () => {
    const proxy = await serveOnLoopback(({ response }) => response.writeHead(403).end("Blocked"));
    onTestFinished(() => proxy.close());
    const { channel, dm } = await setUp({ settings: { apiRoot: proxy.url } });
    await expect(channel.send(part(dm, "Hello"))).rejects.toMatchObject({ kind: "not-sent" });
  });

  test("an unknown channel is forbidden, and a refused body is bad-format", async () => {
    const { channel, dm } = await setUp();
    const nowhere = part({ ...dm, chatId: "1" }, "Hello");
    await expect(channel.send(nowhere)).rejects.toMatchObject({ kind: "forbidden" });
    const long = part(dm, "x".repeat(2001));
    await expect(channel.send(long)).rejects.toMatchObject({ kind: "bad-format" });
  });
});

describe("finding a send whose outcome is unknown", () => {
  test.each([
    ["at once", 0],
    ["after the nonce has expired", 10 * MINUTE],
  ])("%s, the part is found and an earlier equal answer is not", async (_, age) => {
    const { discord, channel, open, ann, dm } = await setUp({ clockOffsetMs: -60 * MINUTE });
    const at = (time) => {
      discord.world.clockOffsetMs = time - Date.now();
    };
    const since = Date.now() - age - 2000;
    at(since - 1000);
    await channel.send(part(dm, "Done."));
    at(since + 1000);
    await discord.say({ place: dm, from: ann, text: "Done." });
    const unsure = part(dm, "Done.");
    expect(await (await open()).findSent(unsure, since)).toBeUndefined();

    discord.failNext({ kind: "reset-after" });
    await expect(channel.send(unsure)).rejects.toMatchObject({ kind: "unknown" });
    at(Date.now());
    expect(await (await open()).findSent(unsure, since)).toBe(discord.messages()[1].id);
    expect(discord.messages()).toHaveLength(2);
  });

  test("with our clock behind Discord's, an earlier equal answer does not swallow the part", async () => {
    const { discord, channel, open, dm } = await setUp();
    discord.world.clockOffsetMs = 30_000;
    const earlier = await channel.send(part(dm, "Done."));
    const unsure = part(dm, "Done.");
    expect(await channel.findSent(unsure, Date.now())).toBeUndefined();
    expect(await (await open()).findSent(unsure, Date.now())).not.toBe(earlier);
    expect(discord.messages()).toHaveLength(2);
  });

  test("an equal answer to another question is not the part", async () => {
    const { discord, channel, open, ann, dm } = await setUp();
    const one = await discord.say({ place: dm, from: ann, text: "one" });
    const two = await discord.say({ place: dm, from: ann, text: "two" });
    await channel.send(part(dm, "Done.", { replyToId: one }));
    const unsure = part(dm, "Done.", { replyToId: two });
    expect(await (await open()).findSent(unsure, Date.now() - 10 * MINUTE)).toBeUndefined();
  });
});
