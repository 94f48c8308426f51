import { expect, test } from "vitest";
import { part, setUp } from "./harness.ts";

const liveSignal = () => new AbortController().signal;
const BYTES = Uint8Array.of(1, 2, 3);
/** The header of an Ogg stream's last page, after 120,000 samples. */
const OGG = Buffer.from("4f6767530004c0d4010000000000", "hex");
const VOICE = { name: "answer.ogg", mediaType: "audio/ogg", showAs: "voice", size: OGG.length };

const filePart = (place, file = {}, caption = "", more = {}) => ({
  ...part(place, caption, more),
  file: { name: "a.csv", mediaType: "text/csv", size: 3, showAs: "document", ...file },
});

test("a file goes into a thread with its quote, and its caption pings nobody", async () => {
  const { discord, channel, ann } = await setUp();
  const place = await discord.thread(discord.group());
  const replyToId = await discord.say({ place, from: ann, text: "the table?" });
  const name = 'Käse "2024".csv';
  const sent = filePart(place, { name }, "For @everyone", { replyToId });
  const id = await channel.sendFile(sent, BYTES, liveSignal());
  const files = [{ name, mediaType: "text/csv", bytes: BYTES, shownAs: "document" }];
  expect(discord.messages()).toMatchObject([{ id, place, replyToId, files, pinged: false }]);
});

test("a voice message has its length", async () => {
  const { discord, channel, dm } = await setUp();
  const id = await channel.sendFile(filePart(dm, VOICE), OGG, liveSignal());
  expect(discord.messages()).toMatchObject([{ files: [{ shownAs: "voice" }] }]);
  const { attachments } = await channel.resolveReference(dm, id);
  expect(attachments).toMatchObject([{ voice: true, durationMs: 2500 }]);
});

test.each([
  ["without the permission", { missingPermissions: ["SendVoiceMessages"] }, "", OGG],
  ["with a caption", {}, "Listen", OGG],
  ["that is not Ogg", {}, "", BYTES],
])("a voice message %s arrives as a file", async (_, options, text, bytes) => {
  const { discord, channel } = await setUp(options);
  await channel.sendFile(filePart(discord.group(), VOICE, text), bytes, liveSignal());
  expect(discord.messages()).toMatchObject([{ text, files: [{ shownAs: "document" }] }]);
});

test("without Attach Files the error names it, and text still goes", async () => {
  const { discord, channel } = await setUp({ missingPermissions: ["AttachFiles"] });
  const place = discord.group();
  const failure = { kind: "forbidden", message: expect.stringContaining("Attach Files") };
  await expect(channel.sendFile(filePart(place), BYTES, liveSignal())).rejects.toMatchObject(
    failure,
  );
  await channel.send(part(place, "Sorry"));
  expect(discord.messages()).toMatchObject([{ text: "Sorry" }]);
});

test("a file over the limit fails for good", async () => {
  const { channel, dm } = await setUp();
  const sending = channel.sendFile(
    filePart(dm),
    new Uint8Array(10 * 1024 * 1024 + 1),
    liveSignal(),
  );
  const failure = { kind: "forbidden", message: expect.stringContaining("too large") };
  await expect(sending).rejects.toMatchObject(failure);
});

test("a stalled upload holds up no text, and aborting it closes its connection", async () => {
  const { discord, channel, dm } = await setUp();
  discord.stallUploads();
  const stop = new AbortController();
  const sending = channel.sendFile(filePart(dm), BYTES, stop.signal).catch((error) => error);
  await discord.until(() => discord.stalledUploads() === 1);
  await channel.send(part(dm, "Meanwhile"));
  stop.abort();
  expect(await sending).toMatchObject({ kind: "unknown" });
  await discord.until(() => discord.stalledUploads() === 0);
});

test("just after a restart, the nonce keeps a file with a lost answer to one copy", async () => {
  const { discord, channel, open, dm } = await setUp();
  const [since, sent] = [Date.now(), filePart(dm)];
  discord.failNext({ kind: "reset-after" });
  await expect(channel.sendFile(sent, BYTES, liveSignal())).rejects.toMatchObject({
    kind: "unknown",
  });
  const restarted = await open();
  const id =
    (await restarted.findSent(sent, since)) ??
    (await restarted.sendFile(sent, BYTES, liveSignal()));
  expect(discord.messages()).toMatchObject([{ id }]);
});

test.each(["a.csv", "Q3 (final).csv", "売上.csv"])(
  "once the nonce has lapsed, %s is found by its name and size",
  async (name) => {
    const { channel, open, dm } = await setUp();
    const since = Date.now() - 600_000;
    const id = await channel.sendFile(filePart(dm, { name }, "Here"), BYTES, liveSignal());
    const restarted = await open();
    const find = (file) => restarted.findSent(filePart(dm, file, "Here"), since);
    expect(await find({ name })).toBe(id);
    expect(await find({ name, size: 4 })).toBeUndefined();
    expect(await find({ name: "利益.csv" })).toBeUndefined();
    expect(await restarted.findSent(part(dm, "Here"), since)).toBeUndefined();
  },
);
