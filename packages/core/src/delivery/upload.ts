/** One attempt at sending a part's file. */
import { type Channel, DeliveryError, type MessageId, type OutboundPart } from "@forkline/sdk";
import { CALL_TIMEOUT } from "../channels/calls.ts";
import type { Runtime } from "../kernel/context.ts";
import type { PartFile } from "../records/messages.ts";
import { withTimeout } from "../support/wait.ts";
import { toOutboundFile } from "./file-parts.ts";

/** An upload gets the time of any call, and as much again as it takes at 100 KB a second. */
const SLOWEST_BYTES_PER_MS = 100;

/** Reads the bytes only now. A timeout aborts the upload, so that it cannot run beside its retry. */
export async function uploadFile(
  { store, signal }: Pick<Runtime, "store" | "signal">,
  api: Channel,
  outbound: OutboundPart,
  file: PartFile,
): Promise<MessageId> {
  const sendFile = api.sendFile?.bind(api);
  if (!sendFile) throw new DeliveryError("forbidden", "This chat app cannot take files.");
  const bytes = await store.readFile(file.id);
  if (!bytes) throw new DeliveryError("forbidden", "The file is no longer stored.");
  const timeout = CALL_TIMEOUT + Math.floor(file.size / SLOWEST_BYTES_PER_MS);
  return withTimeout(timeout, signal, (uploadSignal) =>
    sendFile({ ...outbound, file: toOutboundFile(file) }, bytes, uploadSignal),
  );
}
