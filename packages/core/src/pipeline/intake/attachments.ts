/** Downloads a message's files as soon as it is admitted, since their links expire. */
import { type Attachment, reasonOf } from "@forkline/sdk";
import { withRetry } from "../../channels/calls.ts";
import type { ChannelRuntime, DecisionContext } from "../../kernel/context.ts";
import type { EffectHandler } from "../../kernel/feature.ts";
import type { FileBlock } from "../../records/content.ts";
import type { AccountRef } from "../../records/route.ts";
import { oneLine } from "../../support/strings.ts";
import { withTimeout } from "../../support/wait.ts";
import { checkSize, READABLE_KINDS, recogniseFile, UnusableFile } from "./file-kinds.ts";

const MOST_FILES = 10;
/** The time for one file, retries included. */
const DOWNLOAD_TIME = 90_000;

type Download = { kind: "stored"; file: FileBlock } | { kind: "refused"; reason: string };

declare module "../../records/waiting.ts" {
  interface EffectKinds {
    download: { input: { account: AccountRef; attachment: Attachment }; result: Download };
  }
}

/** Apps take a TypeScript file for a video stream, which has the same ending. */
export const isRecording = ({ name, mediaType = "" }: Attachment): boolean =>
  /^(audio|video)\/|sticker/.test(mediaType) && !/\.m?ts$/i.test(name);

async function download(
  runtime: ChannelRuntime,
  account: AccountRef,
  attachment: Attachment,
): Promise<Uint8Array> {
  const limit = runtime.config().limits.attachmentBytes;
  if (isRecording(attachment)) throw new UnusableFile(READABLE_KINDS);
  checkSize(attachment.bytes ?? 0, limit);
  const api = runtime.channelOf(account);
  const bytes = await withTimeout(DOWNLOAD_TIME, runtime.signal, (deadline) =>
    withRetry(deadline, (signal) => api?.download?.(attachment, limit, signal), {
      timeout: DOWNLOAD_TIME,
    }),
  );
  if (!bytes) throw new UnusableFile("this channel cannot pass files on");
  checkSize(bytes.length, limit);
  return bytes;
}

export const downloadEffect: EffectHandler<"download"> = {
  async run(runtime, { account, attachment }, storeFile) {
    try {
      const downloaded = await download(runtime, account, attachment);
      const { mediaType, bytes } = await recogniseFile(attachment.name, downloaded);
      const file = { id: storeFile(bytes), name: oneLine(attachment.name), mediaType };
      return { kind: "stored", file: { type: "file", ...file, size: bytes.length } };
    } catch (error) {
      runtime.signal.throwIfAborted();
      const reason =
        error instanceof UnusableFile ? error.message : `the download failed (${reasonOf(error)})`;
      return { kind: "refused", reason: runtime.redact(reason) };
    }
  },
};

/** Returns the stored files, and a sentence for each file that was left out. */
export async function fetchAttachments(
  ctx: DecisionContext,
  { channel, accountId }: AccountRef,
  attachments: Attachment[],
): Promise<{ files: FileBlock[]; refusals: string[] }> {
  const account = { channel, accountId };
  const files: FileBlock[] = [];
  const refusals: string[] = [];
  for (const attachment of attachments.slice(0, MOST_FILES)) {
    const result = await ctx.need({ kind: "download", input: { account, attachment }, account });
    if (result.kind === "stored") files.push(result.file);
    else refusals.push(`I left out “${oneLine(attachment.name)}”: ${result.reason}.`);
  }
  if (attachments.length > MOST_FILES) refusals.push(`I took the first ${MOST_FILES} files only.`);
  return { files, refusals };
}
