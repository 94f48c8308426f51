/** Searches what was said in the conversations of one scope. */
import { currentChatId } from "../channels/moved-chats.ts";
import type { StoreReader } from "../ports/store.ts";
import type { Conversation } from "../records/conversations.ts";
import type { Entry } from "../records/entries.ts";
import { type PersonAt, personScope, scopeOf } from "../records/route.ts";
import { oneLine } from "../support/strings.ts";

/** The stretch of a long text around the first word that was searched for. */
export function excerptAround(
  text: string,
  query: string,
  { before, length }: { before: number; length: number },
): string {
  const word = /[\p{L}\p{N}]+/u.exec(query)?.[0] ?? "";
  const start = Math.max(0, text.toLowerCase().indexOf(word.toLowerCase()) - before);
  const stretch = text.slice(start, start + 2000).replace(/^[\uDC00-\uDFFF]/, "");
  return (start > 0 ? "…" : "") + oneLine(stretch, length);
}

/** The index keeps the scope that a message was written in, from before a merge or a chat's move. */
async function formerScopes(store: StoreReader, at: PersonAt): Promise<string[]> {
  const { place, person, assistant } = at;
  if (place.chatType === "direct") {
    const { formerIds = [] } = (await store.get("profiles", person.id)) ?? {};
    return formerIds.map((id) => personScope(id, assistant));
  }
  const moves = await store.find("moves", {});
  return moves
    .filter(
      ({ channel, from }) =>
        channel === at.channel && currentChatId(moves, channel, from) === place.chatId,
    )
    .map(({ from }) => scopeOf({ ...at, place: { ...place, chatId: from } }));
}

/** The entries of a scope that have all of these words. `limit` counts for each former scope too. */
export async function searchScope(
  store: StoreReader,
  { scope, at }: { scope: string; at: PersonAt },
  words: string,
  limit: number,
): Promise<{ entry: Entry; conversation: Conversation }[]> {
  const scopes = [scope, ...(await formerScopes(store, at))];
  const hits = await Promise.all(scopes.map((each) => store.search(each, words, limit)));
  const found = [];
  for (const entry of hits.flat()) {
    const conversation = await store.get("conversations", entry.conversationId);
    // The index has the scope that a message was written in, which may be another person's by now.
    if (conversation?.scope === scope && !entry.abandoned) found.push({ entry, conversation });
  }
  return found;
}
