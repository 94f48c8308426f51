/** Where a branch or an interactive fork starts, and where it sits. */
import type { Core } from "../core.ts";
import type { Act } from "../feature.ts";
import type { Conversation } from "../records/history.ts";
import { openThread } from "../routing/places.ts";
import type { Seat } from "../routing/seat.ts";

/** The message that the command replies to, if it is part of a history; else the last finished turn. */
export async function startingPoint(
  core: Core,
  { home }: Seat,
  { repliesTo }: Pick<Act, "repliesTo">,
): Promise<{ parent: Conversation; entryId?: string }> {
  const entry = repliesTo?.entryId && (await core.store.get("entries", repliesTo.entryId));
  const parent = entry && (await core.store.get("conversations", entry.conversationId));
  return parent && parent.scope === home.scope
    ? { parent, entryId: entry.id }
    : { parent: home, entryId: home.settled };
}

/** In a group it gets a thread of its own, where the plugin can open one. */
export async function threadFor(
  core: Core,
  { asked, route, messageId }: Pick<Act, "asked" | "route" | "messageId">,
  title: string,
): ReturnType<typeof openThread> {
  if (asked.place.chatType === "direct") return undefined;
  return openThread(core, route, title, asked.place.threadId ? undefined : messageId);
}
