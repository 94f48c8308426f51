/** Records what the platform now shows. */
import type { MessageId } from "@forkline/sdk";
import { capabilitiesAt } from "../channels/accounts.ts";
import { rememberPlace } from "../channels/places.ts";
import type { Context, Runtime } from "../kernel/context.ts";
import { type Change, emit } from "../kernel/events.ts";
import { askFeatures } from "../kernel/feature.ts";
import { expectRow, put, remove, update } from "../ports/changes.ts";
import { Conflict } from "../ports/store.ts";
import type { Part } from "../records/messages.ts";
import { type Address, messageKey, placeKey, threadUnder } from "../records/route.ts";
import type { Receipt } from "./attempt.ts";
import { isPreviewEdit } from "./buckets.ts";
import { copyToKeep } from "./hosted-message.ts";
import type { Write } from "./plan.ts";

/**
 * Sets the part's state, unless it has been revised and is due again. `changes` to other rows and
 * the part's `delivered` fields, which say what the platform has, are committed either way.
 */
export async function setPartState(
  { commit, store }: Runtime,
  part: Part,
  fields: Pick<Part, "state" | "failure">,
  changes: Change[] = [],
  delivered: Partial<Part> = {},
): Promise<void> {
  const unrevised = expectRow("parts", part.id, { revision: part.revision });
  const events = [
    emit("partSettled", { placeKey: part.placeKey }),
    ...(fields.state === "failed" ? [emit("deliveryFailed", { partId: part.id })] : []),
  ];
  // If the receipt of a preview's edit is lost, a restart merely makes that edit again.
  const options = { repeatable: isPreviewEdit(part) && fields.state === "shown" };
  try {
    const settled = update("parts", part.id, { failure: undefined, ...fields, ...delivered });
    await commit([unrevised, settled, ...changes, ...events], options);
  } catch (error) {
    if (!(error instanceof Conflict)) throw error;
    // A part that was erased while it was being sent must leave no link with its text.
    if (!(await store.get("parts", part.id))) return;
    await commit([update("parts", part.id, delivered), ...changes], options);
  }
}

/** Makes catching up look at the places where a reply to this message could appear. */
function watchForReplies(ctx: Context, at: Address, messageId: MessageId): Promise<Change[]> {
  const { threadReplies, threadsUnderMessages } = capabilitiesAt(ctx, at);
  const mayGetThread = threadsUnderMessages && !at.place.threadId;
  const places = [
    ...(mayGetThread && threadReplies ? [] : [at]),
    ...(mayGetThread ? [{ ...at, place: threadUnder(at.place, messageId) }] : []),
  ];
  return Promise.all(
    places.map(async (address) => {
      const known = await ctx.store.get("places", placeKey(address));
      return rememberPlace(ctx, address, { cursor: known?.cursor ?? messageId });
    }),
  );
}

/** What the model is shown when a person replies to the part. */
const textToQuote = ({ file, plain }: Part): string =>
  file ? `[${file.name}] ${plain}`.trim() : plain;

/** Every message that was sent gets a link with its receipt, so that it leads back to its source. */
async function linkMessage(
  ctx: Context,
  part: Part,
  write: Write,
  messageId: MessageId,
): Promise<Change[]> {
  const at = { ...part.route, place: write.outbound.place };
  const id = messageKey(at, messageId);
  const link = put("links", {
    id,
    messageId,
    placeKey: placeKey(at),
    fromSelf: true,
    ...part.source,
    text: write.kind === "overflow" ? write.plain : textToQuote(part),
    at: part.at,
    copy: copyToKeep(ctx, at, write.outbound, part.file),
  });
  const added = await askFeatures(ctx, (feature) => feature.onPartLinked?.(ctx, part, id));
  if (write.kind === "edit") return [link, ...added];
  const watch = part.source.unprompted ? await watchForReplies(ctx, at, messageId) : [];
  // An earlier bot in this chat may have used the same message id.
  return [remove("links", id), link, ...added, ...watch];
}

/** Unties a part from its message, so that the part is next sent as a new one. */
export function forgetMessage(part: Part): Change[] {
  const generation = (part.generation ?? 0) + 1;
  return [
    update("parts", part.id, {
      messageId: undefined,
      shownRevision: undefined,
      upload: undefined,
      generation,
    }),
    ...(part.messageId ? [remove("links", messageKey(part.route, part.messageId))] : []),
  ];
}

export async function recordReceipt(
  runtime: Runtime,
  part: Part,
  write: Write,
  receipt: Receipt,
): Promise<void> {
  switch (receipt.kind) {
    case "markupRefused":
      return runtime.commit([update("parts", part.id, { refusedRevision: part.revision })]);
    case "vanished":
      return setPartState(runtime, part, { state: "due" }, forgetMessage(part));
    case "absent":
      return setPartState(
        runtime,
        part,
        { state: "shown" },
        part.removed ? forgetMessage(part) : [],
      );
    case "written": {
      const { messageId } = receipt;
      const isStale = receipt.mayBeStale && write.kind !== "overflow";
      const delivered =
        write.kind === "overflow"
          ? { overflowIds: [...(part.overflowIds ?? []), messageId] }
          : { messageId, shownRevision: isStale ? undefined : part.revision };
      const state = write.isLast && !isStale ? "shown" : "due";
      const link = await linkMessage(runtime, part, write, messageId);
      return setPartState(runtime, part, { state }, link, { ...delivered, attempted: undefined });
    }
  }
}
