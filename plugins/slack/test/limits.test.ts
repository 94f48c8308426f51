import { expect, test } from "vitest";
import plugin from "../src/index.ts";
import { part, setUp } from "./harness.ts";

const sections = (count) => "## Title\n\nText\n\n".repeat(count);

test("the workspace's 51st edit in a minute is limited, and posts go on", async () => {
  const { slack, channel, dm } = await setUp({ rateLimits: true });
  const places = [dm, slack.group()];
  const ids = await Promise.all(places.map((place) => channel.send(part(place, "a"))));
  for (let n = 0; n < 50; n++) await channel.edit(ids[n % 2], part(places[n % 2], `edit ${n}`));
  const error = await channel.edit(ids[0], part(dm, "one more")).catch((error) => error);
  expect(error.kind).toBe("rate-limited");
  expect(error.retryAfterMs).toBeGreaterThan(1000);
  await channel.send(part(dm, "a post"));
  expect(slack.rateLimited).toMatchObject([{ method: "chat.update" }]);
});

test("the declared pace of edits stays within 50 in any minute", () => {
  const { burst, everyMs } = plugin.limits.pace.edits;
  expect(burst + 60_000 / everyMs).toBeLessThan(50);
});

test("posts are limited for each chat", async () => {
  const { slack, channel, dm } = await setUp();
  slack.enforceRateLimits({ "chat.postMessage": { calls: 1, perMs: 60_000 } });
  await channel.send(part(dm, "a"));
  await expect(channel.send(part(dm, "b"))).rejects.toMatchObject({ kind: "rate-limited" });
  await channel.send(part(slack.group(), "c"));
});

test("Slack refuses a Markdown block that it would turn into more than 50", async () => {
  const { channel, dm } = await setUp();
  await channel.send(part(dm, sections(25)));
  await expect(channel.send(part(dm, sections(26)))).rejects.toMatchObject({ kind: "bad-format" });
});

test("a stalled download ends when its signal aborts", async () => {
  const { slack, channel, ann, dm } = await setUp();
  const files = [{ name: "a.txt", mediaType: "text/plain", bytes: new Uint8Array([1, 2, 3]) }];
  await slack.say({ place: dm, from: ann, text: "", files });
  const [{ attachments }] = await channel.catchUp(dm, "0");
  slack.stallDownloads();
  const stop = new AbortController();
  const stopped = channel.download(attachments[0], 100, stop.signal).catch((error) => error);
  const patient = channel.download(attachments[0], 100);
  await slack.until(() => slack.stalledDownloads === 2);
  stop.abort();
  expect(await stopped).toBeInstanceOf(Error);
  await slack.until(() => slack.stalledDownloads === 1);
  slack.stallDownloads(false);
  expect(await patient).toEqual(files[0].bytes);
});
