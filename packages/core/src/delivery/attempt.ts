/** One attempt at a write, and what it found out. */
import {
  type Channel,
  DeliveryError,
  type MessageId,
  type OutboundPart,
  type Place,
  reasonOf,
} from "@forkline/sdk";
import { CALL_TIMEOUT } from "../channels/calls.ts";
import type { Runtime } from "../kernel/context.ts";
import { update } from "../ports/changes.ts";
import { isNotice, type Part } from "../records/messages.ts";
import { messageKey } from "../records/route.ts";
import { HOUR } from "../support/time.ts";
import { withTimeout } from "../support/wait.ts";
import { isPlain, type Write } from "./plan.ts";
import { uploadFile } from "./upload.ts";

export type Receipt =
  /** `mayBeStale`: the message may show an earlier revision, and needs an edit. */
  | { kind: "written"; messageId: MessageId; mayBeStale: boolean }
  /** The platform shows nothing of the part, and that is as it should be. */
  | { kind: "absent" }
  /** The message is gone or cannot be edited, and has to be sent anew. */
  | { kind: "vanished" }
  | { kind: "markupRefused" };

const failedWith = (error: unknown, kind: DeliveryError["kind"]): boolean =>
  DeliveryError.is(error) && error.kind === kind;

const call = <T>(work: () => Promise<T> | T): Promise<T> =>
  withTimeout(CALL_TIMEOUT, undefined, work);

async function send(
  post: (outbound: OutboundPart) => Promise<MessageId>,
  outbound: OutboundPart,
): Promise<MessageId> {
  try {
    const id = await post(outbound);
    // A plugin that returns no id has still delivered the part.
    return id === undefined ? outbound.key : String(id);
  } catch (error) {
    if (!failedWith(error, "target-gone") || !outbound.replyToId) throw error;
    return send(post, { ...outbound, replyToId: undefined });
  }
}

/** A platform may know a lost send by its text alone, and the part can grow before it is looked for. */
async function storeAttempt({ commit }: Runtime, part: Part, sent: OutboundPart): Promise<void> {
  const upload = sent.file && { file: sent.file, revision: part.revision };
  const noted = update("parts", part.id, { attempted: sent.content, upload });
  await commit([noted], { repeatable: !upload }).catch((error: unknown) => {
    throw new DeliveryError("not-sent", reasonOf(error), { cause: error });
  });
}

async function findEarlierSend(
  api: Channel,
  part: Part,
  outbound: OutboundPart,
): Promise<MessageId | undefined> {
  const attempted = part.attempted
    ? { ...outbound, content: part.attempted, file: part.upload?.file }
    : outbound;
  try {
    return await call(() => api.findSent?.(attempted, part.at));
  } catch (error) {
    // Where looking is not allowed, a second copy is better than none.
    if (!DeliveryError.is(error) || error.kind === "forbidden" || error.kind === "target-gone") {
      return undefined;
    }
    if (error.kind === "rate-limited") throw error;
    throw new DeliveryError("not-sent", reasonOf(error), { cause: error });
  }
}

/**
 * A platform may know a message only by its looks, and so find an equal one that was sent just before.
 * That one has its link already. A much older link may be left from an earlier bot, and does not count.
 */
async function isAnotherPart(
  { store }: Runtime,
  part: Part,
  messageId: MessageId,
): Promise<boolean> {
  const link = await store.get("links", messageKey(part.route, messageId));
  return link?.fromSelf === true && link.at > part.at - HOUR;
}

async function sendOnce(
  runtime: Runtime,
  api: Channel,
  part: Part,
  { outbound }: Write,
  inDoubt: boolean,
): Promise<Receipt> {
  const { file } = part;
  // Every upload is stored as an attempt first, so a file without one has never left.
  const mayBeThere = inDoubt && (!file || part.attempted !== undefined);
  const found = mayBeThere ? await findEarlierSend(api, part, outbound) : undefined;
  // A stale text costs one edit, but a stale file is uploaded again, so a file's revision is checked.
  const mayBeStale = mayBeThere && part.upload?.revision !== part.revision;
  if (found && !(await isAnotherPart(runtime, part, found))) {
    return { kind: "written", messageId: found, mayBeStale };
  }
  if (part.removed) return { kind: "absent" };
  if (api.findSent || file || part.upload) await storeAttempt(runtime, part, outbound);
  const messageId = await send(
    (sent) => (file ? uploadFile(runtime, api, sent, file) : call(() => api.send(sent))),
    outbound,
  );
  // A platform that knows the key may answer with the earlier copy.
  return { kind: "written", messageId, mayBeStale };
}

/** Where a message with a file cannot be deleted, it stays: an edit could not blank it. */
async function deleteIfPossible(api: Channel, place: Place, messageId: MessageId): Promise<void> {
  try {
    await call(() => api.delete?.(place, messageId));
  } catch (error) {
    if (!failedWith(error, "target-gone") && !failedWith(error, "forbidden")) throw error;
  }
}

/** A message that cannot be deleted, such as one that is too old for that, is edited to `blank`. */
async function removeMessage(
  api: Channel,
  messageId: MessageId,
  blank: OutboundPart,
): Promise<void> {
  try {
    if (api.delete) return await call(() => api.delete?.(blank.place, messageId));
  } catch (error) {
    if (!api.edit || !failedWith(error, "forbidden")) throw error;
  }
  await call(() => api.edit?.(messageId, blank));
}

async function changeMessage(
  api: Channel,
  part: Part,
  { kind, messageId, outbound }: Extract<Write, { messageId: MessageId }>,
): Promise<Receipt> {
  if (kind === "replace" || part.upload) {
    await deleteIfPossible(api, outbound.place, messageId);
    return { kind: kind === "remove" ? "absent" : "vanished" };
  }
  try {
    if (kind === "remove") await removeMessage(api, messageId, outbound);
    else await call(() => api.edit?.(messageId, outbound));
    return kind === "remove"
      ? { kind: "absent" }
      : { kind: "written", messageId, mayBeStale: false };
  } catch (error) {
    const isAnswer = kind === "edit" && !isNotice(part);
    // A preview that may not be finished must not stand for the whole answer.
    const isStuck = isAnswer && !part.preview && failedWith(error, "forbidden");
    if (!isStuck && !failedWith(error, "target-gone")) throw error;
    return { kind: isAnswer ? "vanished" : "absent" };
  }
}

/**
 * `inDoubt`: an earlier attempt at this write may have reached the platform. An upload is aborted
 * with the runtime's signal.
 */
export async function attemptWrite(
  runtime: Runtime,
  api: Channel,
  part: Part,
  write: Write,
  inDoubt: boolean,
): Promise<Receipt> {
  try {
    return "messageId" in write
      ? await changeMessage(api, part, write)
      : await sendOnce(runtime, api, part, write, inDoubt);
  } catch (error) {
    if (!failedWith(error, "bad-format") || isPlain(part) || part.removed) throw error;
    return { kind: "markupRefused" };
  }
}
