import { expect, test } from "vitest";
import { part, start } from "./harness.ts";

async function startWithFile() {
  const started = await start();
  const { telegram, listen, dm, from } = started;
  const files = [{ name: "a.txt", mediaType: "text/plain", bytes: new Uint8Array([1, 2, 3]) }];
  const message = await listen().heard(await telegram.say({ place: dm, from, text: "", files }));
  return { ...started, file: message.attachments[0] };
}

test("an abort ends a stalled download and closes its connection", async () => {
  const { telegram, channel, file } = await startWithFile();
  telegram.stallNextDownload();
  const stop = new AbortController();
  const download = channel.download(file, 1000, stop.signal);
  await telegram.until(() => telegram.stalledDownloads() === 1);
  stop.abort();
  await expect(download).rejects.toThrow("aborted");
  await telegram.until(() => telegram.stalledDownloads() === 0);
});

test("an abort ends a download that still waits for the file's address", async () => {
  const { telegram, channel, file } = await startWithFile();
  const stop = new AbortController();
  telegram.answerNext("getFile", () => stop.abort());
  await expect(channel.download(file, 1000, stop.signal)).rejects.toThrow("aborted");
});

test("a stalled download that resumes gives the whole file", async () => {
  const { telegram, channel, file } = await startWithFile();
  telegram.stallNextDownload();
  const download = channel.download(file, 1000);
  await telegram.until(() => telegram.stalledDownloads() === 1);
  telegram.resumeDownloads();
  expect([...(await download)]).toEqual([1, 2, 3]);
});

test("a lost response to opening a topic is an unknown outcome, after one attempt", async () => {
  const { telegram, channel } = await start();
  const place = telegram.group();
  telegram.failNextCall("createForumTopic", { kind: "reset-after" });
  await expect(channel.openThread({ place, title: "Trip" })).rejects.toMatchObject({
    kind: "unknown",
  });
  expect(telegram.topics(place)).toHaveLength(1);
});

test("a 429 to typing gives the wait", async () => {
  const { telegram, channel, dm } = await start();
  telegram.failNextCall("sendChatAction", { kind: "rate-limit", retryAfterMs: 4000 });
  await expect(channel.typing(dm)).rejects.toMatchObject({
    kind: "rate-limited",
    retryAfterMs: 4000,
  });
});

test("the 21st write to a group in a minute is rate-limited, and holds only that chat", async () => {
  const { telegram, channel, dm } = await start();
  const group = telegram.group();
  telegram.enforceRateLimits();
  for (let n = 0; n < 20; n++) await channel.send(part(group, "hi"));
  await expect(channel.send(part(group, "hi"))).rejects.toMatchObject({ kind: "rate-limited" });
  await expect(channel.typing(group)).rejects.toMatchObject({ kind: "rate-limited" });
  await channel.send(part(dm, "hi"));
  expect(telegram.rateLimited.map(({ method }) => method)).toEqual([
    "sendMessage",
    "sendChatAction",
  ]);
});
