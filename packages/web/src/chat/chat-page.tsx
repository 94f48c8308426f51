/** One conversation, for reading and writing alike. */
import type { ConversationPage, SessionView, TreeView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { IconButton } from "../parts/icons.tsx";
import { Problem } from "../parts/page.tsx";
import { CHAT_PAGE } from "../route.ts";
import { Actions } from "./actions.ts";
import type { Chat } from "./chat.ts";
import { Composer } from "./composer.tsx";
import { Elsewhere } from "./elsewhere.tsx";
import { Feed } from "./feed.ts";
import { Items, isMessage } from "./items.tsx";
import { useObserved } from "./observable.ts";
import { useScrolling } from "./scrolling.ts";
import { Refused } from "./unsent.tsx";
import { Welcome } from "./welcome.tsx";

interface Props {
  chat: Chat;
  session: SessionView;
  tree: TreeView | undefined;
  /** Undefined shows the conversation that the web chat is in. */
  id: string | undefined;
  /** An entry or a message to scroll to. */
  target: string | undefined;
}

function elementOf(page: ConversationPage | undefined, target: string): HTMLElement | null {
  const item = page?.items.find(
    (each) => each.entryId === target || (isMessage(each) && each.id === target),
  );
  return item ? document.querySelector(`[data-key="${CSS.escape(item.key)}"]`) : null;
}

/** No sign is needed under text that is growing, or under a question that waits for an answer. */
function showsTyping({ isBusy, items }: ConversationPage): boolean {
  const last = items.at(-1);
  return isBusy && !(last && isMessage(last) && (last.isDraft || last.buttons));
}

export function ChatPage({ chat, session, tree, id, target }: Props): VNode {
  const feed = useObserved(useMemo(() => new Feed(chat), [chat]));
  const outbox = useObserved(chat.outbox);
  const { page } = feed;
  const [editing, setEditing] = useState<string>();
  const { ref, atEnd, toEnd, scrollTo } = useScrolling(page?.items[0]?.key);
  const actions = useMemo(() => {
    const reveal = (wanted: string): boolean => scrollTo(elementOf(feed.page, wanted));
    return new Actions(chat, feed, { reveal, toEnd, setEditing });
  }, [feed]);

  useEffect(() => feed.start(), [feed]);
  useLayoutEffect(() => {
    toEnd();
    setEditing(undefined);
  }, [page?.conversation?.id]);
  useEffect(() => {
    let isShown = true;
    void feed.show(id, target).then(async () => {
      await new Promise(requestAnimationFrame);
      if (!isShown) return;
      if (target) actions.controls.reveal(target);
      // Under the chat's own address the page follows the chat when it moves on.
      if (id && feed.page?.access === "current") location.replace(CHAT_PAGE);
    });
    return () => {
      isShown = false;
    };
  }, [feed, id, target]);

  const limits = session.chat;
  const access = page?.access ?? "current";
  const takesMessages = access !== "foreign" && access !== "forkIsOpen";
  const assistant = page?.assistant ?? session.assistant;
  const isEmpty = page?.items.length === 0 && outbox.unsent.length + outbox.stored.length === 0;
  const editLast = (): void =>
    setEditing(page?.items.findLast((item) => isMessage(item) && item.editable)?.key);
  return (
    <>
      <div class="scrolls" ref={ref}>
        <div class="column" role="log" aria-label="Messages">
          {page?.more && (
            <button type="button" class="button earlier" onClick={() => feed.loadEarlier()}>
              Show earlier messages
            </button>
          )}
          {isEmpty && takesMessages && (
            <Welcome
              assistant={assistant}
              hasModel={session.model !== undefined}
              say={(text) => actions.send({ text, attached: [] })}
            />
          )}
          <Items {...{ page, tree, assistant, actions, limits, editing }} />
          {page && showsTyping(page) && (
            <div class="typing" role="img" aria-label={`${assistant} is writing`}>
              <i />
              <i />
              <i />
            </div>
          )}
          <Refused chat={chat} />
          <Problem text={feed.problem} />
        </div>
      </div>
      <div class="column foot">
        {!atEnd && (
          <IconButton icon="down" label="Go to the newest" class="to-end" onClick={toEnd} />
        )}
        {page && <Elsewhere page={page} hasChat={limits !== undefined} actions={actions} />}
        {limits && takesMessages && (page || !id) && (
          <Composer
            {...{ actions, limits, assistant }}
            canStop={access === "current" && page?.isBusy === true}
            isEditing={editing !== undefined}
            editLast={limits.edits ? editLast : undefined}
          />
        )}
      </div>
    </>
  );
}
