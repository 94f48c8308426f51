/** Applies the reply mode to a stored part, just before it is sent. */
import type { OutboundPart } from "@forkline/sdk";
import { capabilitiesAt } from "../channels/accounts.ts";
import type { Context } from "../kernel/context.ts";
import { isGivenUp, isNotice, type Part } from "../records/messages.ts";
import { threadUnder } from "../records/route.ts";
import { createReplyToModeFilter } from "../reply-mode/filter.ts";
import { digest } from "../support/ids.ts";

/** Whether a part uses up the one reply of `first`. A part that nobody will see does not. */
function usesFirstReply(part: Part): boolean {
  const isSeen = !part.removed && (part.messageId !== undefined || !isGivenUp(part));
  return isSeen && Boolean(part.payload.replyToId) && !isNotice(part);
}

/**
 * The first earlier part that fits, among those that answer the same message: a message that joins
 * a turn gets a reply of its own. Reads in growing steps, so a long answer is not read for each part.
 */
async function firstBefore(
  { store }: Context,
  part: Part,
  fits: (earlier: Part) => boolean = () => true,
): Promise<Part | undefined> {
  for (let limit = 1; ; limit *= 4) {
    const earlier = await store.find("parts", { turnId: part.turnId }, { before: part.id, limit });
    const found = earlier.find(
      (each) => each.route.replyToId === part.route.replyToId && fits(each),
    );
    if (found || earlier.length < limit) return found;
  }
}

/**
 * Runs the reply filter, and returns the part as the plugin is to send it. The filter's state comes
 * from the turn's stored parts, so neither a retry nor a restart can spend `first` twice.
 */
export async function applyReplyMode(ctx: Context, part: Part): Promise<OutboundPart> {
  const { mode, allowTagsWhenOff, place } = part.route;
  const filter = createReplyToModeFilter(mode, { allowExplicitReplyTagsWhenOff: allowTagsWhenOff });
  const { content, buttons, preview } = part;
  const outbound = { key: digest(part.id, part.generation), place, content, buttons, preview };
  if (!part.payload.replyToId) return outbound;

  if (capabilitiesAt(ctx, part.route).threadReplies) {
    // The route has chosen the place. Only under `off` can an allowed tag still open a thread, and
    // then the answer's first part decides for all the others, even once it has been removed.
    if (place.threadId) return outbound;
    const first = (await firstBefore(ctx, part)) ?? part;
    const root = filter(first.payload).replyToId;
    return root ? { ...outbound, place: threadUnder(place, root) } : outbound;
  }
  const earlier = await firstBefore(ctx, part, usesFirstReply);
  if (earlier) filter(earlier.payload);
  return { ...outbound, replyToId: filter(part.payload).replyToId };
}
