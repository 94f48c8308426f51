import { expect, test } from "vitest";
import { part, start } from "./harness.ts";

function png(width: number, height: number, size = 24) {
  const bytes = Buffer.alloc(size);
  bytes.write("\x89PNG", "latin1");
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  return bytes;
}

function upload(channel, outbound, file, bytes, signal = new AbortController().signal) {
  const described = { name: "a", mediaType: "text/plain", showAs: "document", ...file };
  return channel.sendFile(
    { ...outbound, file: { ...described, size: bytes.length } },
    bytes,
    signal,
  );
}

const CSV = Buffer.from("a,b\r\n");
const IMAGE = { mediaType: "image/png", showAs: "image" };

test.each([
  ["a picture", IMAGE, png(800, 600), ["sendPhoto"], "image"],
  ["a picture over 10 MB", IMAGE, png(800, 600, 11_000_000), ["sendDocument"], "document"],
  ["a long strip", IMAGE, png(2100, 100), ["sendPhoto", "sendDocument"], "document"],
  ["a damaged picture", IMAGE, CSV, ["sendPhoto", "sendDocument"], "document"],
  ["a GIF", { ...IMAGE, mediaType: "image/gif" }, CSV, ["sendDocument"], "document"],
  ["speech", { mediaType: "audio/ogg", showAs: "voice" }, CSV, ["sendVoice"], "voice"],
])("%s arrives once, in the form that Telegram takes", async (_, file, bytes, methods, shownAs) => {
  const { telegram, channel, dm } = await start();
  const id = await upload(channel, part(dm, ""), file, bytes);
  expect(telegram.calls.map(({ method }) => method)).toEqual(methods);
  expect(telegram.messages().map((it) => [it.id, it.files[0].shownAs])).toEqual([[id, shownAs]]);
  expect(bytes.equals(telegram.messages()[0].files[0].bytes)).toBe(true);
});

test("speech goes as a document to a person who refuses voice messages", async () => {
  const { telegram, channel, dm } = await start({ refuseVoice: true });
  await upload(channel, part(dm, ""), { showAs: "voice" }, CSV);
  expect(telegram.messages()).toMatchObject([{ files: [{ shownAs: "document" }] }]);
});

test("a file keeps its name, topic, reply and formatted caption", async () => {
  const { telegram, channel, from } = await start();
  const place = await telegram.thread(telegram.group());
  const replyToId = await telegram.say({ place, from, text: "hi" });
  const name = 'Käse; "Q1" 日本.csv';
  await upload(channel, part(place, "One\n\n**two** @sam_lee", { replyToId }), { name }, CSV);
  expect(telegram.messages()).toMatchObject([
    { place, replyToId, text: "One\n\ntwo @sam_lee", pinged: false, files: [{ name }] },
  ]);
  expect(telegram.calls[0].params.caption_entities[0]).toEqual({
    type: "bold",
    offset: 5,
    length: 3,
  });
});

test("a file follows its group to a supergroup", async () => {
  const { telegram, channel } = await start();
  const { from, to } = telegram.moveChat();
  await upload(channel, part(from, ""), {}, CSV);
  expect(telegram.messages()).toMatchObject([{ place: to }]);
});

test("an upload outlasts the time limit of a call, and its abort closes the request", async () => {
  const { telegram, channel, dm } = await start({ callSeconds: 0.001 });
  telegram.stallUploads();
  const stop = new AbortController();
  const failed = upload(channel, part(dm, ""), {}, CSV, stop.signal).catch((error) => error);
  await telegram.until(() => telegram.stalledUploads() === 1);
  stop.abort(new Error("stopped by the host"));
  expect(await failed).toMatchObject({
    kind: "unknown",
    message: expect.stringContaining("stopped by the host"),
  });
  await telegram.until(() => telegram.stalledUploads() === 0);
});

test("a file that is empty or too large is refused for good", async () => {
  const { telegram, channel, dm } = await start();
  const send = (bytes) => upload(channel, part(dm, ""), {}, bytes).catch((error) => error.kind);
  expect(await send(Buffer.alloc(0))).toBe("forbidden");
  const answer = { ok: false, error_code: 413, description: "Request Entity Too Large" };
  telegram.answerNext("sendDocument", ({ json }) => json(413, answer));
  expect(await send(CSV)).toBe("forbidden");
});

test("a file's message cannot become text, so the host sends the text anew", async () => {
  const { channel, dm } = await start();
  const id = await upload(channel, part(dm, ""), {}, CSV);
  await expect(channel.edit(id, part(dm, "x"))).rejects.toMatchObject({ kind: "target-gone" });
});
