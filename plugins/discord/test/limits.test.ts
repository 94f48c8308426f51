import { expect, test } from "vitest";
import { connect, part, setUp } from "./harness.ts";

const ONE_A_MINUTE = { calls: 1, perMs: 60_000 };

test("a full bucket holds only its own route in its own channel", async () => {
  const { discord, channel, dm } = await setUp();
  discord.enforceRateLimits({ "POST /channels/:id/messages": ONE_A_MINUTE });
  const id = await channel.send(part(dm, "a"));
  const error = await channel.send(part(dm, "b")).catch((error) => error);
  expect(error.kind).toBe("rate-limited");
  expect(error.retryAfterMs).toBeGreaterThan(1000);
  await channel.edit(id, part(dm, "edited"));
  await channel.send(part(discord.group(), "elsewhere"));
  expect(discord.messages().map(({ text }) => text)).toEqual(["edited", "elsewhere"]);
});

test("the global limit holds every channel", async () => {
  const { discord, channel, dm } = await setUp();
  discord.enforceRateLimits({ global: ONE_A_MINUTE });
  await channel.send(part(dm, "a"));
  const error = await channel.send(part(discord.group(), "b")).catch((error) => error);
  expect(error.kind).toBe("rate-limited");
  expect(error.retryAfterMs).toBeGreaterThan(1000);
  expect(discord.rateLimited).toHaveLength(1);
});

test("a stalled download ends when its signal aborts", async () => {
  const { discord, channel, hear, dm } = await connect();
  const files = [{ name: "a.txt", mediaType: "text/plain", bytes: new Uint8Array([1, 2, 3]) }];
  const { attachments } = await hear({ place: dm, text: "hi", files });
  discord.stallDownloads();
  const stop = new AbortController();
  const stopped = channel.download(attachments[0], 100, stop.signal).catch((error) => error);
  await discord.until(() => discord.stalledDownloads === 1);
  stop.abort();
  expect(await stopped).toBeInstanceOf(Error);
  await discord.until(() => discord.stalledDownloads === 0);
});
