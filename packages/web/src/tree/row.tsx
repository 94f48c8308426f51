/** One line of the tree, with what can be done to its conversation. */
import type { TreeView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../parts/icons.tsx";
import { shortTime } from "../parts/page.tsx";
import { readerPage } from "../route.ts";
import { ROW_HEIGHT, xOf } from "./drawing.tsx";
import { canSwitchTo, describe } from "./kinds.ts";
import type { Row } from "./layout.ts";

const LONGEST_TITLE = 80;

export interface RowActions {
  chosen(): void;
  switchTo(id: string): void;
  rename(id: string, title: string): void;
  remove(id: string): void;
}

function wordsFor({ node, compaction }: Row): [title: string, detail: string] {
  if (compaction) return ["Compacted", `to ${compaction.tokens.toLocaleString()} tokens`];
  const excerpt = node.kind === "branch" && !node.isTakenBack && node.origin?.excerpt;
  if (excerpt) return [node.title, `From “${excerpt}”`];
  return [
    node.title,
    `${node.isTakenBack ? "Earlier version" : describe(node)} · ${shortTime(node.activeAt)}`,
  ];
}

/** Calls `done` once: with the new title, or with nothing after Escape. */
function TitleField({ title, done }: { title: string; done(title?: string): void }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const isDone = useRef(false);
  useLayoutEffect(() => input.current?.select(), []);
  function finish(typed?: string): void {
    if (!isDone.current) done(typed?.trim());
    isDone.current = true;
  }
  return (
    <input
      ref={input}
      aria-label="Title"
      defaultValue={title}
      maxLength={LONGEST_TITLE}
      onBlur={({ currentTarget }) => finish(currentTarget.value)}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.key === "Escape") finish();
        if (event.key === "Enter" && !event.isComposing) finish(event.currentTarget.value);
      }}
    />
  );
}

interface Props extends RowActions {
  row: Row;
  view: TreeView;
  /** The id of the conversation on show. */
  shown: string | undefined;
}

export function TreeRow({ row, view, shown, chosen, switchTo, rename, remove }: Props): VNode {
  const { node, compaction, lane } = row;
  const [title, detail] = wordsFor(row);
  const [mode, setMode] = useState<"tools" | "renaming">();
  const indent = `${xOf(lane) + 18}px`;
  const height = `${ROW_HEIGHT}px`;

  if (mode === "renaming") {
    const done = (typed?: string): void => {
      if (typed && typed !== title) rename(node.id, typed);
      setMode(undefined);
    };
    return (
      <li style={{ height, paddingLeft: indent }}>
        <TitleField title={title} done={done} />
      </li>
    );
  }
  const question = `Delete “${title}” for good, with its forks, jobs and earlier versions? Its branches stay, and keep the messages that they share.`;
  return (
    <li class={compaction ? "minor" : node.id === shown ? "read" : undefined} style={{ height }}>
      <a
        href={readerPage(node.id, compaction?.entryId)}
        title={`${title}\n${detail}`}
        style={{ paddingLeft: indent }}
        onClick={chosen}
      >
        <b>{title}</b>
        <span>{detail}</span>
      </a>
      {!compaction && (
        <>
          {node.id === (view.openFork ?? view.home) && <span class="tag here">Here</span>}
          <span class={mode ? "tools open" : "tools"}>
            <IconButton icon="edit" label={`Rename ${title}`} onClick={() => setMode("renaming")} />
            <IconButton
              icon="trash"
              label={`Delete ${title}`}
              onClick={() => confirm(question) && remove(node.id)}
            />
            {canSwitchTo(node, view) && (
              <IconButton
                icon="enter"
                label={`Switch to ${title}`}
                onClick={() => switchTo(node.id)}
              />
            )}
          </span>
          <IconButton
            icon="dots"
            label={`Actions for ${title}`}
            class="opens-tools"
            onClick={() => setMode(mode ? undefined : "tools")}
          />
        </>
      )}
    </li>
  );
}
