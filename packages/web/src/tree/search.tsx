import type { SearchHit } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useData } from "../gateway/live.ts";
import { Empty, Problem, Time } from "../parts/page.tsx";
import { readerPage } from "../route.ts";

/** The conversations and messages that have these words. */
export function SearchHits({ words, chosen }: { words: string; chosen(): void }): VNode {
  const path = `chat/search?${new URLSearchParams({ words })}`;
  const { data: hits, error } = useData<SearchHit[]>(path, "conversations");
  return (
    <>
      <Problem text={error} />
      {hits?.length === 0 && (
        <Empty icon="search" title="Nothing found">
          A message has to hold each of the words in full.
        </Empty>
      )}
      <ul class="hits" aria-label="Search results">
        {hits?.map(({ conversationId, target, title, excerpt, at }) => (
          <li key={target ?? conversationId}>
            <a href={readerPage(conversationId, target)} onClick={chosen}>
              <b>{title}</b>
              <Time at={at} />
              {excerpt && <span>{excerpt}</span>}
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}
