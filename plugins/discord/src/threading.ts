import type { Place, Threading } from "@forkline/sdk";

export const threading: Threading = {
  style: "quote",
  canRepeatOpenThread: true,
  defaultMode: { direct: "off", group: "first", channel: "first" },
  allowExplicitReplyTagsWhenOff: true,
};

/** The Discord channel that holds a place's messages: a thread is a channel of its own. */
export function channelOf(place: Place): string {
  return place.threadId ?? place.chatId;
}
