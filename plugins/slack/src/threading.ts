import type { ChatType, Place, Threading } from "@forkline/sdk";

export const threading: Threading = {
  style: "thread",
  defaultMode: { direct: "off", group: "all", channel: "all" },
  allowExplicitReplyTagsWhenOff: false,
};

/** Where a message is. A root that has replies names itself as its thread, yet is at top level. */
export function placeOf(
  chatId: string,
  chatType: ChatType,
  { ts, thread_ts: root }: { ts?: string; thread_ts?: string },
): Place {
  return root && root !== ts ? { chatId, chatType, threadId: root } : { chatId, chatType };
}
