/** Reads the newest stretch of a conversation: its path of entries, and the links that are shown between them. */
import type { Entry, MessageLink, StoreReader } from "@forkline/core";

export type Row = { entry: Entry } | { link: MessageLink };

/** Every row from the time `since` on, and `count` rows before those. */
export interface Extent {
  since: number;
  count: number;
}

const LINKS_AT_ONCE = 100;

async function* linksShownIn(store: StoreReader, shownIn: string[]): AsyncGenerator<MessageLink> {
  for (let before: string | undefined; shownIn.length > 0; ) {
    const options = { newestFirst: true, limit: LINKS_AT_ONCE, before };
    const links = await store.find("links", { shownIn }, options);
    yield* links;
    before = links[LINKS_AT_ONCE - 1]?.id;
    if (!before) return;
  }
}

/** Once a turn has taken a person's message, its entry shows it. */
const showsItself = ({ deleted, fromSelf, entryId, whole }: MessageLink): boolean =>
  !deleted && (fromSelf ? whole !== "" : !entryId);

/** Returns the rows oldest first, the time of the oldest, and whether any were left out. */
export async function readRows(
  store: StoreReader,
  head: string | undefined,
  shownIn: string[],
  { since, count }: Extent,
): Promise<{ rows: Row[]; since: number; more: boolean }> {
  const entryAt = async (id?: string): Promise<Entry | undefined> =>
    id === undefined ? undefined : store.get("entries", id);
  const links = linksShownIn(store, shownIn);
  const nextLink = async (): Promise<MessageLink | undefined> => (await links.next()).value;
  const rows: Row[] = [];
  let [entry, link] = [await entryAt(head), await nextLink()];
  let [oldest, left] = [since, count];
  while (entry || link) {
    const at = Math.max(entry?.at ?? 0, link?.at ?? 0);
    const newerLink = link?.at === at ? link : undefined;
    if (!newerLink || showsItself(newerLink)) {
      if (at < since && left-- <= 0) break;
      oldest = Math.min(oldest, at);
      if (newerLink) rows.push({ link: newerLink });
      else if (entry) rows.push({ entry });
    }
    if (newerLink) link = await nextLink();
    else entry = await entryAt(entry?.parentId);
  }
  return { rows: rows.reverse(), since: oldest, more: Boolean(entry ?? link) };
}

/** The links that lead to each of these entries, in the order in which they were sent. */
export async function linksByEntry(
  store: StoreReader,
  entries: Entry[],
): Promise<Map<string | undefined, MessageLink[]>> {
  const found = new Map<string | undefined, MessageLink[]>();
  for (let start = 0; start < entries.length; start += LINKS_AT_ONCE) {
    const entryId = entries.slice(start, start + LINKS_AT_ONCE).map(({ id }) => id);
    for (const link of await store.find("links", { entryId })) {
      found.set(link.entryId, [...(found.get(link.entryId) ?? []), link]);
    }
  }
  return found;
}
