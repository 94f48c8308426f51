/** Gives each conversation and compaction a row and a lane. Pure. */
import type { TreeNode } from "@forkline/gateway/views";

export interface Row {
  node: TreeNode;
  /** Set where the row is one of the node's compactions. */
  compaction?: TreeNode["compactions"][number];
  lane: number;
  /** The index of the row that its line comes from. */
  from?: number;
}

/** Past this lane a chain of branches goes straight down, so that titles keep their room. */
const LAST_LANE = 6;

/** The newest tree first. Under a conversation come its forks and compactions, in history's order. */
export function layOut(nodes: TreeNode[]): Row[] {
  const ids = new Set(nodes.map(({ id }) => id));
  const children = new Map<string | undefined, TreeNode[]>();
  for (const node of nodes) {
    const parent = node.origin?.conversationId;
    const key = parent !== undefined && ids.has(parent) ? parent : undefined;
    children.set(key, [...(children.get(key) ?? []), node]);
  }

  const rows: Row[] = [];
  function place(node: TreeNode, lane: number, from?: number): void {
    const own = rows.push({ node, lane, from }) - 1;
    const below = [
      ...node.compactions.map((compaction) => ({
        depth: compaction.depth,
        add: () => rows.push({ node, compaction, lane, from: own }),
      })),
      ...(children.get(node.id) ?? []).map((child) => ({
        depth: child.origin?.depth ?? 0,
        add: () => place(child, Math.min(lane + 1, LAST_LANE), own),
      })),
    ];
    for (const { add } of below.sort((a, b) => a.depth - b.depth)) add();
  }
  for (const root of children.get(undefined)?.toReversed() ?? []) place(root, 0);
  return rows;
}
