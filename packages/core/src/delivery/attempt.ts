/** One attempt at bringing the platform into line with a part. */
import {
  type Channel,
  DeliveryError,
  type MessageId,
  type OutboundPart,
  reasonOf,
} from "@forkline/sdk";
import { CALL_TIMEOUT } from "../accounts/call.ts";
import type { Core } from "../core.ts";
import { update } from "../ports/store.ts";
import type { Part } from "../records/work.ts";
import { digest } from "../support/ids.ts";
import { within } from "../support/wait.ts";
import { piecesOf } from "./compose.ts";

/** What an attempt found out. */
export interface Receipt {
  messageId?: MessageId;
  /** The platform may show an earlier revision, so the part needs an edit. */
  stale?: boolean;
  /** The message is gone or cannot be edited, and is to be sent anew. */
  vanished?: boolean;
}

const failedWith = (error: unknown, kind: DeliveryError["kind"]): boolean =>
  DeliveryError.is(error) && error.kind === kind;

const call = <T>(work: () => Promise<T>): Promise<T> => within(CALL_TIMEOUT, undefined, work);

async function send(api: Channel, outbound: OutboundPart): Promise<MessageId> {
  try {
    const id = await call(() => api.send(outbound));
    // A plugin that gives no id has still delivered the part.
    return id === undefined ? outbound.key : String(id);
  } catch (error) {
    if (!failedWith(error, "target-gone") || !outbound.replyToId) throw error;
    return send(api, { ...outbound, replyToId: undefined });
  }
}

/** A platform may know a lost send by its text alone, and the part can grow before it is looked for. */
async function noteAttempt(
  core: Core,
  api: Channel,
  part: Part,
  { content }: OutboundPart,
): Promise<void> {
  if (!api.findSent) return;
  const noted = update("parts", part.id, { attempted: content });
  await core.journal.commit([noted], { repeatable: true }).catch((error: unknown) => {
    throw new DeliveryError("not-sent", reasonOf(error), { cause: error });
  });
}

/** Writes the part, and writes it again as plain text if the platform refuses its markup. */
async function write(
  core: Core,
  api: Channel,
  part: Part,
  outbound: OutboundPart,
): Promise<MessageId> {
  const once = async (version: OutboundPart): Promise<MessageId> => {
    const { messageId } = part;
    if (!messageId) {
      await noteAttempt(core, api, part, version);
      return send(api, version);
    }
    await call(async () => api.edit?.(messageId, version));
    return messageId;
  };
  try {
    return await once(outbound);
  } catch (error) {
    if (!failedWith(error, "bad-format")) throw error;
    const [first, ...overflow] = piecesOf(core, part.route, part.plain);
    if (!first) throw error;
    const messageId = await once({ ...outbound, content: first.content });
    for (const [index, { content }] of (part.preview ? [] : overflow).entries()) {
      await send(api, { key: digest(outbound.key, index), place: outbound.place, content });
    }
    return messageId;
  }
}

async function lookFor(
  api: Channel,
  part: Part,
  outbound: OutboundPart,
): Promise<MessageId | undefined> {
  const attempted = { ...outbound, content: part.attempted ?? outbound.content };
  try {
    return await call(async () => api.findSent?.(attempted, part.at));
  } catch (error) {
    // Where looking is not allowed, a second copy is better than none.
    if (!DeliveryError.is(error) || error.kind === "forbidden" || error.kind === "target-gone") {
      return undefined;
    }
    if (error.kind === "rate-limited") throw error;
    throw new DeliveryError("not-sent", reasonOf(error), { cause: error });
  }
}

async function withdraw(
  core: Core,
  api: Channel,
  part: Part,
  outbound: OutboundPart,
): Promise<void> {
  const { messageId } = part;
  const [blank] = piecesOf(core, part.route, "…");
  if (!messageId || !blank) return;
  await call(async () =>
    api.delete
      ? api.delete(outbound.place, messageId)
      : api.edit?.(messageId, { ...outbound, content: blank.content, preview: undefined }),
  );
}

/** `uncertain`: an earlier send of this part may have arrived. */
export async function attempt(
  core: Core,
  api: Channel,
  part: Part,
  outbound: OutboundPart,
  uncertain: boolean,
): Promise<Receipt> {
  const doubted = uncertain && !part.messageId;
  const found = doubted ? await lookFor(api, part, outbound) : undefined;
  if (found) return { messageId: found, stale: true };
  try {
    if (!part.removed) {
      // A platform that knows the key may answer with the earlier copy.
      return { messageId: await write(core, api, part, outbound), stale: doubted };
    }
    await withdraw(core, api, part, outbound);
    return {};
  } catch (error) {
    const isAnswer = !part.removed && !part.payload.isCompactionNotice;
    // A preview that may not be finished must not stand for the whole answer.
    const isStuck = isAnswer && !part.preview && failedWith(error, "forbidden");
    if (!part.messageId || !(isStuck || failedWith(error, "target-gone"))) throw error;
    return { vanished: isAnswer };
  }
}
