/** Records what the platform now shows. */
import type { MessageId, OutboundPart } from "@forkline/sdk";
import { keptCopy } from "../console/copy.ts";
import { type Core, repliesInThreads } from "../core.ts";
import { type Change, Conflict, expect, put, remove, update } from "../ports/store.ts";
import { type Address, messageKey, placeKey, threadUnder } from "../records/route.ts";
import type { Part } from "../records/work.ts";
import { rememberPlace } from "../routing/places.ts";
import type { Receipt } from "./attempt.ts";

/** Sets the part's state, unless it was revised meanwhile and so is due again. */
export async function conclude(
  core: Core,
  part: Part,
  fields: Pick<Part, "state" | "failure">,
  changes: Change[] = [],
): Promise<void> {
  const unrevised = expect("parts", part.id, { revision: part.revision });
  try {
    await core.journal.commit([unrevised, update("parts", part.id, fields), ...changes]);
  } catch (error) {
    if (!(error instanceof Conflict)) throw error;
    await core.journal.commit(changes);
  }
}

/** Has catching up look where a reply to a job's message would appear. */
async function watchForReplies(core: Core, at: Address, messageId: MessageId): Promise<Change[]> {
  const inThread = repliesInThreads(core, at) && !at.place.threadId;
  const address = inThread ? { ...at, place: threadUnder(at.place, messageId) } : at;
  const known = await core.store.get("places", placeKey(address));
  return [rememberPlace(core, address, { cursor: known?.cursor ?? messageId })];
}

export async function record(
  core: Core,
  part: Part,
  outbound: OutboundPart,
  receipt: Receipt,
): Promise<void> {
  const { messageId, stale, vanished } = receipt;
  const at = { ...part.route, place: outbound.place };
  if (!messageId) {
    const unlink = part.messageId ? [remove("links", messageKey(at, part.messageId))] : [];
    const generation = (part.generation ?? 0) + 1;
    const reset = update("parts", part.id, {
      messageId: undefined,
      shownRevision: undefined,
      generation,
    });
    const gone = part.removed || vanished ? [reset, ...unlink] : [];
    return conclude(core, part, { state: vanished ? "due" : "shown" }, gone);
  }
  // The link is written with the receipt, so every message that was sent leads back to its source.
  const link = { id: messageKey(at, messageId), messageId, placeKey: placeKey(at), fromSelf: true };
  const copy = keptCopy(core, at, outbound);
  const shownRevision = stale ? undefined : part.revision;
  return conclude(core, part, { state: stale ? "due" : "shown" }, [
    update("parts", part.id, { messageId, shownRevision, attempted: undefined }),
    // An earlier bot may have used the id.
    ...(part.messageId ? [] : [remove("links", link.id)]),
    put("links", { ...link, ...part.source, text: part.plain, at: part.at, copy }),
    ...(part.source.fromJob && !part.messageId ? await watchForReplies(core, at, messageId) : []),
  ]);
}
