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
  const turn = part.payload.replyToId
    ? await core.store.find("parts", { turnId: part.turnId })
    : [];
  const earlier = turn.slice(
    0,
    Math.max(
      0,
      turn.findIndex(({ id }) => id === part.id),
    ),
  );
  // A part that nobody will see does not use the slot.
  const seen = earlier.filter(
    (other) => !other.removed && (other.messageId || other.state !== "failed"),
  );
  const targets = [...seen, part].map(({ payload }) => filter(payload).replyToId);

  const { content, buttons, preview } = part;
  const outbound = { key: digest(part.id, part.generation), place, content, buttons, preview };
  if (!repliesInThreads(core, part.route)) return { ...outbound, replyToId: targets.at(-1) };
  // The route has chosen the place. Only under `off` can an allowed tag still open a thread, and
  // then the turn's first part decides for all the others.
  const [root] = targets;
  return root && !place.threadId ? { ...outbound, place: threadUnder(place, root) } : outbound;
}
