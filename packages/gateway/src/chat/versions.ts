/** The versions of an exchange: the entries in which one message was answered from the same point. */
import type { Entry, MessageLink } from "@forkline/core";
import type { PageReader } from "./reader.ts";
import type { Position, Versions } from "./views.ts";

/** The chat's current conversation goes first, since a saved fork's entries are in two. */
async function positionOf(
  { store, currentId = "" }: PageReader,
  entry: Entry | undefined,
): Promise<Position | undefined> {
  if (!entry) return undefined;
  const target = entry.id;
  const own = await store.get("conversations", entry.conversationId);
  const head = own?.kind === "fork" && (await store.get("conversations", currentId))?.head;
  if (head && (await store.isAncestor(target, head))) return { conversationId: currentId, target };
  return { conversationId: entry.conversationId, target };
}

export async function versionsOf(
  reader: PageReader,
  shown: Entry,
  link: MessageLink | undefined,
): Promise<Versions | undefined> {
  if (!link?.versions) return undefined;
  const versions: Entry[] = [];
  for (const id of new Set([...link.versions, link.entryId ?? shown.id, shown.id])) {
    const entry = await reader.store.get("entries", id);
    if (entry && !entry.abandoned && entry.parentId === shown.parentId) versions.push(entry);
  }
  if (versions.length < 2) return undefined;
  const index = versions.findIndex(({ id }) => id === shown.id);
  return {
    number: index + 1,
    count: versions.length,
    previous: await positionOf(reader, versions[index - 1]),
    next: await positionOf(reader, versions[index + 1]),
  };
}
