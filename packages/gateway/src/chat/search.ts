/** Searches the titles and messages of the conversations that the web chat's tree shows. */
import {
  excerptAround,
  MAIN_KINDS,
  type PersonAt,
  type StoreReader,
  scopeOf,
  searchScope,
  titleOf,
} from "@forkline/core";
import { plainExcerpt } from "./excerpt.ts";
import type { SearchHit } from "./views.ts";

const MOST_TITLES = 20;
const MOST_MESSAGES = 50;
const EXCERPT = { before: 30, length: 140 };

/** Lower case and without accents, as the index compares words. */
const folded = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

async function titleHits(store: StoreReader, scope: string, query: string): Promise<SearchHit[]> {
  const words = folded(query).split(/\s+/);
  const kind = [...MAIN_KINDS, "fork" as const];
  return (await store.find("conversations", { scope, kind }, { newestFirst: true }))
    .filter(({ title = "" }) => words.every((word) => folded(title).includes(word)))
    .slice(0, MOST_TITLES)
    .map((each) => ({ conversationId: each.id, title: titleOf(each), at: each.activeAt }));
}

export async function searchConversations(
  store: StoreReader,
  at: PersonAt,
  query: string,
): Promise<SearchHit[]> {
  if (!query) return [];
  const scope = scopeOf(at);
  const said = await searchScope(store, { scope, at }, query, MOST_MESSAGES);
  return [
    ...(await titleHits(store, scope, query)),
    ...said
      .filter(({ conversation }) => conversation.kind !== "worker")
      .map(({ entry, conversation }) => ({
        conversationId: conversation.id,
        target: entry.id,
        title: titleOf(conversation),
        excerpt: plainExcerpt(entry, excerptAround(entry.text, query, EXCERPT), EXCERPT.length),
        at: entry.at,
      })),
  ];
}
