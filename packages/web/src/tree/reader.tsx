/** A conversation's history, whichever app it was written in. Reading changes nothing. */
import type { SessionView, TranscriptView, TreeView } from "@forkline/gateway/views";
import { reasonOf } from "@forkline/sdk";
import { Fragment, type VNode } from "preact";
import { useState } from "preact/hooks";
import { useScrolling } from "../chat/scrolling.ts";
import { useAction, useData, useLive } from "../gateway/live.ts";
import { Problem } from "../parts/page.tsx";
import { CHAT_PAGE, readerPage } from "../route.ts";
import { Entry } from "./entry.tsx";
import { canSwitchTo, describe } from "./kinds.ts";

interface Props {
  id: string;
  /** Reads up to this entry, in place of the newest. */
  entryId: string | undefined;
  session: SessionView;
  tree: TreeView | undefined;
  switchTo(id: string): void;
}

function useTranscript(
  id: string,
  last?: string,
): { view?: TranscriptView; error?: string; extend(): void } {
  const { api } = useLive();
  const pathTo = (entryId = ""): string => `conversations/${id}?last=${entryId}`;
  // Once earlier pages are joined on, the newest one stays as it is, so that no gap can open.
  const [extended, setExtended] = useState<TranscriptView>();
  const [failure, setFailure] = useState<string>();
  const { data, error } = useData<TranscriptView>(pathTo(last), "conversations");
  const view = extended ?? data;
  async function extend(): Promise<void> {
    const page = await api.get<TranscriptView>(pathTo(view?.earlier)).catch(reasonOf);
    if (typeof page === "string") return setFailure(page);
    setExtended({ ...page, entries: [...page.entries, ...(view?.entries ?? [])] });
    setFailure(undefined);
  }
  return { view, error: failure ?? error, extend };
}

export function Reader({ id, entryId, session, tree, switchTo }: Props): VNode {
  const { view, error, extend } = useTranscript(id, entryId);
  const entries = view?.entries ?? [];
  const { ref } = useScrolling(entries[0]?.id);
  const branching = useAction("conversations");
  const own = tree?.nodes.find((node) => node.id === id);
  async function branchFrom(entry: string): Promise<void> {
    if (await branching.run(`chat/entries/${entry}/branch`)) location.hash = CHAT_PAGE;
  }
  return (
    <>
      <div class="scrolls" ref={ref}>
        <div class="column">
          {view?.earlier && (
            <button type="button" class="button earlier" onClick={extend}>
              Show earlier messages
            </button>
          )}
          {view && entries.length === 0 && <p class="divider">Nothing has been said here yet</p>}
          {entries.map((entry, index) => (
            <Fragment key={entry.id}>
              <Entry
                entry={entry}
                assistant={session.assistant}
                branch={own && (() => branchFrom(entry.id))}
              />
              {entry.inherited && !entries[index + 1]?.inherited && (
                <p class="divider">Everything above is shared with its parent</p>
              )}
            </Fragment>
          ))}
          {entryId && (
            <a class="button earlier" href={readerPage(id)}>
              Go to the newest messages
            </a>
          )}
        </div>
      </div>
      <div class="column foot">
        <Problem text={error ?? branching.error} />
        <div class="card reading">
          <div>
            <b>{view?.conversation.title}</b>
            <span class="muted">{view && describe(view.conversation)}</span>
          </div>
          <a class="button" href={CHAT_PAGE}>
            Back to the chat
          </a>
          {own && tree && canSwitchTo(own, tree) && (
            <button type="button" class="button primary" onClick={() => switchTo(id)}>
              Continue here
            </button>
          )}
        </div>
      </div>
    </>
  );
}
