/** Decides, part by part, which parts of a turn are replies. */
import type { ReplyToMode } from "@forkline/sdk";
import { allowsTagsWhenOff, type TagContext } from "./mode.ts";

export interface ReplyPayload {
  replyToId?: string;
  /** Set on every status message: errors, questions and cards are filtered in the same way. */
  isCompactionNotice?: boolean;
  /** A tag named the target. */
  replyToTag?: boolean;
  /** A tag asked for a reply to the message being answered. */
  replyToCurrent?: boolean;
}

export type ReplyFilter = <Payload extends ReplyPayload>(payload: Payload) => Payload;

/** A filter for one turn. It must see that turn's parts in order, and never changes them. */
export function createReplyToModeFilter(
  mode: ReplyToMode,
  { allowExplicitReplyTagsWhenOff = false }: { allowExplicitReplyTagsWhenOff?: boolean } = {},
): ReplyFilter {
  let slotUsed = false;

  function keepsTarget(payload: ReplyPayload): boolean {
    if (mode === "all") return true;
    // A notice comes and goes, so it neither uses the one slot of `first` nor pierces `off`.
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
