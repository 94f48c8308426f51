/** Gets the bytes of a message's file from its channel. */
import { type Attachment, reasonOf } from "@forkline/sdk";
import type { ChannelRuntime, Runtime } from "../kernel/context.ts";
import type { AttachmentResult } from "../kernel/decision.ts";
import { checkSize, UnusableFile } from "../ports/media.ts";
import type { AccountRef } from "../records/route.ts";
import { withTimeout } from "../support/wait.ts";
import { withRetry } from "./calls.ts";

/** The time for one file, retries included. */
const DOWNLOAD_TIME = 90_000;

/** Rejects with `UnusableFile` for any cause but the engine's stop. */
export async function downloadFile(
  runtime: ChannelRuntime,
  account: AccountRef,
  attachment: Attachment,
): Promise<Uint8Array> {
  const limit = runtime.config().limits.attachmentBytes;
  checkSize(attachment.bytes ?? 0, limit);
  const api = runtime.channelOf(account);
  const bytes = await withTimeout(DOWNLOAD_TIME, runtime.signal, (deadline) =>
    withRetry(deadline, (signal) => api?.download?.(attachment, limit, signal), {
      timeout: DOWNLOAD_TIME,
    }),
  ).catch((error: unknown) => {
    runtime.signal.throwIfAborted();
    throw new UnusableFile(`did not arrive: the download failed (${reasonOf(error)}).`);
  });
  if (!bytes) throw new UnusableFile("cannot be fetched on this channel. Paste its text instead.");
  checkSize(bytes.length, limit);
  if (bytes.length === 0) throw new UnusableFile("is empty. Check the file, and send it again.");
  return bytes;
}

/** The result for a file whose reading threw. `failure` words an error that is not the file's fault. */
export function refusalFor(
  runtime: Runtime,
  error: unknown,
  failure: (reason: string) => string,
): AttachmentResult {
  runtime.signal.throwIfAborted();
  const isFileAtFault = error instanceof UnusableFile;
  if (!isFileAtFault) runtime.log.warn({ error }, "A file could not be read");
  const reason = isFileAtFault ? error.message : failure(reasonOf(error));
  return { kind: "refused", reason: runtime.redact(reason) };
}
