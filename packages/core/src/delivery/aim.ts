import type { OutboundPart } from "@forkline/sdk";
import { type Core, repliesInThreads } from "../core.ts";
import { threadUnder } from "../records/route.ts";
import type { Part } from "../records/work.ts";
import { digest } from "../support/ids.ts";
import { createReplyToModeFilter } from "../threading/filter.ts";

/** A part that nobody will see does not use the slot. */
const usesSlot = ({ payload, removed, messageId, state }: Part): boolean =>
  Boolean(
    payload.replyToId &&
      !payload.isCompactionNotice &&
      !removed &&
      (messageId || state !== "failed"),
  );

/** All that the filter remembers. It is near the turn's start, so a long answer is not read for each part. */
async function firstAnswerBefore(core: Core, { id, turnId }: Part): Promise<Part | undefined> {
  for (let limit = 1; ; limit *= 4) {
    const earlier = await core.store.find("parts", { turnId }, { before: id, limit });
    const found = earlier.find(usesSlot);
    if (found || earlier.length < limit) return found;
  }
}

/**
 * Runs the reply filter, and gives the part as the plugin is to send it. The filter's state comes
 * from the turn's stored parts, so neither a retry nor a restart can spend `first` twice.
 */
export async function aim(core: Core, part: Part): Promise<OutboundPart> {
  const { mode, allowTagsWhenOff, place } = part.route;
  const filter = createReplyToModeFilter(mode, { allowExplicitReplyTagsWhenOff: allowTagsWhenOff });
  const { content, buttons, preview } = part;
  const outbound = { key: digest(part.id, part.generation), place, content, buttons, preview };
  if (!part.payload.replyToId) return outbound;

  if (repliesInThreads(core, part.route)) {
    // The route has chosen the place. Only under `off` can an allowed tag still open a thread, and
    // then the turn's first part decides for all the others, even once it has been removed.
    if (place.threadId) return outbound;
    const [first = part] = await core.store.find("parts", { turnId: part.turnId }, { limit: 1 });
    const root = filter(first.payload).replyToId;
    return root ? { ...outbound, place: threadUnder(place, root) } : outbound;
  }
  const earlier = await firstAnswerBefore(core, part);
  if (earlier) filter(earlier.payload);
  return { ...outbound, replyToId: filter(part.payload).replyToId };
}
