import type { ReplyToMode, Threading } from "@forkline/sdk";
import { createReplyToModeFilter, type ReplyPayload } from "./filter.ts";

const TURN: (ReplyPayload & { part: string })[] = [
  { part: "compaction notice", isCompactionNotice: true },
  { part: "answer, part 1" },
  { part: "answer, part 2" },
  { part: "later text with a reply tag", replyToCurrent: true },
];

/** Runs a made-up turn through the real filter, to show what a mode does. */
export function sampleTurn(
  mode: ReplyToMode,
  style: Threading["style"],
  allowExplicitReplyTagsWhenOff: boolean,
): { part: string; isReply: boolean }[] {
  const filter = createReplyToModeFilter(mode, { allowExplicitReplyTagsWhenOff });
  return TURN.map(({ part, ...payload }) => {
    const quotes = filter({ ...payload, replyToId: "question" }).replyToId !== undefined;
    return { part, isReply: style === "quote" ? quotes : style === "thread" && mode !== "off" };
  });
}
