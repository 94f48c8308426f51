import type { ChatType, Place, Threading } from "@forkline/sdk";

export const threading: Threading = {
  style: "thread",
  canRepeatOpenThread: true,
  defaultMode: { direct: "off", group: "all", channel: "all" },
  allowExplicitReplyTagsWhenOff: false,
};

/** A message's place. A root with replies has its own `ts` as `thread_ts`, but is at top level. */
export function placeOf(
  chatId: string,
  chatType: ChatType,
  { ts, thread_ts: root }: { ts?: string; thread_ts?: string },
): Place {
  return root && root !== ts ? { chatId, chatType, threadId: root } : { chatId, chatType };
}
