import type { OutboundPart } from "@forkline/sdk";
import { type Core, repliesInThreads } from "../core.ts";
import { threadUnder } from "../records/route.ts";
import type { Part } from "../records/work.ts";
import { digest } from "../support/ids.ts";
import { createReplyToModeFilter } from "../threading/filter.ts";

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
  const turn = await core.store.find("parts", { turnId: part.turnId });

  if (repliesInThreads(core, part.route)) {
    // The route has chosen the place. Only under `off` can an allowed tag still open a thread, and
    // then the turn's first part decides for all the others, even once it has been removed.
    const root = place.threadId ? undefined : filter((turn[0] ?? part).payload).replyToId;
    return root ? { ...outbound, place: threadUnder(place, root) } : outbound;
  }
  for (const earlier of turn) {
    if (earlier.id === part.id) break;
    // A part that nobody will see does not use the slot.
    if (!earlier.removed && (earlier.messageId || earlier.state !== "failed"))
      filter(earlier.payload);
  }
  return { ...outbound, replyToId: filter(part.payload).replyToId };
}
