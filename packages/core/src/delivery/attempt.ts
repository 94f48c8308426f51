/** One attempt at a write, and what it found out. */
import {
  type Channel,
  DeliveryError,
  type MessageId,
  type OutboundPart,
  reasonOf,
} from "@forkline/sdk";
import { CALL_TIMEOUT } from "../channels/calls.ts";
import type { Runtime } from "../kernel/context.ts";
import { update } from "../ports/changes.ts";
import { isNotice, type Part } from "../records/messages.ts";
import { withTimeout } from "../support/wait.ts";
import { isPlain, type Write } from "./plan.ts";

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

async function send(api: Channel, outbound: OutboundPart): Promise<MessageId> {
  try {
    const id = await call(() => api.send(outbound));
    // A plugin that returns no id has still delivered the part.
    return id === undefined ? outbound.key : String(id);
  } catch (error) {
    if (!failedWith(error, "target-gone") || !outbound.replyToId) throw error;
    return send(api, { ...outbound, replyToId: undefined });
  }
}

/** A platform may know a lost send by its text alone, and the part can grow before it is looked for. */
async function storeAttempt({ commit }: Runtime, part: Part, sent: OutboundPart): Promise<void> {
  const noted = update("parts", part.id, { attempted: sent.content });
  await commit([noted], { repeatable: true }).catch((error: unknown) => {
    throw new DeliveryError("not-sent", reasonOf(error), { cause: error });
  });
}

async function findEarlierSend(
  api: Channel,
  part: Part,
  outbound: OutboundPart,
): Promise<MessageId | undefined> {
  const attempted = { ...outbound, content: part.attempted ?? outbound.content };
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

async function sendOnce(
  runtime: Runtime,
  api: Channel,
  part: Part,
  { outbound }: Write,
  inDoubt: boolean,
): Promise<Receipt> {
  const found = inDoubt ? await findEarlierSend(api, part, outbound) : undefined;
  if (found) return { kind: "written", messageId: found, mayBeStale: true };
  if (part.removed) return { kind: "absent" };
  if (api.findSent) await storeAttempt(runtime, part, outbound);
  // A platform that knows the key may answer with the earlier copy.
  return { kind: "written", messageId: await send(api, outbound), mayBeStale: inDoubt };
}

async function changeMessage(
  api: Channel,
  part: Part,
  { kind, messageId, outbound }: Extract<Write, { messageId: MessageId }>,
): Promise<Receipt> {
  try {
    await call(() =>
      kind === "remove" && api.delete
        ? api.delete(outbound.place, messageId)
        : api.edit?.(messageId, outbound),
    );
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

/** `inDoubt`: an earlier attempt at this write may have reached the platform. */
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
