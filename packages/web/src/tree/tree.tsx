import type { TreeView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import type { Loaded } from "../gateway/live.ts";
import { IconButton } from "../parts/icons.tsx";
import { plainTextOf } from "../parts/markdown.tsx";
import { Empty, Problem, shortTime } from "../parts/page.tsx";
import { readerPage } from "../route.ts";
import { Drawing, ROW_HEIGHT, xOf } from "./drawing.tsx";
import { canSwitchTo, describe } from "./kinds.ts";
import { layOut, type Row } from "./layout.ts";

interface Props {
  tree: Loaded<TreeView>;
  reading: string | undefined;
  chosen(): void;
  switchTo(id: string): void;
  startNew(): void;
  showMore(): void;
}

function wordsFor({ node, compaction }: Row): [title: string, detail: string] {
  if (compaction) return ["Compacted", `to ${compaction.tokens.toLocaleString()} tokens`];
  const excerpt = node.kind === "branch" && node.origin?.excerpt;
  if (excerpt) return [node.title, `From “${plainTextOf(excerpt)}”`];
  return [node.title, `${describe(node)} · ${shortTime(node.activeAt)}`];
}

function step(event: KeyboardEvent): void {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  const row = (event.target as Element).closest("li");
  const next = event.key === "ArrowDown" ? row?.nextElementSibling : row?.previousElementSibling;
  next?.querySelector("a")?.focus();
  event.preventDefault();
}

function Rows({ view, reading, chosen, switchTo }: Props & { view: TreeView }): VNode {
  const rows = layOut(view.nodes);
  const current = view.openFork ?? view.home;
  return (
    <div class="graph">
      <ul onKeyDown={step}>
        {rows.map((row) => {
          const { node, compaction, lane } = row;
          const [title, detail] = wordsFor(row);
          return (
            <li
              key={compaction?.entryId ?? node.id}
              class={compaction ? "minor" : node.id === reading ? "read" : undefined}
              style={{ height: `${ROW_HEIGHT}px` }}
            >
              <a
                href={readerPage(node.id, compaction?.entryId)}
                title={`${title}\n${detail}`}
                style={{ paddingLeft: `${xOf(lane) + 18}px` }}
                onClick={chosen}
              >
                <b>{title}</b>
                <span>{detail}</span>
              </a>
              {!compaction && node.id === current && <span class="tag here">Here</span>}
              {!compaction && canSwitchTo(node, view) && (
                <IconButton
                  icon="enter"
                  label={`Switch to ${title}`}
                  onClick={() => switchTo(node.id)}
                />
              )}
            </li>
          );
        })}
      </ul>
      <Drawing rows={rows} current={current} />
    </div>
  );
}

export function Tree(props: Props): VNode {
  const { data, error } = props.tree;
  return (
    <aside class="tree" aria-label="Conversations">
      <header class="bar">
        <h2>Conversations</h2>
        <IconButton icon="plus" label="New conversation" onClick={props.startNew} />
      </header>
      <div class="scrolls">
        <Problem text={error} />
        {data?.nodes.length === 0 && (
          <Empty icon="branch" title="Nothing here yet">
            Your conversations are drawn here, with their branches, forks and compactions.
          </Empty>
        )}
        {data?.nodes.length ? <Rows {...props} view={data} /> : null}
        {data?.more && (
          <button type="button" class="button earlier" onClick={props.showMore}>
            Show older ones
          </button>
        )}
      </div>
    </aside>
  );
}
