import type { Conversation } from "../records/conversations.ts";

export interface TreeRow {
  conversation: Conversation;
  /** The lines that lead to it, such as `│  └─ `. */
  prefix: string;
}

/** Past this depth rows are indented no further, so a long chain of branches stays readable. */
const WIDEST_INDENT = 24;

/** Lays out the shown conversations depth first, each under its nearest shown ancestor. */
export function layOutTree(
  all: Conversation[],
  shown: (conversation: Conversation) => boolean,
): TreeRow[] {
  const anchors = new Map<string, string | undefined>();
  const children = new Map<string | undefined, Conversation[]>();
  // A conversation is always younger than its origin, so one pass in order of age is enough.
  for (const conversation of all) {
    const parent = conversation.origin && anchors.get(conversation.origin.conversationId);
    anchors.set(conversation.id, shown(conversation) ? conversation.id : parent);
    if (!shown(conversation)) continue;
    const siblings = children.get(parent) ?? [];
    siblings.push(conversation);
    children.set(parent, siblings);
  }

  const rows: TreeRow[] = [];
  const roots = children.get(undefined) ?? [];
  const stack = roots.map((conversation) => ({ conversation, prefix: "", indent: "" })).reverse();
  for (let row = stack.pop(); row; row = stack.pop()) {
    const { conversation, prefix, indent } = row;
    rows.push({ conversation, prefix });
    (children.get(conversation.id) ?? []).toReversed().forEach((child, fromLast) => {
      stack.push({
        conversation: child,
        prefix: indent + (fromLast === 0 ? "└─ " : "├─ "),
        indent: (indent + (fromLast === 0 ? "   " : "│  ")).slice(0, WIDEST_INDENT),
      });
    });
  }
  return rows;
}
