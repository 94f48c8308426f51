import type { TreeView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Chat } from "../chat/chat.ts";
import { type Loaded, useAction } from "../gateway/live.ts";
import { IconButton } from "../parts/icons.tsx";
import { Empty, Problem } from "../parts/page.tsx";
import { CHAT_PAGE } from "../route.ts";
import { Drawing } from "./drawing.tsx";
import { layOut } from "./layout.ts";
import { type RowActions, TreeRow } from "./row.tsx";
import { SearchHits } from "./search.tsx";

const LONGEST_SEARCH = 200;

interface Props {
  chat: Chat;
  tree: Loaded<TreeView>;
  /** The id of the conversation on show. */
  shown: string | undefined;
  /** Called when the person has picked something to look at. */
  chosen(): void;
  showMore(): void;
}

function step(event: KeyboardEvent): void {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  const row = (event.target as Element).closest("li");
  const next = event.key === "ArrowDown" ? row?.nextElementSibling : row?.previousElementSibling;
  next?.querySelector("a")?.focus();
  event.preventDefault();
}

function Rows(props: RowActions & { view: TreeView; shown: string | undefined }): VNode {
  const { nodes, openFork, home } = props.view;
  const rows = layOut(nodes);
  return (
    <div class="graph">
      <ul onKeyDown={step}>
        {rows.map((row) => (
          <TreeRow key={row.compaction?.entryId ?? row.node.id} row={row} {...props} />
        ))}
      </ul>
      <Drawing rows={rows} current={openFork ?? home} />
    </div>
  );
}

export function Tree({ chat, tree: { data, error }, shown, chosen, showMore }: Props): VNode {
  const [words, setWords] = useState("");
  const action = useAction("conversations");
  // A refusal may name the open fork, so it goes when the chat moves.
  useEffect(action.dismissError, [data?.openFork, data?.home]);

  function move(command: string): void {
    void chat.command(command);
    location.hash = CHAT_PAGE;
    chosen();
  }

  const actions: RowActions = {
    chosen,
    switchTo: (id) => move(`/switch ${id}`),
    rename: (id, title) => action.run(`chat/conversations/${id}/rename`, { title }),
    async remove(id) {
      const isGone = await action.run(`chat/conversations/${id}/delete`);
      if (isGone && id === shown) location.hash = CHAT_PAGE;
    },
  };

  return (
    <aside class="tree" aria-label="Conversations">
      <header class="bar">
        <h2>Conversations</h2>
        <IconButton icon="plus" label="New conversation" onClick={() => move("/new")} />
      </header>
      <input
        type="search"
        aria-label="Search conversations"
        placeholder="Search"
        maxLength={LONGEST_SEARCH}
        value={words}
        onInput={({ currentTarget }) => setWords(currentTarget.value)}
      />
      <Problem text={error} />
      {action.error && !error && (
        <div class="refused">
          <Problem text={action.error} />
          <IconButton icon="close" label="Dismiss" onClick={action.dismissError} />
        </div>
      )}
      <div class="scrolls">
        {words.trim() ? (
          <SearchHits words={words} chosen={chosen} />
        ) : (
          <>
            {data?.nodes.length === 0 && (
              <Empty icon="branch" title="Nothing here yet">
                Your conversations are drawn here, with their branches, forks and compactions.
              </Empty>
            )}
            {data?.nodes.length ? <Rows {...actions} view={data} shown={shown} /> : null}
            {data?.more && (
              <button type="button" class="button earlier" onClick={showMore}>
                Show older ones
              </button>
            )}
          </>
        )}
      </div>
    </aside>
  );
}
