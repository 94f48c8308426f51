/** Decides, part by part, which parts of a turn are replies. */
import type { ReplyToMode } from "@forkline/sdk";
import type { ReplyPayload } from "../records/messages.ts";
import { allowsTagsWhenOff, type TagContext } from "./mode.ts";

export type { ReplyPayload };

export type ReplyFilter = <Payload extends ReplyPayload>(payload: Payload) => Payload;

/** A filter for one turn. It must see that turn's parts in order, and never changes them. */
export function createReplyToModeFilter(
  mode: ReplyToMode,
  { allowExplicitReplyTagsWhenOff = false }: { allowExplicitReplyTagsWhenOff?: boolean } = {},
): ReplyFilter {
  let slotUsed = false;

  function keepsTarget(payload: ReplyPayload): boolean {
    if (mode === "all") return true;
    // A notice does not use up the one reply of `first`, and no tag makes it a reply under `off`.
    if (payload.isCompactionNotice) return mode === "first";
    if (mode === "off") {
      return allowExplicitReplyTagsWhenOff && Boolean(payload.replyToTag || payload.replyToCurrent);
    }
    const isFirst = !slotUsed;
    slotUsed = true;
    return isFirst;
  }

  return (payload) =>
    !payload.replyToId || keepsTarget(payload) ? payload : { ...payload, replyToId: undefined };
}

/** The same, with the channel's own rule for tags under `off`. */
export function createReplyToModeFilterForChannel(
  mode: ReplyToMode,
  channel?: string,
  context: TagContext = {},
): ReplyFilter {
  return createReplyToModeFilter(mode, {
    allowExplicitReplyTagsWhenOff: allowsTagsWhenOff(channel, context),
  });
}
