/** Reads a message's files as soon as it is admitted, since their links expire. */
import type { Attachment } from "@forkline/sdk";
import { windowOf } from "../../agent/compaction/measure.ts";
import { contentOf, type FileContent } from "../../agent/model/file-content.ts";
import { cleanFileName, nameAndType } from "../../agent/tools/file-names.ts";
import { downloadFile, refusalFor } from "../../channels/download.ts";
import type { DecisionContext, ModelRuntime } from "../../kernel/context.ts";
import type { AttachmentResult } from "../../kernel/decision.ts";
import { type EffectHandler, findHandler } from "../../kernel/feature.ts";
import { READABLE_KINDS, UnusableFile } from "../../ports/media.ts";
import type { FileBlock } from "../../records/content.ts";
import type { AccountRef } from "../../records/route.ts";

/** The bytes of text that one message's files may come to: about 100,000 tokens. */
const TEXT_ROOM = 420_000;
/** A model with a smaller window gets fewer bytes, since a table takes a token for every two or so. */
const FULL_WINDOW = 200_000;
const BYTES_PER_WINDOW_TOKEN = 1.5;
/** A file gets this much even when the files before it have taken all the room. */
const LEAST_TEXT_ROOM = 20_000;

declare module "../../records/waiting.ts" {
  interface EffectKinds {
    download: {
      /** `textBefore` counts the bytes of text from the message's earlier files. */
      input: { account: AccountRef; attachment: Attachment; textBefore: number };
      result: AttachmentResult;
    };
  }
}

/** Audio, video and stickers. Apps take a TypeScript file for a video stream, which ends alike. */
export const isPlayed = ({ name, mediaType = "" }: Attachment): boolean =>
  /^(audio|video)\/|sticker/.test(mediaType) && !/\.m?ts$/i.test(name);

async function roomForText(runtime: ModelRuntime): Promise<number> {
  const window = (await windowOf(runtime, runtime.config().model.id)) ?? FULL_WINDOW;
  return window < FULL_WINDOW ? Math.floor(window * BYTES_PER_WINDOW_TOKEN) : TEXT_ROOM;
}

/** With a sandbox, a file that cannot be converted is still of use, so a note stands in for its text. */
function noteInstead(
  { config }: ModelRuntime,
  { name, bytes }: { name: string; bytes: Uint8Array },
  error: unknown,
): FileContent {
  const isOfUse = config().tools.codeExecution && bytes.length > 0 && error instanceof UnusableFile;
  if (!isOfUse) throw error;
  const note = `[Only code can read this file. If you cannot run any, tell the person that it ${error.message}]`;
  return { name, mediaType: "text/plain", bytes: Buffer.from(note) };
}

export const downloadEffect: EffectHandler<"download"> = {
  async run(runtime, { account, attachment, textBefore }, storeFile) {
    try {
      const downloaded = await downloadFile(runtime, account, attachment);
      const sent = { name: cleanFileName(attachment.name), bytes: downloaded };
      const room = Math.max((await roomForText(runtime)) - textBefore, LEAST_TEXT_ROOM);
      const { bytes, kept, ...file } = await contentOf(runtime, sent, room).catch((error) =>
        noteInstead(runtime, sent, error),
      );
      const stored: FileBlock = { type: "file", id: storeFile(bytes), ...file, size: bytes.length };
      if (file.mediaType === "text/plain" && Buffer.compare(bytes, downloaded) !== 0) {
        const named = await nameAndType(sent.name);
        stored.original = {
          type: "file",
          id: storeFile(downloaded),
          ...named,
          size: downloaded.length,
        };
      }
      return { kind: "stored", file: stored, kept };
    } catch (error) {
      return refusalFor(runtime, error, (reason) => `could not be converted (${reason}).`);
    }
  },
};

/** Returns a function that reads one file after another, sharing the room for text among them. */
export function attachmentReader(
  ctx: DecisionContext,
  { channel, accountId }: AccountRef,
): (attachment: Attachment) => Promise<AttachmentResult> {
  const account = { channel, accountId };
  let textBytes = 0;
  return async (attachment) => {
    const ofFeature = findHandler(ctx, (each) => each.readAttachment?.(ctx, account, attachment));
    if (ofFeature) return ofFeature;
    if (isPlayed(attachment)) {
      return { kind: "refused", reason: `is a sticker, a video or a sound. ${READABLE_KINDS}.` };
    }
    const input = { account, attachment, textBefore: textBytes };
    const result = await ctx.need({ kind: "download", input, account });
    if (result.kind === "stored" && result.file.mediaType === "text/plain") {
      textBytes += result.file.size;
    }
    return result;
  };
}
