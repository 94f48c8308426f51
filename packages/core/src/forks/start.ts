/** Where a branch or an interactive fork starts, and where it sits. */
import { type Core, repliesInThreads } from "../core.ts";
import type { Act } from "../feature.ts";
import type { Conversation, Entry } from "../records/history.ts";
import { messageKey, placeKey } from "../records/route.ts";
import type { Link } from "../records/work.ts";
import { openThread } from "../routing/places.ts";
import type { Seat } from "../routing/seat.ts";

/** Where a reply is a thread, a command replies to the root only if it is first in that thread. */
async function repliedTo(core: Core, { asked, repliesTo }: Act): Promise<Link | undefined> {
  const { threadId } = asked.place;
  if (repliesTo || !threadId || !repliesInThreads(core, asked)) return repliesTo;
  const [earlier] = await core.store.find("links", { placeKey: placeKey(asked) }, { limit: 1 });
  return earlier ? undefined : core.store.get("links", messageKey(asked, threadId));
}

/** A message that calls tools is taken with their results, or the calls would seem never to have run. */
async function withResults(core: Core, entry: Entry, { head }: Conversation): Promise<Entry> {
  const awaitsResults = entry.kind === "result" || ("calls" in entry && entry.calls.length > 0);
  if (!awaitsResults || !head) return entry;
  const path = await core.store.path(head, "whole");
  let last: Entry = entry;
  for (const next of path.slice(entry.depth + 1)) {
    if (next.kind !== "result" || next.parentId !== last.id) break;
    last = next;
  }
  return last;
}

/** The message that the command replies to, if it is part of a history; else the last finished turn. */
export async function startingPoint(
  core: Core,
  { home, idle }: Seat,
  act: Act,
): Promise<{ parent: Conversation; entryId?: string }> {
  const entryId = (await repliedTo(core, act))?.entryId;
  const entry = entryId ? await core.store.get("entries", entryId) : undefined;
  const parent = entry && (await core.store.get("conversations", entry.conversationId));
  return parent?.scope === home.scope && entry
    ? { parent, entryId: (await withResults(core, entry, parent)).id }
    : { parent: idle ?? home, entryId: (idle ?? home).settled };
}

/** In a group it gets a thread of its own, where the plugin can open one. */
export async function threadFor(
  core: Core,
  { asked, route, messageId }: Act,
  title: string,
): ReturnType<typeof openThread> {
  if (asked.place.chatType === "direct") return undefined;
  return openThread(core, route, title, asked.place.threadId ? undefined : messageId);
}
