/** The list of a page's items, with the page's own unsent messages at its end. */
import type {
  ConversationPage,
  Item,
  MessageItem,
  TreeNode,
  TreeView,
} from "@forkline/gateway/views";
import { Fragment, type VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Icon } from "../parts/icons.tsx";
import { Markdown } from "../parts/markdown.tsx";
import { readerPage } from "../route.ts";
import type { Actions } from "./actions.ts";
import type { Limits } from "./composer.tsx";
import { Message, type MessageProps } from "./message.tsx";
import { unsentItems } from "./unsent.tsx";

export const isMessage = (item: Item): item is MessageItem => "at" in item;

function show(item: Item, props: Omit<MessageProps, "item">): VNode {
  const { key, text } = item;
  switch (item.kind) {
    case "tool":
      return (
        <details class="detail" data-key={key}>
          <summary>{item.title}</summary>
          <pre>{text}</pre>
        </details>
      );
    case "summary":
      return (
        <section class="card summary" data-key={key} tabIndex={-1}>
          <h2>Compacted into this summary</h2>
          <Markdown text={text} literal={!item.isMarkdown} />
        </section>
      );
    case "divider": {
      const { conversationId, target } = item.leadsTo ?? {};
      return (
        <p class="divider" data-key={key}>
          {conversationId ? <a href={readerPage(conversationId, target)}>{text}</a> : text}
        </p>
      );
    }
    default:
      return <Message item={item} {...props} />;
  }
}

/** Renders only when a prop has changed, so that a streaming answer costs the same in a long page. */
const Shown = ({ item, ...props }: Omit<MessageProps, "item"> & { item: Item }): VNode =>
  useMemo(() => show(item, props), [item, ...Object.values(props)]);

/** The conversations that leave this one, by the key of the item that they leave after. */
function branchesOf(
  { items, conversation }: ConversationPage,
  tree?: TreeView,
): Map<string, TreeNode[]> {
  const lastOfEntry = new Map(items.map(({ entryId, key }) => [entryId, key]));
  const branches = new Map<string, TreeNode[]>();
  for (const node of tree?.nodes ?? []) {
    const key = node.origin?.entryId && lastOfEntry.get(node.origin.entryId);
    const isOffered = node.kind === "fork" || (node.kind === "branch" && !node.isTakenBack);
    if (!key || !isOffered || node.id === conversation?.id) continue;
    branches.set(key, [...(branches.get(key) ?? []), node]);
  }
  return branches;
}

function Branches({ nodes }: { nodes: TreeNode[] }): VNode {
  return (
    <ul class="branches" aria-label="Branches from here">
      {nodes.map(({ id, kind, title }) => (
        <li key={id}>
          <a class={`tag ${kind}`} href={readerPage(id)}>
            <Icon name="branch" />
            <span>{title}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}

/** The item that offers Retry: the last exchange's last answer, or its question if it has none. */
function retryKey({ items, isBusy }: ConversationPage): string | undefined {
  const isExchange = ({ kind, entryId }: Item): unknown =>
    entryId && (kind === "answer" || kind === "person");
  return isBusy ? undefined : items.findLast(isExchange)?.key;
}

interface Props {
  page: ConversationPage | undefined;
  tree: TreeView | undefined;
  assistant: string;
  actions: Actions;
  limits: Limits | undefined;
  /** The key of the item that is being edited. */
  editing: string | undefined;
}

export function Items({ page, tree, editing, ...shared }: Props): VNode {
  const { items = [], access = "current" } = page ?? {};
  const { stored, unsent } = shared.actions.chat.outbox;
  const outgoing = [...stored, ...unsent];
  const ids = new Set(items.map((item) => isMessage(item) && item.id));
  const sending = outgoing.flatMap(unsentItems).filter(({ id }) => !ids.has(id));
  const changes = new Map(
    outgoing.flatMap(({ frame }) =>
      frame.type === "edit" || frame.type === "delete" ? [[frame.messageId, frame] as const] : [],
    ),
  );
  const branches = page && branchesOf(page, tree);
  const retried = page && retryKey(page);
  return (
    <>
      {[...items, ...sending].map((item, index) => {
        const nodes = branches?.get(item.key);
        return (
          <Fragment key={item.key}>
            <Shown
              {...{ item, access, ...shared }}
              isUnsent={index >= items.length}
              change={isMessage(item) ? changes.get(item.id ?? "") : undefined}
              isEditing={item.key === editing}
              canRetry={item.key === retried}
            />
            {nodes && <Branches nodes={nodes} />}
          </Fragment>
        );
      })}
    </>
  );
}
