import { setTimeout as sleep } from "node:timers/promises";
import {
  isTypeAmong,
  type MessageId,
  type OutboundFile,
  type OutboundPart,
  type Place,
} from "@forkline/sdk";
import type { SeenFile, ShownMessage } from "../../driver.ts";
import { type Check, ensure, ensureEqual, onlyIf, show } from "../check.ts";
import { ensurePlace } from "../place.ts";
import { type Trial, uniqueWord } from "../trial.ts";

/** How long an upload runs before it is aborted. */
const ABORT_AFTER_MS = 200;

interface Sample extends Omit<OutboundFile, "size"> {
  bytes: Uint8Array;
}

const DOCUMENT: Sample = {
  name: "report.pdf",
  mediaType: "application/pdf",
  showAs: "document",
  bytes: Uint8Array.from({ length: 256 }, (_, index) => index),
};

const ONE_PIXEL_PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

const IMAGE: Sample = {
  name: "a.png",
  mediaType: "image/png",
  showAs: "image",
  bytes: Buffer.from(ONE_PIXEL_PNG, "base64"),
};

const MEDIA: Sample[] = [
  IMAGE,
  { name: "a.ogg", mediaType: "audio/ogg", showAs: "voice", bytes: Buffer.from("OggS OpusHead") },
];

type FilePart = OutboundPart & { file: OutboundFile };

function filePart(
  trial: Trial,
  place: Place,
  caption: string,
  { bytes, ...file } = DOCUMENT,
): FilePart {
  const content = caption ? trial.render(caption) : { text: "" };
  return { ...trial.part(place, "unused"), content, file: { ...file, size: bytes.length } };
}

const takes = ({ plugin }: Trial, mediaType: string): boolean =>
  isTypeAmong(mediaType, plugin.limits.fileTypes);

/** Sends a file, and waits until people see those bytes under the id that `sendFile` gave. */
async function upload(
  trial: Trial,
  part: FilePart,
  bytes = DOCUMENT.bytes,
): Promise<{ id: MessageId; shown: ShownMessage; file: SeenFile }> {
  const channel = trial.channelWith("sendFile");
  const { mediaType } = part.file;
  onlyIf(takes(trial, mediaType), `The plugin's limits.fileTypes leave out ${mediaType}.`);
  const { signal } = new AbortController();
  const id = await trial.deadline.step("sendFile", () => channel.sendFile(part, bytes, signal));
  ensure(typeof id === "string" && id, `sendFile gave ${show(id)}, and should give an id.`);
  const shown = await trial.deadline.until(
    async () => (await trial.driver.messages()).find((it) => it.id === id && it.files?.length),
    () => "sendFile succeeded, and none of the driver's messages has that id and files",
  );
  const [file] = shown.files ?? [];
  ensure(file && Buffer.from(file.bytes).equals(bytes), "People get other bytes than were sent.");
  return { id, shown, file };
}

export const uploads: Check[] = [
  {
    name: "sendFile delivers a file with its name and caption",
    fix: "Upload the bytes unchanged as one message, with part.file.name and the caption in part.content, and return the message's id.",
    async run(trial) {
      trial.channelWith("sendFile");
      const { place } = await trial.ask();
      const word = uniqueWord();
      const { shown, file } = await upload(trial, filePart(trial, place, word));
      ensureEqual("The file's name", file.name, DOCUMENT.name);
      ensurePlace("The file's place", shown.place, place);
      ensure(shown.text.includes(word), `The caption is ${show(shown.text)}.`);
    },
  },
  {
    name: "an image and a voice message arrive with no caption",
    fix: "Accept an empty part.content.text. Where the platform cannot show a file as part.file.showAs asks, send it as a document.",
    async run(trial) {
      trial.channelWith("sendFile");
      const { place } = await trial.ask();
      for (const sample of MEDIA.filter(({ mediaType }) => takes(trial, mediaType)))
        await upload(trial, filePart(trial, place, "", sample), sample.bytes);
    },
  },
  {
    name: "every declared type of file, and the largest image, is accepted",
    fix: "List in limits.fileTypes only what the platform takes, and lower limits.imageBytes.",
    async run(trial) {
      trial.channelWith("sendFile");
      const { fileTypes, imageBytes } = trial.plugin.limits;
      onlyIf(fileTypes || imageBytes, "The plugin declares no limits.fileTypes or imageBytes.");
      const { place } = await trial.ask();
      const named = (fileTypes ?? []).filter((type) => !type.endsWith("/*"));
      const samples = named.map((mediaType) => ({ ...DOCUMENT, name: "file", mediaType }));
      if (imageBytes) samples.push({ ...IMAGE, bytes: Buffer.concat([IMAGE.bytes], imageBytes) });
      for (const sample of samples) {
        await upload(trial, filePart(trial, place, "", sample), sample.bytes);
      }
    },
  },
  {
    name: "a caption of the largest size is accepted",
    fix: "Set limits.captionLength to what the platform takes beside a file.",
    async run(trial) {
      trial.channelWith("sendFile");
      const { textLength, captionLength = textLength } = trial.plugin.limits;
      const caption = "w".repeat(captionLength);
      await upload(trial, filePart(trial, (await trial.ask()).place, caption));
    },
  },
  {
    name: "a file can be a reply",
    fix: "Treat part.replyToId and part.place.threadId in sendFile as you do in send.",
    async run(trial) {
      trial.channelWith("sendFile");
      const { style } = trial.plugin.threading;
      const asked = await trial.ask({ place: await trial.groupOrDirect() });
      const place =
        style === "thread" ? { ...asked.place, threadId: String(asked.id) } : asked.place;
      const replyToId = style === "quote" ? asked.id : undefined;
      const { shown } = await upload(trial, { ...filePart(trial, place, ""), replyToId });
      ensurePlace("The file's place", shown.place, place);
      ensureEqual("The message that the file quotes", shown.replyToId, replyToId);
    },
  },
  {
    name: "a file that arrived is found by findSent, and no other",
    fix: "Store part.key with a file's message too, or look for part.file's name and size.",
    async run(trial) {
      trial.channelWith("sendFile");
      const channel = trial.channelWith("findSent");
      const since = Date.now();
      const { place } = await trial.ask();
      const part = filePart(trial, place, "");
      const { id } = await upload(trial, part);
      const unsent = filePart(trial, place, "", { ...DOCUMENT, name: "other.pdf" });
      const find = (sought: FilePart): Promise<unknown> =>
        trial.deadline.step("findSent", () => channel.findSent(sought, since));
      ensureEqual("The result for a file that arrived", await find(part), id);
      ensureEqual("The result for a file that was never sent", await find(unsent), undefined);
    },
  },
  {
    name: "a stalled upload ends when its signal aborts",
    fix: "Pass the third argument of sendFile to each request that it makes.",
    async run(trial) {
      const channel = trial.channelWith("sendFile");
      const driver = trial.platformWith("stallUploads");
      const part = filePart(trial, (await trial.ask()).place, "");
      driver.stallUploads();
      const stop = new AbortController();
      const ended = Promise.allSettled([channel.sendFile(part, DOCUMENT.bytes, stop.signal)]);
      await sleep(ABORT_AFTER_MS);
      stop.abort();
      const [result] = await trial.deadline.step("The aborted upload", () => ended);
      ensure(result.status === "rejected", "sendFile gave an id for a file that never arrived.");
    },
  },
];
