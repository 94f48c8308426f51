/** The frame: navigation, the page, and the tree beside the chat. On a phone the two sides slide in. */
import type { HealthView, SessionView, TreeView } from "@forkline/gateway/views";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Chat } from "./chat/chat.ts";
import { ChatPage } from "./chat/chat-page.tsx";
import { DropZone } from "./chat/drop-zone.tsx";
import { HealthLink } from "./console/health.tsx";
import { pageAt } from "./console/pages.ts";
import { useData, useLive } from "./gateway/live.ts";
import { Navigation } from "./navigation.tsx";
import { IconButton } from "./parts/icons.tsx";
import { Empty } from "./parts/page.tsx";
import { CHAT_PAGE, useRoute } from "./route.ts";
import { Tree } from "./tree/tree.tsx";

interface Props {
  session: SessionView;
  connected: boolean;
  signOut(): void;
}

function useChat(isNeeded: boolean): Chat | undefined {
  const { api } = useLive();
  const chat = useMemo(() => (isNeeded ? new Chat(api) : undefined), [api, isNeeded]);
  useEffect(() => () => chat?.close(), [chat]);
  return chat;
}

export function Shell({ session, connected, signOut }: Props): VNode {
  const route = useRoute();
  const [name = session.chat ? "chat" : "accounts", readId, target] = route;
  const page = pageAt(name);
  const health = useData<HealthView>("health", "health");
  const reading = name === "read" ? readId : undefined;
  const chat = useChat(session.chat !== undefined || reading !== undefined);
  const [treePages, setTreePages] = useState(1);
  const hasTree = chat !== undefined && session.chat !== undefined && !page;
  const tree = useData<TreeView>(
    hasTree ? `chat/tree?pages=${treePages}` : undefined,
    "conversations",
  );
  const [drawer, setDrawer] = useState<"navigation" | "tree">();

  const shownId = reading ?? tree.data?.openFork ?? tree.data?.home;
  const shown = tree.data?.nodes.find(({ id }) => id === shownId);
  const title = page?.title ?? shown?.title ?? (reading ? "Reading" : "Chat");
  useEffect(() => {
    document.title = `${title} · ${session.assistant}`;
  }, [title, session.assistant]);
  useEffect(() => {
    if (!drawer) return;
    const opener = document.activeElement;
    const onKey = ({ key }: KeyboardEvent): void => void (key === "Escape" && setDrawer(undefined));
    document.querySelector<HTMLElement>(`.${drawer} :is(a, button)`)?.focus();
    window.addEventListener("keydown", onKey);
    return () => {
      window.removeEventListener("keydown", onKey);
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, [drawer]);

  const closeDrawer = (): void => setDrawer(undefined);
  const attach = (files: File[]): void => {
    chat?.draft.attach(files, session.chat?.attachmentBytes ?? 0);
    if (page) location.hash = CHAT_PAGE;
  };

  function content(): VNode {
    if (page) return <page.View session={session} />;
    if (chat) return <ChatPage {...{ chat, session, target }} id={reading} tree={tree.data} />;
    return (
      <Empty icon="chat" title="The web chat is off">
        Add <code>webchat: {"{}"}</code> under <code>channels</code> in the config, and start the
        gateway again.
      </Empty>
    );
  }

  return (
    <div class="shell" data-drawer={drawer}>
      <Navigation
        current={page?.path ?? "chat"}
        health={health.data}
        {...{ session, signOut }}
        chosen={closeDrawer}
      />
      <main>
        <header class="bar">
          <IconButton
            icon="menu"
            label="Menu"
            class="opens-navigation"
            onClick={() => setDrawer("navigation")}
          />
          <h1>{title}</h1>
          {!page && shown?.state === "open" && <span class="tag fork">Fork</span>}
          <span class="connection" role="status">
            {connected ? <HealthLink {...health} /> : "Reconnecting…"}
          </span>
          {hasTree && (
            <IconButton
              icon="branch"
              label="Conversations"
              class="opens-tree"
              onClick={() => setDrawer("tree")}
            />
          )}
        </header>
        {content()}
      </main>
      {hasTree && (
        <Tree
          {...{ chat, tree }}
          shown={shownId}
          chosen={closeDrawer}
          showMore={() => setTreePages(treePages + 1)}
        />
      )}
      {session.chat && <DropZone attach={attach} />}
      {drawer && <button type="button" class="scrim" aria-label="Close" onClick={closeDrawer} />}
    </div>
  );
}
